"""Finds functions that as a whole read unlike their repository, and says why."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from math import inf
from weakref import ref
from zlib import crc32

from penmark.analysis.drift_places import Places
from penmark.analysis.findings import Finding
from penmark.conventions.foreignness import Reading, Vocabulary, around, judged, reading_of, score
from penmark.conventions.policy import Policy
from penmark.conventions.profile import Style
from penmark.conventions.scopes import EVERYWHERE
from penmark.conventions.wording import listed
from penmark.metrics import Unit
from penmark.settings.drift import FOREIGN
from penmark.syntax.habits.choices import Choice, choices_in
from penmark.syntax.habits.declarations import habits_of
from penmark.syntax.source import Span

_CONVENTIONS_BROKEN = 3  # so many at once are foreign, whatever the words
_RARE_SHARE = 0.1
_FEWEST_CHOICES = 30
_MOST_REASONS = 3

_Option = tuple[str, str]  # with its habit first


@dataclass
class _Memo:
    """What is known of a function's text, which edits elsewhere leave as it is."""

    reading: Reading | None
    surroundings: int | None = None  # a checksum of those in which it was last scored
    score: float = -inf
    options: list[_Option] | None = None
    words: Sequence[str] = ()


def foreign_findings(
    places: Places, style: Style, policy: Policy, broken: Mapping[Span | None, list[Choice]]
) -> Iterator[Finding]:
    """`broken` holds, by function, one choice for each convention that it departs from."""
    source, vocabulary = places.document.source, style.vocabulary
    is_rare = cache(partial(_is_rare, style, policy))
    for unit, span in judged(source, places.functions):
        if not places.includes_most_of(unit.line, unit.end_line):
            continue
        departures = [(choice.habit, choice.option) for choice in broken.get(unit.span, ())]
        memo = memo_of(ref(vocabulary) if vocabulary else None, source.path, policy.language, source.data[slice(*span)])
        is_odd = vocabulary and _score(memo, around(source.data, span)) > vocabulary.threshold
        if is_odd or len({_kind(option) for option in departures}) >= _CONVENTIONS_BROKEN:
            if places.document.parsed.unparsed:  # how broken code is read depends on what is around it
                memo = _Memo(memo.reading)
            if memo.options is None:
                memo.options = [
                    (choice.habit, choice.option) for choice in choices_in(places.document.parsed, unit.span)
                ]
                memo.words = _words(places, unit, memo.reading)
            reasons = [*_habits(policy.language, [*departures, *filter(is_rare, memo.options)]), *memo.words]
            message = f"{unit.name} reads unlike this repository: {'; '.join(reasons)}."
            yield Finding(
                f"drift/{FOREIGN}", unit.name_span, message, policy.pin(FOREIGN) is not None, convention=FOREIGN
            )


# Held weakly, so that what is remembered of a function does not keep an outdated vocabulary in memory.
@lru_cache(maxsize=2048)
def memo_of(vocabulary: "ref[Vocabulary] | None", path: str, language: str, text: bytes) -> _Memo:
    known = vocabulary() if vocabulary else None
    return _Memo(reading_of(known, path, language, text) if known else None)


def _score(memo: _Memo, nearby: bytes) -> float:
    if memo.reading and memo.surroundings != (checksum := crc32(nearby)):
        memo.surroundings, memo.score = checksum, float(score(memo.reading.features(nearby)))
    return memo.score


def _is_rare(style: Style, policy: Policy, taken: _Option) -> bool:
    habit, option = taken
    rule = style.rule(habit, policy.scopes) or style.rule(habit, [EVERYWHERE])
    if rule is None or rule.total < _FEWEST_CHOICES or policy.is_off(habit):
        return False
    return rule.counts.get(option, 0) <= _RARE_SHARE * rule.total


def _kind(taken: _Option) -> str:
    return taken[0].partition(".")[0]


def _habits(language: str, unusual: list[_Option]) -> list[str]:
    """The first of each kind."""
    firsts: dict[str, _Option] = {}
    for taken in unusual:
        firsts.setdefault(_kind(taken), taken)
    phrases = [habits_of(language)[habit].says(option) for habit, option in firsts.values()][:_MOST_REASONS]
    return [f"it {listed(phrases)}"] if phrases else []


def _words(places: Places, unit: Unit, reading: Reading | None) -> list[str]:
    if reading is None:
        return []
    document = places.document
    code = document.text_of(unit)
    new = [word for word, count in zip(reading.words, reading.word_counts.tolist(), strict=True) if not count]

    def uses(word: bytes) -> int:
        """As a name in the code, and double where it is called: those say most of where the code comes from."""
        found = (use.span() for use in re.finditer(rb"\b%s\b" % word, code))
        spans = [Span(unit.start + start, unit.start + end) for start, end in found]
        nodes = ((document.parsed.tree.root_node.descendant_for_byte_range(*span), span) for span in spans[:5])
        names = [span for node, span in nodes if node and node.byte_range == span and span != unit.name_span]
        return sum(1 + document.source.data.startswith((b"(", b"."), span.end) for span in names)

    named = [f"`{word.decode()}`" for word in sorted(filter(uses, new), key=uses, reverse=True)[:_MOST_REASONS]]
    if not named:
        return ["it shares few of the names and phrases that are particular to this code"]
    if len(new) == 1:
        return [f"{named[0]} is new here, and it shares few of the names that are particular to this code"]
    return [f"{len(new)} of its {len(reading.words)} words are new here, such as {listed(named)}"]
