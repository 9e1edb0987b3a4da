"""What holds in every language."""

import codecs
from dataclasses import replace

import pytest
from tree_sitter import Query

from penmark.errors import PenmarkError
from penmark.metrics import METRICS, measure
from penmark.syntax.grammars import grammar_of
from penmark.syntax.languages import LANGUAGES, SUFFIXES
from penmark.syntax.outline import comment_around
from penmark.syntax.parsing import MAX_BYTES, MAX_DEPTH, parse
from penmark.syntax.roles import roles_of
from penmark.syntax.source import Span
from penmark.workspace.project import source_of


def flow(unit):
    return [unit.metrics[name] for name in ("complexity", "cognitive", "nesting")]


def all_metrics(file):
    return [file.metrics, *((unit.name, unit.line, unit.end_line, unit.metrics) for unit in file.units)]


def test_one_program_measures_the_same_in_every_language(dialect):
    file = dialect.measure()
    area, walk = file.functions
    assert file.unparsed == []
    assert area.name == ("area" if dialect.suffix == "c" else "Shape.area")
    # for 1, if 2, two runs of operators 2, while 3, else if 1, conditional 3, else 1
    assert flow(area) == [9, 13, 2 + 1]
    assert area.metrics["parameters"] == 3
    assert [(step.word, step.line - walk.line) for step in walk.increments] == [("if", 1), ("recursion", 2)]
    assert flow(file.module) == [1, 0, 0]


def test_lines_are_told_apart(dialect):
    file = dialect.measure()
    lines = dialect.program.splitlines()
    blank = lines.count("")
    counted = [file.metrics[name] for name in ("lines", "blank_lines", "comment_lines", "code_lines")]
    assert counted == [len(lines), blank, 1, len(lines) - blank - 1]
    assert file.metrics["trailing_comment_share"] == round(1 / len(lines), 3)
    parsed = parse(source_of(f"a.{dialect.suffix}", dialect.program.encode()))
    comments = dict.fromkeys(comment_around(parsed, Span(at, at + 1)) for at in range(len(parsed.source.data)))
    assert [dialect.program[slice(*span)].strip()[-6:] for span in comments if span] == ["hapes.", "so far"]


def test_spans_and_increments_agree_with_the_metrics(dialect):
    for unit in dialect.measure().functions:
        assert dialect.program[slice(*unit.name_span)].endswith(unit.name[-4:])
        assert dialect.program.count("\n", 0, unit.name_span.start) + 1 == unit.line
        assert dialect.program.count("\n", 0, unit.span.end) + 1 == unit.end_line
        assert unit.metrics["length"] == unit.end_line - unit.line + 1
        assert 1 + sum(step.complexity for step in unit.increments) == unit.metrics["complexity"]
        assert sum(step.cognitive for step in unit.increments) == unit.metrics["cognitive"]


def test_each_level_has_just_the_metrics_that_the_catalogue_gives_it(dialect):
    file = dialect.measure()
    features = {"", *roles_of(SUFFIXES[f".{dialect.suffix}"]).features}
    for level, metrics in [("file", file.metrics), *((unit.kind, unit.metrics) for unit in file.units)]:
        assert set(metrics) == {
            name for name, each in METRICS.items() if level in each.levels and each.needs in features
        }


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_the_data_names_only_nodes_that_the_grammar_has(language):
    assert Query(grammar_of(language), "".join(f"({kind})" for kind in roles_of(language).nodes)).pattern_count > 20


SAVINGS = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_how_a_file_is_saved_changes_nothing(dialect, saving):
    text = dialect.program.replace("so far", "déjà vu")
    assert all_metrics(dialect.measure(SAVINGS[saving](text))) == all_metrics(dialect.measure(text))


def test_an_empty_file_has_no_lines(dialect):
    file = dialect.measure("")
    assert (file.metrics["lines"], file.metrics["maintainability"], file.functions, file.unparsed) == (0, 100, [], [])


