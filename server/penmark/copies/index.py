"""An inverted index of fingerprints. It says which pieces of code are worth comparing, in near-linear time."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from penmark.copies.tokens import Positions, Shapes
from penmark.features.ngrams import Hashes, ngrams

Weights = NDArray[np.float64]
Whole = TypeVar("Whole", bound=np.integer)

RUN = 8  # tokens to a fingerprint
_KEPT = np.uint32(2**32 // 2)  # runs are sampled by their hash, so a copy keeps the same ones
_FEW_OWNERS = 12  # all the owners of a fingerprint are paired if it has no more than these
_CHEAP_VOTES = 1_000_000
_MOST_OWNERS_ASKED = 1000


class Index:
    """Each fingerprint beside each piece of code that has it, in the order of the fingerprints.

    What two pieces share is a part of the lighter one's fingerprints, by weight. The rarer weigh more.
    """

    def __init__(self, pieces: Sequence[bytes]) -> None:
        """Each piece is given as its `fingerprints`."""
        postings = np.frombuffer(b"".join(pieces), np.uint32).astype(np.uint64)
        postings <<= 32
        postings |= np.repeat(np.arange(len(pieces), dtype=np.uint32), [len(piece) // 4 for piece in pieces])
        postings.sort()
        self._prints, self._owners = (postings >> 32).astype(np.uint32), postings.astype(np.uint32)
        firsts = np.flatnonzero(np.diff(self._prints, prepend=_KEPT))
        self._counts = np.diff(firsts, append=len(postings))  # of each distinct fingerprint's owners
        self._totals = np.bincount(self._owners, np.repeat(_weights(self._counts), self._counts), len(pieces))

    def like(self, shapes: Shapes, least: float, most: int) -> list[int]:
        """The pieces that share most with some code."""
        asked = np.frombuffer(fingerprints(shapes), np.uint32)
        first = self._prints.searchsorted(asked)
        counts = self._prints.searchsorted(asked, "right") - first
        weights, counts = _weights(counts), np.where(counts > _MOST_OWNERS_ASKED, 0, counts)
        votes = np.bincount(self._owners[ranges(first, counts)], np.repeat(weights, counts))
        owners = np.flatnonzero(votes)
        owners = owners[votes[owners] >= least * np.minimum(self._totals[owners], weights.sum())]
        closeness = votes[owners] / (self._totals[owners] + weights.sum())
        return list(map(int, owners[np.argsort(-closeness, kind="stable")[:most]]))

    def pairs(self, groups: Sequence[int], least: float, partners: int) -> list[tuple[int, int]]:
        """Each piece with its likeliest partners from other groups."""
        a, b, votes = self._votes(np.asarray(groups))
        likely = votes >= least * np.minimum(self._totals[a], self._totals[b])
        a, b = a[likely], b[likely]
        if len(a) > partners:
            ends, closeness = np.concatenate([a, b]), votes[likely] / (self._totals[a] + self._totals[b])
            order = np.lexsort((-np.tile(closeness, 2), ends))
            places = np.arange(len(ends)) - ends[order].searchsorted(ends[order])
            best = distinct(order[places < partners] % len(a))
            a, b = a[best], b[best]
        return list(zip(a.tolist(), b.tolist(), strict=True))

    def _votes(self, groups: Positions) -> tuple[Positions, Positions, NDArray[Any]]:
        """The more owners a fingerprint has, the fewer of the next ones each is paired with, so the cost is linear.

        Each is paired with one at least, so that even a thousand copies of one file are linked.
        """
        postings, popularity = np.arange(len(self._owners)), np.repeat(self._counts, self._counts)
        few = max(_FEW_OWNERS, _CHEAP_VOTES // (len(postings) + 1))
        followers = np.repeat(self._counts.cumsum(), self._counts) - postings - 1
        reach = np.minimum(followers, np.maximum(few * few // popularity, 1))
        a, b = np.repeat(self._owners, reach), self._owners[ranges(postings + 1, reach)]
        apart = groups[a] != groups[b]
        pairs, which = np.unique(a[apart].astype(np.intp) * len(groups) + b[apart], return_inverse=True)
        return (
            pairs // len(groups),
            pairs % len(groups),
            np.bincount(which, np.repeat(_weights(popularity), reach)[apart]),
        )


def fingerprints(shapes: Shapes) -> bytes:
    """Distinct, and four bytes each."""
    runs = runs_of(shapes, RUN)
    return distinct(runs[runs < _KEPT]).tobytes()


def _weights(owners: Positions) -> Weights:
    return np.power(np.maximum(owners - 1, 1), -0.5, dtype=np.float64)


def ranges(starts: Positions, sizes: Positions) -> Positions:
    """The numbers of several ranges, one after another."""
    numbers: Positions = np.repeat(starts - sizes.cumsum() + sizes, sizes)
    return numbers + np.arange(len(numbers))


def runs_of(symbols: Shapes | Hashes, size: int) -> Hashes:
    """The hash of each run of tokens, in order."""
    return ngrams(symbols.astype(np.uint32), [size])


def distinct(values: NDArray[Whole]) -> NDArray[Whole]:
    """As `np.unique`, which hashes before it sorts and is many times slower."""
    ordered = np.sort(values)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
