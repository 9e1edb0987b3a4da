from math import log2

import pytest
from radon.metrics import mi_compute

from penmark.metrics import METRICS, rank
from penmark.metrics.catalogue import GROUPS
from penmark.syntax.outline import comment_around
from penmark.syntax.parsing import parse
from penmark.syntax.source import Span
from penmark.workspace.project import source_of


def values(metrics, names):
    return [metrics[name] for name in names.split()]


def test_halstead_counts_calls_and_assignments(measured):
    metrics = measured("a.py", "y = g(x)\n").metrics
    assert values(metrics, "operators operands tokens") == [2, 3, 6]
    assert metrics["halstead_volume"] == round(5 * log2(5), 1)


def test_one_operand_used_three_times(measured):
    metrics = measured("a.py", "k * k * k\n").metrics
    assert values(metrics, "distinct_operands operands distinct_operators operators") == [1, 3, 1, 2]
    assert values(metrics, "halstead_difficulty halstead_effort") == [1.5, 8]


def test_a_literal_is_one_operand_and_a_comment_none(measured):
    metrics = measured("a.js", "return a >>= 1.5 + 'b + c' /* d + e */\n").metrics
    assert values(metrics, "operators operands") == [3, 3]


@pytest.mark.parametrize(
    ("code", "count"),
    [("x: int = 1", 1), ("x = {1: 2}", 1), ("x = [\n1,\n]", 1), ("a(); b()", 2), ("if a: b()\nelse: c()", 4)],
)
def test_logical_lines(measured, code, count):
    assert measured("a.py", code).metrics["statements"] == count


def test_a_docstring_is_comment_and_another_string_is_code(measured):
    code = 'def f():\n    """One.\n\n    Two."""\n    return """\n    # three\n    """\n'
    file, parsed = measured("a.py", code), parse(source_of("a.py", code.encode()))
    assert not any(comment_around(parsed, Span(at, at + 1)) for at in range(len(code)))
    assert values(file.metrics, "lines code_lines comment_lines blank_lines comment_density") == [7, 4, 2, 1, 0.333]


def test_a_class_and_a_file_sum_up_what_they_hold(measured):
    file = measured("a.py", "class A:\n def f(a):\n  return a or a\n\n def g(a): ...\nif A:\n def h(): ...\n")
    summary = "functions total_complexity mean_complexity max_complexity total_cognitive lines"
    assert values(file.classes[0].metrics, summary) == [2, 3, 1.5, 2, 1, 5]
    assert values(file.metrics, summary) == [3, 5, 1.33, 2, 2, 7]
    assert values(file.module.metrics, "complexity lines") == [2, 3]


def test_maintainability_and_ranks_are_radons(measured):
    metrics = measured("a.py", "# Why.\nif a:\n    b = c(d)\n").metrics
    assert metrics["maintainability"] == pytest.approx(mi_compute(metrics["halstead_volume"], 1, 2, 50), abs=0.1)
    assert "".join(rank("complexity", value) for value in (5, 6, 10, 11, 20, 21, 31, 41)) == "ABBCCDEF"
    assert (rank("maintainability", 20), rank("maintainability", 9), rank("length", 1)) == ("A", "C", None)


FORENSIC = """\
#ifdef X
int f(int debug_level) {
  // printf("%d", a);
  while (a) { a = b+c; } // loop

  if (a -b) goto Out;
  switch (a* b) { case 1: debug(); }
}
#endif
"""


def test_the_forensic_metrics(measured):
    metrics = measured("a.c", FORENSIC).metrics
    letters = [letter for letter in FORENSIC if letter.isalpha()]
    expected = {
        "nonblank_lines": 8,
        "mean_line_length": round((len(FORENSIC) - 9) / 8, 1),
        "capital_share": 2 / len(letters),
        "labelled_brace_share": 1 / 3,
        "directives_per_line": 2 / 8,
        "decisions_per_line": 3 / 8,
    }
    expected |= dict.fromkeys(["blank_share", "comment_line_share", "trailing_comment_share"], 1 / 9)
    expected |= {f"{side}_share": 1 / 4 for side in ("spaced_both", "spaced_left", "spaced_right", "unspaced")}
    once = "debug_names debug_prints gotos directive_ifdef directive_endif ifs switches whiles"
    expected |= {f"{name}_per_line": 1 / 8 for name in once.split()}
    expected |= {f"directive_{name}_per_line": 0 for name in ("if", "elif", "ifndef", "else")}
    assert {metric.name: metrics[metric.name] for metric in GROUPS["Forensic"]} == pytest.approx(expected, abs=6e-4)
    assert len([*expected, METRICS["total_complexity"]]) == 26


def test_what_a_language_lacks_is_absent(measured):
    assert not {"gotos_per_line", "labelled_brace_share", "directives_per_line"} & set(measured("a.py", "a").metrics)