def test_a_form_feed_or_a_line_separator_ends_no_line(dialect):
    odd = dialect.measure(
        dialect.program.replace("\n\n", "\n\f\n").replace("so far", "so far\u2028").replace("{ for", "\u2028")
    )
    plain = dialect.measure()
    assert [(unit.line, unit.end_line) for unit in odd.units] == [(unit.line, unit.end_line) for unit in plain.units]
    assert (odd.metrics["blank_lines"], odd.unparsed) == (plain.metrics["blank_lines"], [])


def only_function(dialect, statements):
    file = dialect.measure(dialect.spell("around", statements))
    assert file.unparsed == []
    (function,) = file.functions
    return function


def test_a_table_of_5000_lines(dialect):
    function = only_function(dialect, dialect.spell("table", "\n".join([dialect.row] * 5000)))
    assert (function.metrics["complexity"], function.metrics["length"] // 10) == (1, 500)


def test_1000_else_ifs(dialect):
    branches = ("\n" * (dialect.suffix == "py") + dialect.else_if) * 1000
    assert flow(only_function(dialect, dialect.spell("if", dialect.spell("call")) + branches)) == [1002, 1001, 1]


def test_90_nested_ifs(dialect):
    code = dialect.spell("call")
    for _ in range(90):
        code = dialect.spell("if", code)
    assert flow(only_function(dialect, code)) == [91, 90 * 91 // 2, 90]


def test_an_expression_of_10000_terms(dialect):
    assert flow(only_function(dialect, dialect.spell("call", dialect.spell("and").join(["a"] * 10_000)))) == [
        10_000,
        1,
        0,
    ]
    assert only_function(dialect, dialect.spell("call", " + ".join(["a"] * 10_000))).metrics["operands"] > 10_000


def test_what_is_past_the_limits_is_refused_by_name(dialect):
    deep = dialect.spell("around", dialect.spell("call", " + ".join(["a"] * (MAX_DEPTH + 1))))
    for content, reason in [
        (deep, "nests deeper"),
        (b"\n" * (MAX_BYTES + 1), "is larger"),
        (bytes(range(256)) * 9, "holds binary"),
    ]:
        with pytest.raises(PenmarkError, match=f"a.{dialect.suffix} {reason}"):
            dialect.measure(content)


HALF_TYPED = [
    "if a >",
    "if (a >",
    "x = g(",
    "x = g(a, [",
    "x = {",
    "if (a) {",
    'log("abc',
    "total.",
    "}",
    ")",
    "for",
    "else",
]


@pytest.mark.parametrize("line", HALF_TYPED)
def test_a_half_typed_line_costs_no_other_function_and_little_of_its_own(dialect, line):
    lines = dialect.program.split("\n")
    row = next(row for row, text in enumerate(lines) if "so far" in text)
    lines.insert(row, lines[row].removesuffix(lines[row].lstrip()) + line)
    file, (area, walk) = dialect.measure("\n".join(lines)), dialect.measure().functions
    assert [unit.name for unit in file.functions] == [area.name, walk.name]
    assert (file.functions[1].line, file.functions[1].metrics) == (walk.line + 1, walk.metrics)
    assert file.functions[0].metrics["complexity"] >= area.metrics["complexity"]
    assert all(area.line <= first <= last <= area.end_line + 1 for first, last in file.unparsed)


def test_an_open_bracket_is_reported_on_its_line(dialect):
    code = dialect.spell("around", "\n".join(["g(", dialect.spell("if", dialect.spell("call"))]))
    line = code.count("\n", 0, code.index("g(")) + 1
    assert dialect.measure(code).unparsed == [(line, line)]


def test_an_edit_leaves_the_earlier_version_valid_and_reuses_what_it_did_not_touch(dialect):
    source = source_of(f"a.{dialect.suffix}", dialect.program.encode())
    parsed = parse(source)
    before = measure(parsed)
    after = measure(parse(replace(source, data=source.data.replace(b"so far", b"a longer remark\n")), parsed), before)
    assert after.functions[1].metrics is before.functions[1].metrics
    assert after.functions[1].line == before.functions[1].line + 1
    assert measure(parsed).units == before.units
