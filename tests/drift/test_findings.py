import random
import textwrap
from pathlib import Path

import pytest

from penmark.analysis.document import Document
from penmark.analysis.drift import drift_findings
from penmark.cli.options import current_project
from penmark.conventions.profile import Conventions
from penmark.conventions.scopes import is_dictated_file
from penmark.settings.drift import Drift
from penmark.syntax.habits.choices import choices_in
from penmark.syntax.languages import language_for
from penmark.syntax.source import Source
from penmark.workspace.conventions import learn_conventions


def document(code, path="library/new.py"):
    return Document.of(Source.from_text(path, language_for(path), textwrap.dedent(code)))


def found(code, lines=None, path="library/new.py", **settings):
    return drift_findings(document(code, path), learn_conventions(current_project()), Drift(**settings), lines)


def under_pin(pin, code, path="a.py"):
    return drift_findings(document(code, path), Conventions(), Drift(pin=(pin,)))


def fixed(code, finding):
    data = textwrap.dedent(code).encode()
    for edit in reversed(finding.fix.edits):
        data = data[: edit.span.start] + edit.text.encode() + data[edit.span.end :]
    return data.decode()


def test_a_finding_gives_the_norm_the_count_an_example_and_a_fix(library):
    code = 'def greet(name):\n    return "Hello {}".format(name)\n'
    [finding] = found(code)
    assert (finding.code, finding.fails) == ("drift/string-format", False)
    assert finding.message == "This repository builds strings with f-strings (32 of 32)."
    [example] = finding.related
    assert 'f"' in (library.root / example.path).read_text().split("\n")[example.line - 1]
    assert (finding.fix.title, finding.fix.safe) == ("Build strings with f-strings", True)
    assert fixed(code, finding) == 'def greet(name):\n    return f"Hello {name}"\n'


def test_code_in_the_house_style_is_left_alone(library, house_style):
    assert found(house_style("author")) == []


def test_one_cause_gives_one_finding_in_each_function(library):
    code = "def one():\n    return 'a', 'b', 'c'\n\ndef two():\n    return 'd'\n"
    first, second = found(code)
    assert (len(first.repeats), len(second.repeats)) == (2, 0)
    assert first.message.endswith("3 places here differ.")
    assert fixed(code, first).startswith('def one():\n    return "a", "b", "c"\n')


def test_only_the_given_lines_count_however_often_they_are_asked_for(library):
    code = "def one():\n    a = 'a'\n    b = 'b'\n    return a\n"
    conventions = learn_conventions(current_project())
    for lines, expected in [({4}, []), ({3}, [3]), (set(), []), ({2, 99}, [2]), ({4}, []), (None, [2])] * 2:
        findings = drift_findings(document(code), conventions, Drift(), lines)
        assert [code.count("\n", 0, finding.span.start) + 1 for finding in findings] == expected


def test_a_half_typed_line_adds_nothing_and_takes_nothing_from_other_functions(library):
    whole = "def one(a):\n    return a == None\n\n\ndef two(a):\n    b = call(a, 1) + 2\n    return b\n"
    line_start = whole.index("b = call")
    for typed in range(line_start, whole.index("\n", line_start)):
        code = whole[:typed] + "\n    return b\n"
        assert [finding.code for finding in found(code)] == ["drift/none-comparison"], code


def test_a_rename_reaches_every_use_but_no_member_or_string(library):
    code = 'def f(a):\n    itemCount = a + 1\n    print(itemCount, "the itemCount is")\n    return [itemCount]\n'
    [finding] = found(code)
    assert (finding.fix.title, finding.fix.safe) == ("Rename to item_count", False)
    assert fixed(code, finding) == code.replace("itemCount", "item_count").replace("the item_count", "the itemCount")


def test_no_rename_is_offered_where_the_new_name_is_taken(library):
    [finding] = found("def f(item_count):\n    itemCount = 1\n    return itemCount + item_count\n")
    assert finding.fix is None


@pytest.mark.parametrize(
    "code",
    [
        "class Page(HTMLHandler):\n    def startElement(self, tagName):\n        pass\n",
        "class TestIt:\n    def setUp(self):\n        pass\n",
        "def f(node):\n    tagName = node.tagName\n    return tagName\n",
        'def f(reply):\n    userId = reply["userId"]\n    return userId\n',
        "def f(pageSize):\n    return client.list(pageSize=pageSize)\n",
    ],
)
def test_names_that_an_interface_or_a_library_dictates_are_left_alone(library, code):
    assert found(code) == []


