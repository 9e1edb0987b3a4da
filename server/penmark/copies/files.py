"""Scores files, or whole submissions, by how much of one is found in the other."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from penmark.copies.alignment import blend
from penmark.copies.code import Code
from penmark.copies.index import Index, Weights, distinct, fingerprints, ranges, runs_of
from penmark.copies.tokens import NAME, STRING
from penmark.features.ngrams import Hashes

_NONE = np.empty(0, np.uint8)
_PARTNERS = 10
_CHEAP_PAIRS = 15_000  # among few files, each can afford more partners
_CANDIDATE_SHARE = 0.15  # of the least score: fingerprints are longer than most of the runs that are scored
_SMALLER_SIDE = 0.85
_DOUBT = 60  # the shared weight at which differences count double
_LEAST_VARIETY = 15
_FULL_VARIETY = 60  # with less, even the same text scores below 1
_SHORTEST_MESSAGE = 10  # bytes; a shorter string is a separator, or an answer that the task dictates
_LONGEST_MESSAGE = 40
_VERBATIM_RUN = 16
_CROWD = (4, 30)  # half of the bodies are a crowd, within these bounds
_BOILERPLATE_WEIGHT = 0.02


class Pair(NamedTuple):
    """Two pieces of code, by their numbers."""

    a: int
    b: int
    score: float


class _Profile(NamedTuple):
    runs: Hashes  # distinct and sorted
    weights: Weights
    shares: Weights  # the weights with boilerplate discounted, as parts of the whole
    variety: int


def is_long_enough(code: Code) -> bool:
    return code.variety >= _LEAST_VARIETY


def similar_files(bodies: Sequence[Sequence[Code]], groups: Sequence[int], least: float) -> list[Pair]:
    """Pairs of bodies from different groups, the most alike first. A body is one file, or those of a submission."""
    telling = [[code for code in body if is_long_enough(code)] for body in bodies]
    return score_files(telling, candidate_files(telling, groups, least), least)


def candidate_files(bodies: Sequence[Sequence[Code]], groups: Sequence[int], least: float) -> list[tuple[int, int]]:
    index = Index([fingerprints(np.concatenate([_NONE, *(c.tokens.shapes for c in body)])) for body in bodies])
    return index.pairs(groups, least * _CANDIDATE_SHARE, max(_PARTNERS, _CHEAP_PAIRS // (len(bodies) or 1)))


def score_files(bodies: Sequence[Sequence[Code]], candidates: Sequence[tuple[int, int]], least: float) -> list[Pair]:
    if not candidates:
        return []
    discount = _boilerplate_discount(bodies)
    profile = cache(lambda number: _profile(bodies[number], discount))
    pairs = (Pair(a, b, _score(profile(a), profile(b))) for a, b in candidates)
    return sorted((pair for pair in pairs if pair.score >= least), key=lambda pair: -pair.score)


def _boilerplate_discount(bodies: Sequence[Sequence[Code]]) -> Callable[[Code], Weights]:
    """Gives a factor for each token of a file. Boilerplate is what many have word for word.

    Code that many have under different names is not discounted: that is how a copy looks after it has gone round.
    """
    runs = {code: runs_of(code.tokens.words, _VERBATIM_RUN) for body in bodies for code in body}
    held = [distinct(np.concatenate([runs[code] for code in body])) for body in bodies if body]
    known, owners = np.unique(np.concatenate(held), return_counts=True)
    crowd = np.clip(len(held) / 2, *_CROWD)
    # A zero keeps the list from being empty.
    common = np.append(np.uint32(0), known[owners > 2])
    factors = np.append(1, np.maximum((crowd - owners[owners > 2]) / (crowd - 2), _BOILERPLATE_WEIGHT))

    def discount(code: Code) -> Weights:
        places = common.searchsorted(runs[code])
        starts = np.flatnonzero(common.take(places, mode="clip") == runs[code])
        by_token, covered = np.ones(len(code.tokens.words)), ranges(starts, np.full(len(starts), _VERBATIM_RUN))
        np.minimum.at(by_token, covered, np.repeat(factors[places[starts]], _VERBATIM_RUN))
        return by_token

    return discount


def _profile(body: Sequence[Code], discount: Callable[[Code], Weights]) -> _Profile:
    """Short runs of shapes outlast rewriting; long ones, which keep their literals, are seldom shared by chance."""
    runs, weights = [], []
    for code in body:
        words, shapes, starts = code.tokens
        plain = code.weights()
        by_token = np.stack([plain, plain * discount(code)], dtype=np.float32)
        for symbols, size in ((shapes, 3), (shapes, 5), (np.where(shapes == NAME, shapes, words), 8)):
            runs.append(runs_of(symbols, size))
            weights.append(by_token[:, size // 2 : size // 2 + len(runs[-1])])
        # A message outlasts any change of the logic around it, and the longer it is, the more it is one person's.
        sizes = np.minimum(np.diff(starts), _LONGEST_MESSAGE)
        messages = np.flatnonzero((shapes[:-1] == STRING) & (sizes >= _SHORTEST_MESSAGE))
        runs.append(words[messages])
        weights.append(by_token[:, messages] * sizes[messages])
    joined = np.concatenate(runs)
    order = joined.argsort()
    ordered = joined[order]
    firsts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    plain, discounted = np.maximum.reduceat(np.hstack(weights).take(order, axis=1), firsts, axis=1)
    return _Profile(ordered[firsts], plain, discounted / discounted.sum(), sum(code.variety for code in body))


def _score(a: _Profile, b: _Profile) -> float:
    """The less code two bodies share, the more their differences count, so small look-alikes score low."""
    if len(a.runs) > len(b.runs):
        a, b = b, a
    places = b.runs.searchsorted(a.runs)
    shared = b.runs.take(places, mode="clip") == a.runs
    places = places[shared]
    share = min(blend(float(a.shares[shared].sum()), float(b.shares[places].sum()), _SMALLER_SIDE), 1)
    evidence = float(max(a.weights[shared].sum(), b.weights[places].sum()))
    score = share / (share + (1 - share) * (1 + _DOUBT / evidence)) if evidence else 0
    return round(score * min(a.variety, b.variety, _FULL_VARIETY) / _FULL_VARIETY, 4)
