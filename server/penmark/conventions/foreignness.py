"""Scores how unlike a repository a function reads, and sets the repository's own threshold for saying so."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from penmark.conventions import background
from penmark.conventions.vocabulary import (
    Buckets,
    Counts,
    Vector,
    Wording,
    belonging,
    buckets_of,
    counts_of,
    familiarity,
    totals_of,
)
from penmark.metrics import Unit
from penmark.syntax.source import Source, Span

LEAST_BYTES = 60_000  # in less code, every new function has many new words
FALSE_ALARMS = 0.007
_LINES = range(7, 400)  # a shorter function says too little
_NEARBY_BYTES = 12_000
_FEW_WORDS = 10  # to search for each of these is quicker than to make a set of all that are nearby
_ONLY_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
_PRIOR_FUNCTIONS = 150  # how many of its own the other projects' functions count for
_MOST_HELD_OUT = 0.2
_SETTLED = 0.8  # the share of old lines at which a function is part of how the repository reads


class Vocabulary(Struct, frozen=True, eq=False, weakref=True):
    counts: np.ndarray
    totals: list[int]
    # The sorted keys of the counted lines: those from before the recent commits, and the rest.
    old_lines: np.ndarray
    recent_lines: np.ndarray
    threshold: float = 0
    tried_on: int = 0  # how many recent functions set the threshold


class Reading(NamedTuple):
    """What can be said of a function without the code around it."""

    familiarity: Vector
    words: list[bytes]
    word_counts: Counts
    word_codes: NDArray[np.uint8]

    def features(self, nearby: bytes) -> Vector:
        if len(self.words) > _FEW_WORDS:
            is_nearby = np.fromiter(map(set(nearby.split()).__contains__, self.words), bool)
        else:
            is_nearby = np.array([b" %s " % word in nearby for word in self.words], bool)
        context = belonging(self.word_counts, self.word_codes, is_nearby)
        return np.concatenate([self.familiarity, context, [np.log(len(nearby) + 200)]], dtype=np.float32)


class Recent(NamedTuple):
    """A file's share in the recent commits."""

    source: Source
    text: bytes
    functions: Sequence[Span]


def judged(source: Source, functions: Iterable[Unit]) -> Iterator[tuple[Unit, Span]]:
    """The named functions that are long enough and lie in no other such, each with the span of its lines."""
    reached = 0
    for unit in functions:
        if unit.line > reached and unit.end_line - unit.line + 1 in _LINES and not unit.name.endswith(">"):
            reached = unit.end_line
            yield (
                unit,
                Span(
                    source.line_starts[unit.line - 1], source.line_starts[reached - 1] + len(source.lines[reached - 1])
                ),
            )


def around(data: bytes, function: Span) -> bytes:
    """The words near a function, with spaces between. New code that belongs shares its new words with its file."""
    before = data[max(function.start - _NEARBY_BYTES, 0) : function.start]
    return (b" %s %s " % (before, data[function.end : function.end + _NEARBY_BYTES])).translate(_ONLY_WORDS)


def line_keys(path: str, lines: Iterable[bytes]) -> Buckets:
    seed = crc32(path.encode(errors="replace"))
    return np.array([crc32(line, seed) for line in lines], np.uint32)


def read(text: bytes, counts: Counts, totals: list[int], codes: NDArray[np.uint8], fitted: bytes = b"") -> Reading:
    """`fitted` is as much of the text as the counts hold. It is taken out, so that no code vouches for itself."""
    wording = Wording.of(text)
    here = counts[wording.buckets]
    if fitted:
        own = np.sort(buckets_of(fitted))
        here = np.maximum(here - (own.searchsorted(wording.buckets, "right") - own.searchsorted(wording.buckets)), 0)
    features = familiarity(wording.buckets, here, totals, codes[wording.buckets])
    return Reading(
        features, wording.words, here[wording.buckets.searchsorted(wording.word_buckets)], codes[wording.word_buckets]
    )


def reading_of(vocabulary: Vocabulary, path: str, language: str, text: bytes) -> Reading | None:
    """None for a function that has long been in the repository."""
    lines = text.split(b"\n")
    keys = line_keys(path, lines)
    is_old, is_recent = (
        known.searchsorted(keys, "right") > known.searchsorted(keys)
        for known in (vocabulary.old_lines, vocabulary.recent_lines)
    )
    if is_old.mean() >= _SETTLED:
        return None
    fitted = b"\n".join(compress(lines, (is_old | is_recent).tolist()))
    return read(text, vocabulary.counts, vocabulary.totals, background.array("codes", language), fitted)


def score(features: NDArray[np.float32], layers: Mapping[str, NDArray[Any]] | None = None) -> NDArray[np.float32]:
    """The log odds that a function came from another project: a network of one hidden layer."""
    weights = background.array if layers is None else layers.__getitem__
    odds: NDArray[np.float32] = np.maximum(features @ weights("hidden") + weights("bias"), 0) @ weights("output")
    return odds


def fit_vocabulary(
    counts: Counts, size: int, old_lines: Buckets, recent_lines: Buckets, recent: Sequence[Recent]
) -> Vocabulary:
    """`size` is the bytes of code in the counts. Recent functions are scored as if their commits were yet to come."""
    scores = []
    for fold in _folds(recent, _MOST_HELD_OUT * size):
        earlier = np.maximum(counts - counts_of([b"\n".join(file.text for file in fold)]), 0)
        totals = totals_of(earlier)
        for source, _, functions in fold:
            codes = background.array("codes", source.language.name)
            for span in functions:
                reading = read(source.data[slice(*span)], earlier, totals, codes)
                scores.append(float(score(reading.features(around(source.data, span)))))
    return Vocabulary(
        counts, totals_of(counts), np.sort(old_lines), np.sort(recent_lines), _threshold(scores), len(scores)
    )


def _folds(recent: Sequence[Recent], most_bytes: float) -> list[list[Recent]]:
    folds: list[list[Recent]] = []
    room = 0.0
    for file in recent:
        if len(file.text) > room:
            folds.append([])
            room = most_bytes
        folds[-1].append(file)
        room -= len(file.text)
    return folds


def _threshold(scores: list[float]) -> float:
    """Passed by few of the team's functions. A rare event needs many trials, so other teams' make up the number."""
    prior = background.array("own_scores")
    weights = np.concatenate([np.ones(len(scores)), np.full(len(prior), _PRIOR_FUNCTIONS / len(prior))])
    return float(np.quantile(np.concatenate([scores, prior]), 1 - FALSE_ALARMS, weights=weights, method="inverted_cdf"))