def test_using_a_name_that_an_unchanged_line_chose_is_no_choice(library):
    assert found("def f(itemCount):\n    itemCount = 2\n", lines={2}) == []


def test_a_pin_fails_the_gate_and_needs_no_history():
    [finding] = under_pin("python/quotes: single", 'a = "b"\n')
    assert finding.fails
    assert finding.message == "This repository writes strings in single quotes (pinned)."


def test_the_narrowest_setting_wins(library):
    settings = {"pin": ("quotes: double", "python/quotes: single in legacy/"), "off": ("quotes in tests",)}
    code = "a = 'b'\nc = \"d\"\n"
    starts = {p: [f.span.start for f in found(code, path=p, **settings)] for p in ("a.py", "legacy/a.py", "tests/a.py")}
    assert starts == {"a.py": [4], "legacy/a.py": [12], "tests/a.py": []}


@pytest.mark.parametrize("name", ["naming", "naming.variable", "python/naming.variable"])
def test_a_convention_can_be_switched_off(library, name):
    code = "def f():\n    itemCount = 1\n"
    assert len(found(code, off=("javascript/naming",))) == 1
    assert found(code, off=(name,)) == []


@pytest.mark.parametrize(
    ("pin", "code", "safe"),
    [
        ("none-comparison: identity", "a == None\n", False),  # __eq__ may differ
        ("string-format: f-string", '"%s" % a\n', False),  # a may be a tuple
        ("empty-literal: literal", "a = dict()\n", True),
        ("empty-literal: literal", "from odd import dict\na = dict()\n", False),
        ("object-base: bare", "class A(object): pass\n", True),
        ("negation: infix", "not a in b\n", True),
    ],
)
def test_a_fix_is_safe_only_where_it_must_keep_behaviour(pin, code, safe):
    [finding] = under_pin(pin, code)
    assert finding.fix.safe is safe


@pytest.mark.parametrize(
    "code", ['"{} {}".format(a(), b)', '"{0}{0}".format(a)', '"{a}".format(a=b)', '"{}".format(a, b)']
)
def test_no_f_string_is_offered_where_it_would_need_more_than_moving_names(code):
    [finding] = under_pin("string-format: f-string", code)
    assert finding.fix is None


@pytest.mark.parametrize(
    ("pin", "path", "code"),
    [
        ("quotes: double", "a.py", "a = 'say \"no\"'\nb = f\"{a['k']}\"\n"),
        ("quotes: single", "a.jsx", 'a = <b c="d" />;\n'),
        ("callback: arrow", "a.js", "run(function () { this.stop(); });\n"),
        ("const: const", "a.js", "function f() { let a = 1; a += 1; }\n"),
        ("var: var", "a.cs", "IList a = new List();\n"),
        ("semicolons: bare", "a.js", "function f() {\n  a = b\n  ;[c] = d\n}\n"),
        ("declaration: block-scoped", "a.ts", "declare var a: boolean;\n"),
        ("modules: import", "a.cjs", "const a = require(b);\n"),
        ("equality: strict", "a.js", "a = b == null;\n"),
        ("naming.attribute: snake_case", "a.py", "self.maxDiff = None\n"),
        ("naming.function: snake_case", "a.py", "try: import a\nexcept ImportError:\n    def ProxyManager(): pass\n"),
        ("naming.class: PascalCase", "a.py", "try: import a\nexcept ImportError:\n    class frozen_dict: pass\n"),
        ("naming.class: PascalCase", "a.cpp", "class const_iterator {};\n"),
        ("super: bare", "a.py", "def f(self):\n    def g():\n        super(A, self).f()\n"),
        ("super: bare", "a.py", "def f(self):\n    return [super(A, self).f() for _ in self]\n"),
        ("else-placement: same-line", "a.c", "void f() { if (a) {\n}\n/* why */\nelse {} }\n"),
        ("else-placement: same-line", "a.java", "class A { void f() { if (a) {\n} // why\nelse {} } }\n"),
        ("naming.variable: snake_case", "a.py", 'Item_co = TypeVar("Item_co")\n'),
        ("naming.class: PascalCase", "a.py", "class Key:\n    class from_path: pass\n"),
        ("tail-return: expression", "a.rs", "fn f() -> u8 {\n#[cfg(unix)]\nreturn 1;\n}\n"),
        ("optional-chaining: chaining", "a.ts", "x = a && a.b![0] !== c;\n"),
        ("comment-form: line", "a.c", "void f() {\n/* int old = run(); */\n}\n"),
        ("property-shorthand: shorthand", "a.js", "x = { NaN: NaN };\n"),
    ],
)
def test_a_habit_counts_only_where_the_writer_had_a_choice(pin, path, code):
    assert under_pin(pin, code, path) == []


