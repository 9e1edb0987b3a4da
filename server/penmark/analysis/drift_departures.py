"""Finds the choices that depart from what is expected, without reading again a function that has not changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from penmark.analysis.document import Document
from penmark.analysis.drift_places import Places
from penmark.syntax.habits.choices import Choice, sites_in
from penmark.syntax.source import Span, joined

_MOST_LINES = 150  # of a longer function, only the changed lines are read
_PREAMBLE = 300  # bytes that go with the function after them, for its decorators

_start = attrgetter("start")


@dataclass
class _Memo:
    departures: list[Choice] | None = None  # counted from the start of their chunk


def departures(places: Places, expected: Mapping[str, str]) -> list[Choice]:
    """In order. `expected` is the option of each habit that has one."""
    document, options = places.document, frozenset(expected.items())
    memos = {
        chunk: memo_of(document.source.path, options, heading, document.source.data[slice(*chunk)])
        for chunk, heading in _chunks(places)
    }
    known = {chunk: memo.departures for chunk, memo in memos.items() if memo.departures is not None}
    found = _read(document, _without(joined([*places.stretches, *memos]), list(known)), expected)
    if not document.parsed.unparsed:
        _remember(found, {chunk: memo for chunk, memo in memos.items() if chunk not in known})
    found += [choice.moved(chunk.start) for chunk, choices in known.items() for choice in choices]
    wanted = (choice for choice in found if choice.option and places.includes(choice.span))
    return sorted(wanted, key=lambda choice: choice[:2])


@lru_cache(maxsize=4096)
def memo_of(_path: str, _expected: frozenset[tuple[str, str]], _heading: bytes, _code: bytes) -> _Memo:
    """A place to note the departures of some code, which depend on nothing but these arguments."""
    return _Memo()


def _read(document: Document, spans: Iterable[Span], expected: Mapping[str, str]) -> list[Choice]:
    with_code = (span for span in spans if document.source.data[slice(*span)].strip())
    choices = (choice for span in with_code for choice in sites_in(document.parsed, span))
    return [choice for choice in choices if expected.get(choice.habit, choice.option) != choice.option]


def _remember(found: list[Choice], memos: Mapping[Span, _Memo]) -> None:
    """Not where a choice rests on code outside its chunk, as whether a `let` is ever reassigned may."""
    starts = [choice.span.start for choice in found]
    for chunk, memo in memos.items():
        own = found[bisect_left(starts, chunk.start) : bisect_left(starts, chunk.end)]
        if all(choice.rests_within(chunk) for choice in own):
            memo.departures = [choice.detached().moved(-chunk.start) for choice in own if choice.option]


def _chunks(places: Places) -> Iterator[tuple[Span, bytes]]:
    """Each function with what stands before it, and the heading of the class before that, which may dictate names."""
    reached, starts = 0, [stretch.start for stretch in places.stretches]
    for unit in places.functions:
        if unit.start >= reached and unit.end_line - unit.line <= _MOST_LINES:
            # What is to be read anyway goes with it too, so that new code is covered without gaps.
            stretch = places.stretches[max(bisect_right(starts, unit.start) - 1, 0)]
            lead = stretch.start if stretch.end > unit.start else unit.start
            chunk = Span(max(reached, min(lead, unit.start - _PREAMBLE)), unit.end)
            yield chunk, _heading(places.document, chunk.start) + unit.name.encode()
            reached = unit.end


def _heading(document: Document, offset: int) -> bytes:
    """The last class to begin before an offset, up to its first function."""
    classes, functions = document.measured.classes, document.measured.functions
    if not (index := bisect_left(classes, offset, key=_start)):
        return b""
    start = _start(classes[index - 1])
    first_function = functions[bisect_left(functions, start, key=_start)]
    return document.source.data[start : min(_start(first_function), start + _PREAMBLE)]


def _without(spans: list[Span], holes: list[Span]) -> Iterator[Span]:
    for start, end in spans:
        for hole in holes[bisect_left(holes, start + 1, key=lambda hole: hole.end) : bisect_left(holes, (end,))]:
            yield Span(start, max(start, hole.start))
            start = min(hole.end, end)
        yield Span(start, end)
