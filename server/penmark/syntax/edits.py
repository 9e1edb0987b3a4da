"""Finds where two versions of a text differ, and tells a tree of it."""

from collections.abc import Callable, Iterable
from itertools import accumulate

from tree_sitter import Tree

_WIDE_BYTES = 2000
_MOST_STRETCHES = 100


def changed_stretch(old: bytes, new: bytes) -> tuple[int, int, int]:
    """Where two texts start to differ, and where they stop in the old and in the new."""
    shorter, view = min(len(old), len(new)), memoryview(old)
    start = _longest(shorter, lambda low, high: new.startswith(view[low:high], low))
    tail = _longest(
        shorter - start, lambda low, high: new.endswith(view[len(old) - high : len(old) - low], 0, len(new) - low)
    )
    return start, len(old) - tail, len(new) - tail


def changed_stretches(old: bytes, new: bytes) -> list[tuple[int, int, int]]:
    """As `changed_stretch`, but for each of some edits that lie far apart, with those before it already made."""
    start, old_end, new_end = whole = changed_stretch(old, new)
    if min(old_end, new_end) - start < _WIDE_BYTES:
        return [whole]
    from rapidfuzz.distance import Levenshtein

    sides = old[start:old_end].splitlines(keepends=True), new[start:new_end].splitlines(keepends=True)
    blocks = [block for block in Levenshtein.opcodes(*sides, score_hint=1) if block.tag != "equal"]
    was, now = (list(accumulate(map(len, lines), initial=start)) for lines in sides)
    places = ((now[b.dest_start], was[b.src_end] - was[b.src_start], now[b.dest_end]) for b in blocks)
    return [whole] if len(blocks) > _MOST_STRETCHES else [(at, at + removed, end) for at, removed, end in places]


def edited(tree: Tree, old: bytes, new: bytes, stretches: Iterable[tuple[int, int, int]]) -> Tree:
    """A copy of the tree of `old`, from which the parser can reuse all that lies outside the stretches.

    They are in order, and as `changed_stretches` gives them.
    """
    tree, point, reached, growth = tree.copy(), (0, 0), 0, 0
    for start, old_end, new_end in stretches:
        first = _advanced(point, new, reached, start)
        point, reached = _advanced(first, new, start, new_end), new_end
        tree.edit(start, old_end, new_end, first, _advanced(first, old, start - growth, old_end - growth), point)
        growth += new_end - old_end
    return tree


def _advanced(point: tuple[int, int], data: bytes, start: int, end: int) -> tuple[int, int]:
    """A row and a column, after a stretch of text."""
    rows = data.count(b"\n", start, end)
    return point[0] + rows, end - data.rfind(b"\n", start, end) - 1 if rows else point[1] + end - start


def _longest(limit: int, agree: Callable[[int, int], bool]) -> int:
    """The length of the common run, by halving: comparing slices is far quicker than stepping through bytes."""
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        if agree(low, middle):
            low = middle
        else:
            high = middle - 1
    return low
