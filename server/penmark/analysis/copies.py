"""Which existing function a new one copies, and where a function's copies are."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from penmark.analysis.document import Document
from penmark.analysis.findings import Finding, Related
from penmark.conventions.scopes import scopes_of
from penmark.copies.alignment import align
from penmark.copies.code import Code
from penmark.copies.functions import LEAST_SCORE, overlap
from penmark.copies.originals import Originals, originals_in
from penmark.copies.tokens import tokenise
from penmark.metrics import Unit
from penmark.settings.copies import Copies
from penmark.syntax.outline import outline

CODE = "copy/function"

_NEW_SHARE = 0.7  # of a function's lines
_PATTERN = 4  # originals; what the repository repeats this often is its way of doing things
_MOST_COPIES = 50


@dataclass(frozen=True)
class CopyIndex:
    originals: Originals
    settings: Copies
    # A file's lines as they are now, so that a function that was moved is not taken for a copy of itself.
    lines_of: Callable[[str], list[bytes]]


class Copy(NamedTuple):
    path: str
    name: str
    line: int
    end_line: int
    score: float


def copy_findings(document: Document, index: CopyIndex, lines: Collection[int] | None = None) -> list[Finding]:
    """A function is new if most of it lies in `lines`; without them, if the index has none of its name in this file."""
    new = _reportable(document, index, lines)
    index = replace(index, lines_of=cache(index.lines_of))
    findings, reached = [], 0
    for unit in new:
        if unit.start < reached:
            continue
        copies = _copies(document, unit, index.originals, index, index.settings.min_score, _PATTERN + 1)
        copies = [copy for copy in copies if not _is_newer(copy, unit, new, document.source.path)]
        if 0 < len(copies) < _PATTERN:
            findings.append(_finding(unit, copies))
            reached = unit.end
    return findings


def _reportable(document: Document, index: CopyIndex, lines: Collection[int] | None) -> list[Unit]:
    settings, path = index.settings, document.source.path
    long = (unit for unit in _new_functions(document, index, lines) if len(_lines(unit)) >= settings.min_lines)
    return [unit for unit in long if settings.everywhere or is_product(path, unit.name)]


def _is_newer(copy: Copy, unit: Unit, new: list[Unit], path: str) -> bool:
    """Of two new functions that are alike, the later is the copy."""
    return copy.path == path and copy.line > unit.line and any(other.line == copy.line for other in new)


def copies_of(document: Document, unit: Unit, index: CopyIndex) -> list[Copy]:
    """The functions like this one, committed or in the same document, the most alike first."""
    source = document.source
    here = Originals({source.path: originals_in(Code.of(source, outline(document.parsed)))})
    found = {
        copy
        for known in (index.originals, here)
        for copy in _copies(document, unit, known, index, LEAST_SCORE, _MOST_COPIES)
    }
    return sorted(found, key=lambda copy: (-copy.score, copy))


def _new_functions(document: Document, index: CopyIndex, lines: Collection[int] | None) -> Iterator[Unit]:
    functions = document.measured.functions
    if lines is None:
        known = {original.name for original in index.originals.by_path.get(document.source.path, ())}
        return (unit for unit in functions if unit.name not in known)
    changed = set(lines)
    named = (unit for unit in functions if unit.line in changed)
    return (unit for unit in named if len(changed.intersection(_lines(unit))) >= _NEW_SHARE * len(_lines(unit)))


def _copies(document: Document, unit: Unit, known: Originals, index: CopyIndex, least: float, most: int) -> list[Copy]:
    source, language = document.source, document.source.language.name
    text, copies = document.text_of(unit), []
    for path, original, _, score in known.matches(text, language, most):
        if score < least:
            break
        if path == source.path:
            namesakes = (other for other in document.measured.functions if other.name == original.name)
            copies += [
                Copy(path, other.name, other.line, other.end_line, now)
                for other in namesakes
                if not overlap(other.span, unit.span)
                and (now := _score(text, document.text_of(other), language)) >= least
            ]
        elif place := original.lines_in(index.lines_of(path)):
            copies.append(Copy(path, original.name, place[0], place[-1], score))
    return list(dict.fromkeys(copies))


def _finding(unit: Unit, copies: list[Copy]) -> Finding:
    best = copies[0]
    likeness = "is the same code as" if best.score == 1 else f"is {min(best.score, 0.99):.0%} the same code as"
    message = f"{unit.name} {likeness} {best.name} ({best.path}:{best.line})."
    related = tuple(Related(copy.path, copy.line, f"{copy.name}, which it repeats") for copy in copies)
    return Finding(CODE, unit.name_span, message, related=related)


@lru_cache(256)
def _score(text: bytes, other_text: bytes, language: str) -> float:
    a, b = tokenise(text, language), tokenise(other_text, language)
    return align(a, b).score(a, b) if len(b.words) else 0


@lru_cache(4096)
def is_product(path: str, function: str = "") -> bool:
    """Rust keeps its tests in a module of the file that they test."""
    return scopes_of(path)[1] == "source" and not function.startswith(("test.", "tests."))


def _lines(unit: Unit) -> range:
    return range(unit.line, unit.end_line + 1)
