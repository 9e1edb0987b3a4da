import random
from dataclasses import replace

import msgspec
import pytest

from penmark.analysis.document import Document
from penmark.metrics import measure
from penmark.syntax.edits import changed_stretches
from penmark.syntax.parsing import parse
from penmark.workspace.project import source_of

SNIPPETS = [
    *'(){}[]"\n:;#\\',
    "if ",
    " and ",
    "/*",
    "*/",
    "// ",
    '"""',
    "    ",
    "é",
    "\n#if 0\n",
    "\n#else\n",
    "\n#endif\n",
]


def random_edit(data, chance):
    text = data.decode()
    start = chance.randrange(len(text) + 1)
    lines = text.splitlines(keepends=True) or [""]
    row = chance.randrange(len(lines))
    edits = [
        text[:start] + chance.choice(SNIPPETS) + text[start:],
        text[:start] + text[start + chance.randrange(12) :],
        "".join(lines[:row] + lines[row + 1 :]),
        "".join([*lines[:row], chance.choice(lines), *lines[row:]]),
    ]
    return chance.choice(edits).encode()


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_results_are_those_of_a_fresh_analysis(dialect, seed):
    chance, clean = random.Random(seed), source_of(f"a.{dialect.suffix}", dialect.program.encode() * 3)
    parsed = parse(clean)
    measured = measure(parsed)
    for step in range(60):
        data = random_edit(parsed.source.data if step % 3 else clean.data, chance)
        parsed = parse(replace(clean, data=data), parsed)
        measured, fresh = measure(parsed, measured), measure(parse(parsed.source))
        assert msgspec.structs.replace(measured, parts=None) == msgspec.structs.replace(fresh, parts=None), data
        assert measured.metrics["lines"] == len(data.removesuffix(b"\n").split(b"\n"))
        assert all(0 <= unit.span.start <= unit.span.end <= len(data) for unit in measured.units)


def test_edits_far_apart_give_the_tree_and_the_lines_of_a_fresh_reading(dialect):
    chance, clean = random.Random(0), source_of(f"a.{dialect.suffix}", dialect.program.encode() * 30)
    earlier = Document.of(clean)
    for _ in range(8):
        data = random_edit(random_edit(random_edit(clean.data, chance), chance), chance)
        earlier, fresh = Document.of(replace(clean, data=data), earlier), Document.of(replace(clean, data=data))
        assert (earlier.source.lines, earlier.source.line_starts) == (fresh.source.lines, fresh.source.line_starts)
        assert (earlier.measured.units, earlier.parsed.unparsed) == (fresh.measured.units, fresh.parsed.unparsed)


def test_changes_far_apart_are_found_one_by_one():
    between = b"".join(b"line %d\n" % number for number in range(500))
    old, new = b"a\nb\n" + between + b"c", b"b\n" + between + b"dd"
    assert changed_stretches(old, new) == [(0, 2, 0), (len(new) - 2, len(new) - 1, len(new))]


def test_a_brace_too_many_is_found_far_above_the_error_that_it_causes():
    methods = [f"    void m{number}() {{\n        run();\n    }}\n" for number in range(300)]
    methods.insert(1, "    }\n")
    measured = Document.of(source_of("a.java", f"class A {{\n{''.join(methods)}}}\n".encode())).measured
    assert [unit.name for unit in measured.functions] == [f"A.m{number}" for number in range(300)]


def test_a_previous_version_in_another_language_is_not_reused():
    text = b"class A { void f(int a) { if (a > 0) { g(); } } }\n"
    java = parse(source_of("a.java", text))
    sharp = measure(parse(source_of("a.cs", text), java), measure(java))
    assert "gotos_per_line" in sharp.functions[0].metrics
