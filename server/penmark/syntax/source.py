"""A file's text in the one form that the rest of Penmark reads: UTF-8, with LF line ends."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from penmark.syntax.decoding import decode, normalised
from penmark.syntax.edits import changed_stretch
from penmark.syntax.languages import NOTEBOOK, Language, dialect_of


class Span(NamedTuple):
    """Byte offsets into a source; the end is exclusive."""

    start: int
    end: int


def joined(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch made one."""
    found: list[Span] = []
    for start, end in sorted(spans):
        if found and start <= found[-1].end:
            found[-1] = Span(found[-1].start, max(end, found[-1].end))
        else:
            found.append(Span(start, end))
    return found


class Cell(NamedTuple):
    number: int  # among all of the notebook's cells, counted from 1
    line: int  # of the source, where the cell starts


def in_cell(cells: Sequence[Cell], line: int) -> tuple[int | None, int]:
    """The cell that holds a line of a source, and the line within it. Outside notebooks there is no cell."""
    if not cells:
        return None, line
    cell = cells[max(bisect_right(cells, line, key=lambda cell: cell.line) - 1, 0)]
    return cell.number, line - cell.line + 1


def _starts(lines: list[bytes], first: int) -> Iterator[int]:
    return accumulate(map((1).__add__, map(len, lines[:-1])), initial=first)


@dataclass(frozen=True)
class Source:
    path: str  # relative to the project's root, with "/"
    language: Language
    data: bytes
    cells: tuple[Cell, ...] = ()  # a notebook's source is its code cells, one after another

    @classmethod
    def from_text(cls, path: str, language: Language, text: str) -> "Source":
        if path.lower().endswith(NOTEBOOK):
            from penmark.syntax.notebooks import read_notebook

            return cls.from_cells(path, *read_notebook(path, text))
        data = normalised(text)
        return cls(path, dialect_of(path, language, data), data)

    @classmethod
    def from_bytes(cls, path: str, language: Language, saved: bytes) -> "Source":
        """The source of a file as it lies on disk or in git."""
        return cls.from_text(path, language, decode(path, saved).text)

    @classmethod
    def from_cells(cls, path: str, language: Language, code: dict[int, str]) -> "Source":
        """From the text of each code cell, by its number. Every line of a cell keeps its place."""
        from penmark.syntax.notebooks import without_magics

        texts = [normalised(text).decode() for text in code.values()]
        texts = [(without_magics(text) if language.name == "python" else text) + "\n" for text in texts]
        starts = accumulate((text.count("\n") for text in texts), initial=1)
        return cls(path, language, "".join(texts).encode(), tuple(map(Cell, code, starts)))

    @cached_property
    def lines(self) -> list[bytes]:
        return self.data.split(b"\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return list(_starts(self.lines, 0))

    def inherit_lines(self, earlier: "Source") -> None:
        """Takes over those of another version, which is far quicker than finding all of them again."""
        start, old_end, end = changed_stretch(earlier.data, self.data)
        first, last = earlier.line_of(start) - 1, earlier.line_of(old_end)
        lines, starts, growth = earlier.lines.copy(), earlier.line_starts, end - old_end
        changed = self.data[starts[first] : starts[last - 1] + len(lines[last - 1]) + growth].split(b"\n")
        lines[first:last] = changed
        later = [start + growth for start in starts[last:]]
        vars(self).update(lines=lines, line_starts=[*starts[:first], *_starts(changed, starts[first]), *later])

    def line_of(self, offset: int) -> int:
        """The line that holds a byte, counted from 1."""
        return bisect_right(self.line_starts, offset)

    def place_of(self, offset: int) -> tuple[int, int]:
        """The line that holds a byte, counted from 1, and how many characters stand before it there."""
        line = self.line_of(offset)
        return line, len(self.data[self.line_starts[line - 1] : offset].decode(errors="ignore"))
