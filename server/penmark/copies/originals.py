"""The committed functions, kept so that new code can be looked up among them in about a millisecond."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple
from weakref import proxy

import numpy as np
from msgspec import Struct

from penmark.copies.alignment import Alignment, align
from penmark.copies.code import Code
from penmark.copies.functions import CANDIDATE_SHARE, is_telling, telling_functions
from penmark.copies.index import Index, fingerprints
from penmark.copies.tokens import Tokens, tokenise

_REMEMBERED = 2048


class Original(Struct, frozen=True, array_like=True, gc=False):
    name: str
    line: int
    end_line: int
    header: bytes  # the line that holds its name, by which it is found again after the file has changed
    words: bytes
    shapes: bytes
    fingerprints: bytes

    @property
    def tokens(self) -> Tokens:
        return Tokens(np.frombuffer(self.words, np.uint32), np.frombuffer(self.shapes, np.uint8), np.empty(0, np.intp))

    def lines_in(self, lines: Sequence[bytes]) -> range | None:
        """Where it stands in another version of its file, counted from 1; None if it is gone."""
        if self.line <= len(lines) and lines[self.line - 1].strip() == self.header:
            return range(self.line, self.end_line + 1)
        places = [number for number, line in enumerate(lines, 1) if line.strip() == self.header]
        line = min(places, key=lambda place: abs(place - self.line), default=None)
        return None if line is None else range(line, line + self.end_line - self.line + 1)


class Match(NamedTuple):
    path: str
    original: Original
    alignment: Alignment  # of the code asked about with the original
    score: float


def originals_in(code: Code) -> list[Original]:
    lines = code.source.lines
    return [
        Original(
            unit.name,
            unit.line,
            unit.end_line,
            lines[unit.line - 1].strip(),
            words.tobytes(),
            shapes.tobytes(),
            fingerprints(shapes),
        )
        for _, unit, (words, shapes, _) in telling_functions([code])
    ]


class Originals:
    def __init__(self, by_path: dict[str, list[Original]]) -> None:
        self.by_path = by_path
        self._all = [(path, original) for path, originals in by_path.items() for original in originals]
        self._index = Index([original.fingerprints for _, original in self._all])
        # Between two keystrokes nearly every function is the same text. A cycle would keep each old index alive.
        self.matches = lru_cache(_REMEMBERED)(partial(Originals._matches, proxy(self)))

    def _matches(self, text: bytes, language: str, most: int) -> list[Match]:
        """The originals most like a function, best first."""
        return sorted(self.resembling(tokenise(text, language), most), key=lambda match: -match.score)

    def resembling(self, tokens: Tokens, most: int) -> Iterator[Match]:
        if is_telling(tokens):
            for number in self._index.like(tokens.shapes, CANDIDATE_SHARE, most):
                path, original = self._all[number]
                alignment = align(tokens, original.tokens)
                yield Match(path, original, alignment, alignment.score(tokens, original.tokens))