def test_a_remembered_finding_moves_with_its_function_and_keeps_its_fix():
    code = "def f(a):\n    return not a in 'b'\n"
    for above in ("", "def e(a):\n    pass\n" * 30, "def d(a):\n    pass\n" * 40):
        [finding] = under_pin("negation: infix", above + code)
        [edit] = finding.fix.edits
        assert ((above + code)[slice(*edit.span)], edit.text) == ("not a in 'b'", "a not in 'b'")


def test_a_finding_that_rests_on_code_further_down_is_not_remembered():
    code = "{\nlet count = 0;\nfunction f() {\n  run();\n}\n"
    assert len(under_pin("const: const", code + "}\n", "a.js")) == 1
    assert under_pin("const: const", code + "count += 1;\n}\n", "a.js") == []


def test_nor_is_the_lack_of_one():
    code = "{\nlet total = 0;\nfunction f() {\n  run();\n}\n"
    assert under_pin("const: const", code + "total += 1;\n}\n", "a.js") == []
    assert len(under_pin("const: const", code + "}\n", "a.js")) == 1


def test_what_is_remembered_of_a_function_does_not_outlive_its_context(library):
    method = "    def first(self):\n        pass\n\n    def startElement(self):\n        pass\n"
    for heading, count in [("class Page(Handler):\n", 0), ("class Page:\n", 1)] * 2:
        assert len(found(heading + method)) == count


def test_any_lines_give_the_same_places_as_the_whole_file_does():
    code = Path(textwrap.__file__).read_text(encoding="utf-8")
    settings = Drift(pin=("quotes: double", "comment-case: lower", "naming.variable: camelCase"))
    whole = document(code)

    def places(lines):
        findings = drift_findings(whole, Conventions(), settings, lines)
        return {span for finding in findings for span in (finding.span, *finding.repeats)}

    chance, everywhere = random.Random(0), places(None)
    assert len(everywhere) > 40
    for _ in range(30):
        starts = chance.sample(range(1, len(whole.source.lines)), 6)
        lines = {line for start in starts for line in range(start, start + chance.randrange(1, 40))}
        assert places(lines) == {span for span in everywhere if whole.source.line_of(span.start) in lines}


@pytest.mark.parametrize("path", ["tests/fixtures/a.py", "docs/conf.py", "pkg/testdata/a.py", "notes-to-self/a.py"])
def test_a_tests_input_and_a_tools_configuration_are_left_alone(library, path):
    assert found("a = 'b'\n", path=path) == []


@pytest.mark.parametrize(
    ("path", "is_left_alone"),
    [
        ("docs-next/src/a.tsx", True),
        ("shim.d.ts", True),
        ("compat/imsg.c", True),
        ("docs/example.py", False),
        ("lib/compat/a.py", False),
    ],
)
def test_a_documentation_site_and_borrowed_c_are_left_alone(path, is_left_alone):
    assert is_dictated_file(path) is is_left_alone


@pytest.mark.parametrize("unfinished", ["x = call(", "x = [1, (2", 'x = "open'])
def test_code_around_a_mended_line_keeps_its_own_habits_and_places(unfinished):
    code = f"a.b('c')\n{unfinished}\ndef f(y):\n    return 'd' if y == None else y.e(2)\n"
    parsed = document(code).parsed
    assert parsed.unparsed
    choices = {
        (c.habit, c.option, code[slice(*c.span)]) for c in choices_in(parsed) if code.count("\n", 0, c.span.start) != 1
    }
    assert choices - {("indentation", "four", code.split("    ")[1].strip())} == {
        ("quotes", "single", "'c'"),
        ("quotes", "single", "'d'"),
        ("annotations", "bare", "f"),
        ("none-comparison", "equality", "y == None"),
    }
    [finding] = under_pin("none-comparison: identity", code)
    assert fixed(code, finding) == code.replace("== None", "is None")
