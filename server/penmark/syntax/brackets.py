"""Finds the lines that leave a bracket or a quote open. Indentation says which of several it must be."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from penmark.syntax.languages import Language
from penmark.syntax.lexis import lexis
from penmark.syntax.roles import roles_of

CLOSERS = dict(zip(b"([{", b")]}", strict=True))
_OPENERS = {closer: opener for opener, closer in CLOSERS.items()}
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"()[]{}\n"))
_OPEN_QUOTE = re.compile(rb"""".*|`.*|/\*.*|'(?<![&<\w]')(?!\w+\b[^'\n]*[;,>{:]\n|[^'\n]{1,4}').*""")
_MOST_QUOTES = 20
_FAR_RIGHT = b" " * 200


class _Open(NamedTuple):
    bracket: int
    row: int
    indent: int
    statement_indent: int


class Skeleton:
    """A text's lines without comments, and with a word for each string."""

    def __init__(self, language: Language, text: bytes) -> None:
        self._parsing = roles_of(language).parsing
        self._text, self._passages = b"\n" + text, lexis(language.name).passages
        code = self._passages.sub(_simplified, self._text)[1:]
        quotes = islice(_OPEN_QUOTE.finditer(code), _MOST_QUOTES)
        self.open_quotes = {code.count(b"\n", 0, quote.start()): quote[0] for quote in quotes}
        code = _OPEN_QUOTE.sub(b"x", code) if self.open_quotes else code
        self.lines = code.expandtabs(4).split(b"\n")
        brackets = code.translate(None, _ALL_BUT_BRACKETS)
        surplus = {opener: brackets.count(opener) - brackets.count(closer) for opener, closer in CLOSERS.items()}
        self.too_many = {opener if more > 0 else CLOSERS[opener] for opener, more in surplus.items() if more}
        while (fewer := brackets.replace(b"()", b"").replace(b"[]", b"").replace(b"{}", b"")) != brackets:
            brackets = fewer
        self.brackets = brackets.split(b"\n")  # those that their own line does not pair

    def unpaired(self) -> Iterator[tuple[int, int]]:
        """The row of each bracket that may be one too many, and the last row of what is indented under it."""
        if self.too_many:
            yield from ((row, last_row) for bracket, row, last_row in self._misplaced() if bracket in self.too_many)

    def is_in_brackets(self, row: int) -> bool:
        before = b"".join(self.brackets[:row])
        return 2 * len(before.translate(None, b")]}")) > len(before)

    def runaway_strings(self) -> Iterator[int]:
        """One quote too many turns the code after it into a string, which shows by running left of its start."""
        for passage in self._passages.finditer(self._text):
            first, *later = self._text[self._text.rfind(b"\n", 0, passage.start() + 1) + 1 : passage.end()].split(b"\n")
            if any(_indent(line) < _indent(first) for line in later if line.strip()):
                yield self._text.count(b"\n", 1, passage.start() + 1)

    def _misplaced(self) -> Iterator[tuple[int, int, int]]:
        """A bracket is closed before the code returns to the indentation of the statement that opened it."""
        stack: list[_Open] = []
        last_row = 0
        for row, code, indent, statement in self._statement_lines():
            while stack and stack[-1].statement_indent >= indent + (code[0] in b")]}>{"):
                yield *stack.pop()[:2], last_row
            for bracket in self.brackets[row]:
                if bracket in CLOSERS:
                    is_flat = self._parsing.unindented and self._parsing.unindented.match(code)
                    stack.append(_Open(bracket, row, indent, -1 if is_flat else statement))
                elif stack and _closes(bracket, stack[-1], code, indent):
                    if stack[-1].statement_indent < 0 and self.lines[row - 1].strip() == code:
                        yield bracket, row, row  # it may end a namespace, or repeat the line before
                    statement = min(statement, max(stack.pop().statement_indent, 0))
                else:
                    yield bracket, row, row
            last_row = row
        yield from ((bracket, row, last_row) for bracket, row, *_ in reversed(stack))

    def _statement_lines(self) -> Iterator[tuple[int, bytes, int, int]]:
        """Each line's row, code and indentation, and the indentation of the line that it continues."""
        statement, ending = 0, b";"
        for row, line in enumerate(self.lines):
            if (code := line.strip()) and not (self._parsing.outdented and self._parsing.outdented.match(code)):
                indent = _indent(line)
                continues = ending not in b";:([{}" or code == b"{"
                statement, ending = min(statement, indent) if continues else indent, code[-1:]
                yield row, code, indent, statement


def _closes(bracket: int, opened: _Open, code: bytes, indent: int) -> bool:
    stands_too_deep = code.startswith(b"}") and bracket == code[0] and indent > opened.indent
    return opened.bracket == _OPENERS[bracket] and not stands_too_deep


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _simplified(passage: re.Match[bytes]) -> bytes:
    text = passage[0]
    line_ends = b"\n" * text.count(b"\n")
    if passage.lastgroup:
        # The indentation of what follows a string's last line means nothing.
        return b"x" + line_ends + _FAR_RIGHT * bool(line_ends)
    is_import = text.lstrip()[:2].isalpha()
    return re.sub(rb"""(["']).*?\1""", b"x", text) if is_import else line_ends
