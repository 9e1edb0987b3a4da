"""The parts of a document in which drift is looked for, and the function around each place."""

from bisect import bisect_right
from collections.abc import Collection
from functools import cached_property
from itertools import chain, pairwise

from penmark.analysis.document import Document
from penmark.metrics import Unit
from penmark.syntax.source import Span

_NEAR_LINES = 10  # reading a short gap costs less than starting another query


class Places:
    def __init__(self, document: Document, lines: Collection[int] | None) -> None:
        self.document = document
        self.lines = lines if lines is None or isinstance(lines, set | frozenset | range) else frozenset(lines)

    @cached_property
    def stretches(self) -> list[Span]:
        source = self.document.source
        if self.lines is None:
            return [Span(0, len(source.data))]
        starts, lines = source.line_starts, sorted(self.lines)
        lines = lines[bisect_right(lines, 0) : bisect_right(lines, len(starts))]
        gaps = [(last, first) for last, first in pairwise(lines) if first > last + _NEAR_LINES]
        bounds = [*lines[:1], *chain.from_iterable(gaps), *lines[-1:]]
        return [
            Span(starts[first - 1], starts[last] if last < len(starts) else len(source.data))
            for first, last in zip(bounds[::2], bounds[1::2], strict=True)
        ]

    def includes(self, span: Span) -> bool:
        """Whether a place begins on one of the lines, and that line is not half typed."""
        line = self.document.source.line_of(span.start)
        return (self.lines is None or line in self.lines) and line not in self._broken_lines

    def includes_most_of(self, line: int, end_line: int) -> bool:
        return self.lines is None or 2 * sum(map(self.lines.__contains__, range(line, end_line + 1))) > end_line - line

    @cached_property
    def functions(self) -> list[Unit]:
        """Those that reach into a stretch, the outer before the inner."""
        ends = [stretch.end for stretch in self.stretches]
        starts = [*(stretch.start for stretch in self.stretches), len(self.document.source.data)]
        return [unit for unit in self.document.measured.functions if starts[bisect_right(ends, unit.start)] < unit.end]

    def first_line_of(self, span: Span) -> Span:
        line_end = self.document.source.data.find(b"\n", *span)
        return span if line_end < 0 else Span(span.start, line_end)

    def function_at(self, offset: int) -> Span | None:
        """The innermost function around an offset in one of the stretches."""
        spans, parents = self._nesting
        index = bisect_right(spans, offset, key=lambda span: span.start) - 1
        while index >= 0 and spans[index].end <= offset:
            index = parents[index]
        return spans[index] if index >= 0 else None

    @cached_property
    def _nesting(self) -> tuple[list[Span], list[int]]:
        spans = [unit.span for unit in self.functions]
        parents: list[int] = []
        for index, span in enumerate(spans):
            parent = index - 1
            while parent >= 0 and spans[parent].end <= span.start:
                parent = parents[parent]
            parents.append(parent)
        return spans, parents

    @cached_property
    def _broken_lines(self) -> set[int]:
        """Where a syntax error begins. The parser often makes sense of the lines after it, so their findings stay."""
        return {self.document.source.line_of(span.start) for span in self.document.parsed.unparsed}
