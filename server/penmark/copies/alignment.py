"""Lines up two pieces of code, in whatever order their parts come, and judges whether one is the other renamed."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from penmark.copies.index import RUN, distinct, ranges, runs_of
from penmark.copies.tokens import NAME, NUMBER, STRING, Positions, Tokens

_TILE_SIZES = (40, 14, 6)


class Tile(NamedTuple):
    """A stretch of tokens that has the same shape on both sides."""

    a: int
    b: int
    size: int


class Alignment(NamedTuple):
    tiles: list[Tile]
    agreement: int  # the tokens in the tiles, less a toll for those that no renaming explains
    renamed: int  # how many names were changed

    def score(self, a: Tokens, b: Tokens) -> float:
        return blend(self.agreement / len(a.words), self.agreement / len(b.words))


def blend(share: float, other_share: float, smaller_side: float = 0.75) -> float:
    """One score from the share of each side that the other holds. Padding a copy lowers it only a little."""
    return smaller_side * max(share, other_share) + (1 - smaller_side) * min(share, other_share)


def variety(tokens: Tokens) -> int:
    """How many different runs code has. A few are written again by chance, and a table repeats the same few."""
    return len(distinct(runs_of(tokens.shapes, RUN)))


def align(a: Tokens, b: Tokens) -> Alignment:
    if len(a.shapes) > len(b.shapes):
        mirrored = align(b, a)
        return mirrored._replace(tiles=sorted(Tile(tile.b, tile.a, tile.size) for tile in mirrored.tiles))
    tiles = _tiles(a.shapes.tobytes(), b.shapes.tobytes())
    left, right = covered(tiles)
    shapes, changed = a.shapes[left], a.words[left] != b.words[right]
    names = shapes == NAME
    renaming = _renaming(a.words[left[names]].tolist(), b.words[right[names]].tolist())
    inconsistent = int(names.sum()) - sum(renaming.values())
    literals = np.count_nonzero(changed & ((shapes == STRING) | (shapes == NUMBER)))
    # Code that calls other methods may do another job in the same way.
    members = np.count_nonzero(changed & names & (a.shapes[left - 1] == ord(".")))
    agreement = max(len(left) - 3 * inconsistent - 2 * int(literals) - int(members), 0)
    return Alignment(tiles, agreement, sum(old != new for old, new in renaming))


def covered(tiles: list[Tile]) -> tuple[Positions, Positions]:
    """The positions of the tiles' tokens on each side."""
    a, b, sizes = np.array(tiles, np.intp).reshape(-1, 3).T
    return ranges(a, sizes), ranges(b, sizes)


def _tiles(a: bytes, b: bytes) -> list[Tile]:
    """Greedy tiling: long stretches are taken first, and no token is used twice."""
    tiles, free = [], bytearray(b)
    gaps = [(0, len(a))]
    for least in _TILE_SIZES:
        pending, gaps, resume = gaps, [], 0
        for start, end in pending:
            here = start
            while (here := _next_found(a, here, end, free, least)) >= 0:
                seed = a[here : here + least]
                # Of several places that fit, the next in order is the likeliest.
                if (there := free.find(seed, resume)) < 0:
                    there = free.find(seed)
                size, room = least, min(end - here, len(free) - there)
                while size < room and a[here + size] == free[there + size]:
                    size += 1
                tiles.append(Tile(here, there, size))
                free[there : there + size] = bytes(size)
                gaps.append((start, here))
                start = here = here + size
                resume = there + size
            gaps.append((start, end))
    return sorted(tiles)


def _next_found(a: bytes, start: int, end: int, free: bytearray, size: int) -> int:
    """Where the first run of some size begins that the other side has too; -1 if none does."""
    step = size // 3 + 1
    for first in range(start, end - size + 1, step):
        # So many runs in a row have this part in common, so one search can rule out all of them.
        if a[first + step - 1 : first + size] in free:
            for here in range(first, min(first + step, end - size + 1)):
                if a[here : here + size] in free:
                    return here
    return -1


def _renaming(old_names: list[int], new_names: list[int]) -> dict[tuple[int, int], int]:
    """The one-to-one change of names that explains most, with how many uses each explains."""
    renaming, old_taken, new_taken = {}, set(), set()
    for (old, new), uses in Counter(zip(old_names, new_names, strict=True)).most_common():
        if old not in old_taken and new not in new_taken:
            renaming[old, new] = uses
            old_taken.add(old)
            new_taken.add(new)
    return renaming
