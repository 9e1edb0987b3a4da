"""Finds where a piece of code takes one of a habit's options, with one query over its tree."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor, Tree

from penmark.syntax.grammars import compiled_query
from penmark.syntax.habits.declarations import Habit, function_named, habits_of
from penmark.syntax.languages import Language
from penmark.syntax.parsing import Parsed, parse
from penmark.syntax.source import Source, Span

_INDENT = re.compile(rb"[ \t]*")
_COMMENT_START = (b"#", b"//", b"/*", b"*")


class _Candidate(NamedTuple):
    option: str
    rank: int
    text: re.Pattern[str] | None
    when: str | None


@dataclass(frozen=True, slots=True)
class _Pattern:
    name: str
    habit: Habit
    candidates: tuple[_Candidate, ...]  # none where the pattern finds exemptions
    properties: dict[str, str]


class Choice(NamedTuple):
    span: Span
    habit: str
    option: str
    candidate: _Candidate
    pattern: _Pattern
    captures: dict[str, list[Node]]
    source: Source | dict[str, str]  # that the captures lie in, or the fields that were read from it

    def moved(self, by: int) -> "Choice":
        return self._replace(span=Span(self.span.start + by, self.span.end + by))

    def detached(self) -> "Choice":
        """For keeping: it holds on to neither the tree nor the file."""
        return self._replace(captures={}, source=self.fields())

    def rests_within(self, span: Span) -> bool:
        nodes = (node for nodes in self.captures.values() for node in nodes)
        return all(span.start <= node.start_byte and node.end_byte <= span.end for node in nodes)

    def fields(self) -> dict[str, str]:
        source = self.source
        if isinstance(source, dict):
            return source
        texts = {name: source.data[slice(*nodes[0].byte_range)].decode() for name, nodes in self.captures.items()}
        matched = self.candidate.text and self.candidate.text.fullmatch(texts["site"])
        return {"path": source.path, **texts, **self.pattern.properties, **(matched.groupdict("") if matched else {})}


def choices_in(parsed: Parsed, within: Span | None = None) -> list[Choice]:
    """The choices that begin in a span, or anywhere, in order. What does not parse holds none."""
    return [choice for choice in sites_in(parsed, within) if choice.option]


def sites_in(parsed: Parsed, within: Span | None = None) -> list[Choice]:
    """As `choices_in`, and with an empty option each place that only the code around it keeps from being a choice."""
    source, draft = parsed.source, parsed.draft
    start, end = within or (0, len(source.data))
    if not draft.insertions:
        return _choices(source, draft.tree, start, end)
    # A half-typed line was finished for the parser, which moved all that follows it.
    growth = len(draft.text) - len(source.data)
    found = _choices(Source(source.path, source.language, draft.text), draft.tree, start, end + growth)
    for added in reversed(draft.insertions):
        found = [moved for choice in found if (moved := _as_before(choice, added))]
    return [choice for choice in found if start <= choice.span.start < end]


def _as_before(choice: Choice, added: Span) -> Choice | None:
    if choice.span.end <= added.start:
        return choice
    return choice.moved(added.start - added.end) if choice.span.start >= added.end else None


def _choices(source: Source, tree: Tree, start: int, end: int) -> list[Choice]:
    query, patterns = _compiled(source.language)
    cursor = QueryCursor(query)
    cursor.set_byte_range(start, end)
    found: dict[tuple[str, Span], Choice] = {}
    exempt: dict[str, list[tuple[int, int]]] = {}
    for index, captures in cursor.matches(tree.root_node):
        pattern = patterns[index]
        if not pattern.candidates:
            exempt.setdefault(pattern.name, []).extend(node.byte_range for node in captures["exempt"])
        elif start <= captures["site"][0].start_byte < end and (choice := _choice(source, pattern, captures)):
            rival = found.setdefault((choice.habit, choice.span), choice)
            if (not choice.option, choice.candidate.rank) < (not rival.option, rival.candidate.rank):
                found[choice.habit, choice.span] = choice
    covers = {name: _Cover(ranges) for name, ranges in exempt.items()}
    free = (choice for choice in found.values() if choice.span.start not in covers.get(choice.habit, ()))
    return sorted(free, key=lambda choice: choice[:2])


def count_choices(language: Language, code: bytes, path: str = "") -> Counter[tuple[str, str]]:
    """How often some code takes each (habit, option). A diff's loose lines will do."""
    return Counter((choice.habit, choice.option) for choice in choices_in(parse(Source(path, language, code))))


