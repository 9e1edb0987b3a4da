import random
import re

import numpy as np
import pytest

from copied_code import PYTHON, SETTLE, renamed, unrelated
from penmark.analysis.document import Document
from penmark.copies.alignment import align, covered
from penmark.copies.files import Pair
from penmark.copies.functions import families
from penmark.copies.index import Index, fingerprints
from penmark.copies.tokens import STRING, tokenise
from penmark.syntax.languages import language_for
from penmark.syntax.outline import outline
from penmark.workspace.project import source_of


def tokens(code, suffix=".py"):
    return tokenise(code.encode(), language_for(suffix).name)


def score(a, b):
    return align(tokens(a), tokens(b)).score(tokens(a), tokens(b))


@pytest.mark.parametrize(
    ("suffix", "dressed", "plain"),
    [
        (
            ".py",
            '"""Doc."""\nfrom a import (b,\n c)\nimport d\nasync def f():\n  r"""It\'s."""\n  x=1 # "',
            "def f(): x = 1",
        ),
        (".py", "x = 'a'", 'x = "a"'),
        (".js", "import {a,\n b} from 'c';\nconst d = require('d')\nexport f(/* ' */ 1) // `", "f(1);"),
        (".java", "package a.b;\nimport c.*;\n/** it's **/ public static final A a;", "A a"),
        (".c", "#include <a.h>\nif (a) { b(); }", "if (a) b();"),
        (".cpp", "#pragma once\nusing namespace std;\nconstexpr A a;", "A a"),
        (".cs", "using System.IO;\n#region It's\nprivate A a;", "A a"),
        (".go", 'package a\nimport (\n "b"\n)\nf()', "f()"),
        (".rs", "use a::{b,\n c};\npub fn f() {}", "fn f()"),
    ],
)
def test_what_is_free_to_change_is_not_read(suffix, dressed, plain):
    assert tokens(dressed, suffix).words.tolist() == tokens(plain, suffix).words.tolist()


@pytest.mark.parametrize(
    ("suffix", "string"),
    [
        (".py", '"a # \\" b"'),
        (".py", "'''a\n'b' '''"),
        (".js", "`a\n// b`"),
        (".js", "/[/'\"]a\\//"),
        (".java", '"""\n a " b"""'),
        (".c", "'\"'"),
        (".c", "'\\''"),
        (".cpp", 'R"x(a )" b)x"'),
        (".cs", '@"a\\ "" b\\"'),
        (".go", "`a\\`"),
        (".rs", 'r#"a " b"#'),
    ],
)
def test_a_string_is_one_token(suffix, string):
    shapes = tokens(f"f({string}, x)", suffix).shapes.tolist()
    assert shapes[-4:] == [STRING, *tokens(", x)", suffix).shapes.tolist()]
    assert shapes.count(STRING) == 1


@pytest.mark.parametrize("suffix", SETTLE)
def test_the_outline_has_the_functions_that_are_measured(suffix):
    nested = {
        ".py": "class A:\n @b\n def c():\n  def d(): pass\n",
        ".js": "it('a', () => {\n b.map(c => {\n c\n})\n})\n",
    }
    document = Document.of(source_of(f"a{suffix}", (nested.get(suffix, "") + SETTLE[suffix]).encode()))
    outlined, measured = (
        [(function.name, function.span, function.line, function.end_line) for function in found.functions]
        for found in (outline(document.parsed), document.measured)
    )
    assert outlined == measured != []


def test_a_lifetime_is_no_string():
    assert STRING not in tokens("fn f<'a>(x: &'a str, y: &'a str)", ".rs").shapes


@pytest.mark.parametrize("suffix", SETTLE)
def test_any_bytes_can_be_read(suffix):
    chance = random.Random(suffix)
    for size in range(60):
        text = bytes(chance.choices(b"\"'`/*#\\\n ar@(R\xff\0", k=size))
        starts = tokenise(text, language_for(suffix).name).starts
        assert np.all(np.diff(starts) > 0)
        assert np.all(starts < size)


def test_renaming_costs_nothing_if_it_is_consistent():
    assert score(PYTHON, renamed(PYTHON)) == 1
    assert align(tokens(PYTHON), tokens(renamed(PYTHON))).renamed == 11
    words = iter(range(99))
    scrambled = re.sub("order|budget", lambda _: f"w{next(words)}", PYTHON)
    assert score(PYTHON, scrambled) < 0.8


def test_moved_lines_are_still_matched():
    lines = PYTHON.splitlines(keepends=True)
    assert score(PYTHON, "".join(lines[:3] + lines[11:13] + lines[3:11] + lines[13:])) > 0.97


@pytest.mark.parametrize("seed", range(20))
def test_tiles_match_and_use_no_token_twice(seed):
    lines = unrelated(seed).splitlines(keepends=True)
    chance = random.Random(seed)
    a, b = (tokens("".join(chance.choices(lines[1:], k=chance.randint(8, 20)))) for _ in range(2))
    left, right = covered(align(a, b).tiles)
    assert a.shapes[left].tolist() == b.shapes[right].tolist()
    assert len(set(left)) == len(set(right)) == len(left) > 0


def test_the_index_pairs_only_what_is_alike_and_in_different_groups():
    pieces = [fingerprints(tokens(unrelated(seed)).shapes) for seed in [*range(50), 7, 9]]
    assert Index(pieces).pairs([*range(51), 9], 0.5, 4) == [(7, 50)]
    assert Index(pieces).like(tokens(unrelated(9)).shapes, 0.5, 5) == [9, 51]


def test_thousands_of_copies_are_linked_by_few_pairs():
    count = 5000
    pairs = Index([fingerprints(tokens(PYTHON).shapes)] * count).pairs(range(count), 0.2, 4)
    assert len(pairs) <= 4 * count
    assert len(families([Pair(a, b, 1) for a, b in pairs])[0]) == count


@pytest.mark.parametrize("texts", [[], [""], ["a = b", "a = b"]])
def test_an_index_of_nothing_finds_nothing(texts):
    pieces = [fingerprints(tokens(text).shapes) for text in texts]
    assert Index(pieces).pairs(range(len(pieces)), 0, 4) == []
    assert Index(pieces).like(tokens(PYTHON).shapes, 0, 4) == []
