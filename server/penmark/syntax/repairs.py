"""Guesses at the line that breaks a text, and at how to finish it or leave it out."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from tree_sitter import Node

from penmark.syntax.brackets import CLOSERS, Skeleton
from penmark.syntax.languages import Language
from penmark.syntax.roles import Parsing, roles_of
from penmark.syntax.source import Span

_NEAR_ROWS = 20
_DEEP_INDENT = b" " * 80
_NEEDS_OPERAND = re.compile(rb"(?:[-+*/%=<>!&|^.?~@]|\b(?:and|or|not|in|is|as|if|elif|while))$")


class Repair(NamedTuple):
    row: int
    start: int
    end: int  # the bytes up to here are blanked, and the addition is inserted after them
    addition: bytes = b""
    was_valid: bool = False  # whether the fault is the grammar's, so that nothing is lost


def repairs(language: Language, text: bytes, errors: list[Node], within: Span) -> Iterator[Repair]:
    """The likeliest first. Only some whole lines around the errors are read."""
    rows_above = text.count(b"\n", 0, within.start)
    part = text[within.start : within.end]
    skeleton, parsing = Skeleton(language, b"\n" * rows_above + part), roles_of(language).parsing
    starts = [0] * rows_above + list(accumulate((len(line) + 1 for line in part.split(b"\n")), initial=within.start))
    if parsing.header:
        for row in islice(_misread_rows(skeleton, errors), 2):
            yield Repair(row, starts[row], starts[row], _DEEP_INDENT, was_valid=True)
    seen = set()
    for row, last_row in _suspects(skeleton, errors):
        if row >= rows_above and row not in seen:
            seen.add(row)
            line, block_end = text[starts[row] : starts[row + 1] - 1], starts[last_row + 1] - 1
            yield from _line_repairs(skeleton, parsing, row, line, starts[row], block_end)


def _line_repairs(
    skeleton: Skeleton, parsing: Parsing, row: int, line: bytes, start: int, block_end: int
) -> list[Repair]:
    # A bracket that is paired with one on another line must neither be closed again nor left out.
    brackets, end = skeleton.brackets[row], start + len(line)
    if brackets and skeleton.too_many.isdisjoint(brackets):
        head = line.rstrip().removesuffix(b"{")
        is_head_of_block = brackets == b"{" and head.strip() and head != line.rstrip()
        return [Repair(row, start, start + len(head))] if is_head_of_block else []
    closers = bytes(CLOSERS[each] for each in reversed(brackets) if each in CLOSERS)
    ending = _ending(skeleton.lines[row].strip(), closers, parsing)
    after_line = [Repair(row, end, end, ending)] * bool(ending and row not in skeleton.open_quotes)
    after_block = [Repair(row, block_end, block_end, ending)] * bool(closers and block_end > end)
    left_out = [Repair(row, start, end)] * bool(line.strip())
    # A brace opens the block under it; any other bracket is likelier to be all there is of a new line.
    return after_block + after_line + left_out if b"}" in closers else after_line + left_out + after_block


def _misread_rows(skeleton: Skeleton, errors: list[Node]) -> Iterator[int]:
    """A comment or a line in brackets may stand anywhere, but the grammar can take one far left for a block's end."""
    for error in errors if not skeleton.too_many else ():
        first = error.start_point[0]
        for row in range(first + 1, min(first + _NEAR_ROWS, len(skeleton.lines))):
            above, line = skeleton.lines[_code_before(skeleton, row)].strip(), skeleton.lines[row]
            is_after_decorator = above.startswith(b"@") and not line.strip()
            is_continuation = _NEEDS_OPERAND.search(above[-8:]) and skeleton.is_in_brackets(row)
            if (is_after_decorator or is_continuation) and not line.startswith(_DEEP_INDENT):
                yield row


def is_near(error: Node, row: int) -> bool:
    return error.start_point[0] - _NEAR_ROWS <= row <= error.end_point[0] + _NEAR_ROWS


def spreads(error: Node) -> bool:
    """After any other error the parser has found its feet again within the line."""
    return error.start_point[0] != error.end_point[0] or (error.is_missing and error.type == "}")


def _ending(code: bytes, closers: bytes, parsing: Parsing) -> bytes:
    is_header = parsing.header and parsing.header.match(code)
    if not closers and not is_header:
        return b""
    operand = b" x" if _NEEDS_OPERAND.search(code[-8:]) else b""
    return operand + closers + (b":" if is_header else parsing.terminator.encode())


def _suspects(skeleton: Skeleton, errors: list[Node]) -> Iterator[tuple[int, int]]:
    """Rows, each with the last row of what it opens."""
    quoted = [row for row in skeleton.open_quotes if any(is_near(error, row) for error in errors)]
    yield from ((row, row) for row in quoted[:2])
    if any(not quote.startswith(b"/") for quote in skeleton.open_quotes.values()):
        yield from ((row, row) for start in islice(skeleton.runaway_strings(), 2) for row in (start, max(start - 1, 0)))
    yield from islice(skeleton.unpaired(), 4)
    for error in filter(spreads, errors):
        first, last = error.start_point[0], error.end_point[0]
        inner = _innermost(error).start_point[0]
        loose = [token.start_point[0] for token in error.children if not token.is_named]
        rows = [inner, _code_before(skeleton, inner), first, _code_before(skeleton, first), last, *loose]
        yield from ((row, row) for row in rows)


def _innermost(error: Node) -> Node:
    """A wide error often holds the first small one, which set it off."""
    while inner := next((child for child in error.children if child.has_error), None):
        error = inner
    return error


def _code_before(skeleton: Skeleton, row: int) -> int:
    return next((above for above in range(row - 1, -1, -1) if skeleton.lines[above].strip()), row)
