"""Finds the functions that copy each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from penmark.copies.alignment import align, variety
from penmark.copies.code import Code
from penmark.copies.files import Pair
from penmark.copies.index import Index, fingerprints
from penmark.copies.tokens import Tokens
from penmark.syntax.outline import Extent
from penmark.syntax.source import Span

LEAST_SCORE = 0.7
LEAST_TOKENS = 60
_LEAST_LINES = 5
CANDIDATE_SHARE = 0.2  # of their fingerprints; pieces that share less are not lined up
_LEAST_VARIETY = 40
_LEAST_STATEMENTS = 3
_HOLDER_LINES = 40
_HELD_SHARE = 0.75
_PARTNERS = 3


class Function(NamedTuple):
    file: int
    unit: Extent
    tokens: Tokens


def _has_body(unit: Extent) -> bool:
    """A declaration, or a function that only passes a call on, is the same wherever it is needed."""
    return unit.end_line - unit.line + 1 >= _LEAST_LINES and unit.statements >= _LEAST_STATEMENTS


def is_telling(tokens: Tokens) -> bool:
    return len(tokens.words) >= LEAST_TOKENS and variety(tokens) >= _LEAST_VARIETY


def telling_functions(files: Sequence[Code]) -> Iterator[Function]:
    for number, code in enumerate(files):
        holders = _holders(code.functions)
        for unit, extent in zip(code.functions, code.extents, strict=True):
            if _has_body(unit) and unit.span not in holders and is_telling(tokens := code.tokens.at(extent)):
                yield Function(number, unit, tokens)


def _holders(functions: Sequence[Extent]) -> set[Span]:
    """Long functions that are little but other functions, such as a suite of tests. Those inside are compared."""
    held: Counter[Span] = Counter()
    around: list[Extent] = []
    for unit in functions:
        while around and not overlap(around[-1].span, unit.span):
            around.pop()
        if around and around[-1].end_line - around[-1].line > _HOLDER_LINES:
            held[around[-1].span] += unit.span.end - unit.span.start
        around.append(unit)
    return {span for span, size in held.items() if size > _HELD_SHARE * (span.end - span.start)}


def similar_functions(functions: Sequence[Function], groups: Sequence[int], least: float) -> list[Pair]:
    """Pairs from different groups, the most copied code first. A pair that lies within another is left out."""
    index = Index([fingerprints(function.tokens.shapes) for function in functions])
    found = []
    for a, b in index.pairs(groups, CANDIDATE_SHARE, _PARTNERS):
        one, other = functions[a], functions[b]
        if one.file != other.file or not overlap(one.unit.span, other.unit.span):
            alignment = align(one.tokens, other.tokens)
            if (score := alignment.score(one.tokens, other.tokens)) >= least:
                found.append((alignment.agreement * score, Pair(a, b, round(score, 4))))
    kept = []
    taken: dict[tuple[int, int], list[tuple[Span, Span]]] = {}
    for _, pair in sorted(found, key=lambda item: -item[0]):
        one, other = functions[pair.a], functions[pair.b]
        spans = taken.setdefault((one.file, other.file), [])
        if not any(overlap(left, one.unit.span) and overlap(right, other.unit.span) for left, right in spans):
            spans.append((one.unit.span, other.unit.span))
            kept.append(pair)
    return kept


def families(pairs: Sequence[Pair]) -> dict[int, list[int]]:
    """For each piece, all those that a chain of pairs links it to. Relatives share one list."""
    family_of: dict[int, list[int]] = {}
    for a, b, _ in pairs:
        smaller, larger = sorted((family_of.setdefault(a, [a]), family_of.setdefault(b, [b])), key=len)
        if smaller is not larger:
            larger += smaller
            family_of |= dict.fromkeys(smaller, larger)
    return family_of


def overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end