def _choice(source: Source, pattern: _Pattern, captures: dict[str, list[Node]]) -> Choice | None:
    site = captures["site"][0]
    if site.has_error or (pattern.habit.outside and site.parent and site.parent.type in pattern.habit.outside):
        return None
    span = Span(*site.byte_range)
    text = _read(source.data, pattern.habit.reads, span, captures).decode(errors="replace")
    ruled_out = None
    for candidate in pattern.candidates:
        if candidate.text is None or candidate.text.fullmatch(text):
            choice = Choice(span, pattern.name, candidate.option, candidate, pattern, captures, source)
            if not candidate.when or function_named(source.language.name, candidate.when)(choice.fields()):
                return choice
            ruled_out = choice._replace(option="")
    return ruled_out


def _read(data: bytes, part: str, site: Span, captures: dict[str, list[Node]]) -> bytes:
    if part == "text":
        return data[site.start : site.end]
    if part == "end":
        return data[max(site.end - 2, 0) : site.end]
    lead = _lead(data, site.start)
    if part == "lead":
        return lead
    if part == "indent":
        outer = _lead(data, captures["outer"][0].start_byte)
        return lead[len(outer) :] if lead.startswith(outer) and _INDENT.fullmatch(lead) else b""
    line_above = _lead(data, max(site.start - len(lead) - 1, 0))
    return b"" if lead.strip() or line_above.lstrip().startswith(_COMMENT_START) else data[site.start : site.end]


def _lead(data: bytes, offset: int) -> bytes:
    return data[data.rfind(b"\n", 0, offset) + 1 : offset]


class _Cover:
    """The offsets that lie in any of some ranges."""

    def __init__(self, ranges: list[tuple[int, int]]) -> None:
        ranges.sort()
        self._starts = [start for start, _ in ranges]
        self._reach = list(accumulate((end for _, end in ranges), max, initial=0))

    def __contains__(self, offset: int) -> bool:
        return offset < self._reach[bisect_right(self._starts, offset)]


@cache
def _compiled(language: Language) -> tuple[Query, list[_Pattern]]:
    parts = [part for name, habit in habits_of(language.name).items() for part in _parts(name, habit) if part[0]]
    query = compiled_query(language, "\n".join(text for text, *_ in parts))
    ends = list(accumulate(len(text.encode()) + 1 for text, *_ in parts))
    patterns = []
    for index in range(query.pattern_count):  # type: ignore[call-overload, unused-ignore]
        _, name, habit, candidates = parts[bisect_right(ends, query.start_byte_for_pattern(index))]
        properties = {key: value or "" for key, value in query.pattern_settings(index).items()}
        patterns.append(_Pattern(name, habit, candidates, properties))
    return query, patterns


def _parts(name: str, habit: Habit) -> Iterator[tuple[str, str, Habit, tuple[_Candidate, ...]]]:
    by_query: dict[str, list[_Candidate]] = {}
    for rank, (option, declared) in enumerate(habit.options.items()):
        text = None if declared.text is None else re.compile(declared.text)
        by_query.setdefault(declared.query or habit.query, []).append(_Candidate(option, rank, text, declared.when))
    for query, candidates in {**by_query, habit.exempt: []}.items():
        yield query, name, habit, tuple(candidates)
