"""Comments that excuse a finding, and say why: `# penmark: allow limit/complexity -- one branch for each opcode`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from penmark.analysis.document import Document
from penmark.analysis.findings import Edit, Fix
from penmark.analysis.limits import limit_code
from penmark.metrics import Unit
from penmark.syntax.outline import comment_around
from penmark.syntax.source import Source, Span

_SPACE = rb"(?:[ \t]|\xc2\xa0)"  # on a Mac, a space typed just after `#` is often a no-break one
_MARK = re.compile(rb"penmark%s*:%s*allow\b" % (_SPACE, _SPACE), re.IGNORECASE)
# Editors and chat programs turn two hyphens into a dash.
_TERMS = re.compile(r"(?P<codes>.*?)(?:(?:--+|\s-\s|[\u2013\u2014:])(?P<reason>.*?))?(?:\*/.*)?")
_OPENS_COMMENT = re.compile(rb"(^|%s)(#|//|/?\*)(%s|[#/*!])*$" % (_SPACE, _SPACE))
_PRECEDES_DEFINITION = (b"#", b"//", b"/*", b"*", b"@", b"[", b"template")


class Waiver(NamedTuple):
    span: Span
    codes: tuple[str, ...]
    reason: str
    unit: Unit  # the module stands for the whole file

    def names(self, code: str) -> bool:
        """Without a reason it counts for nothing."""
        return bool(self.reason) and (code in self.codes or code.partition("/")[0] in self.codes)

    def covers(self, span: Span) -> bool:
        return self.unit.start <= span.start < self.unit.end


def waivers_in(document: Document) -> list[Waiver]:
    data = document.source.data
    found = []
    for mark in _marks(data):
        comment = comment_around(document.parsed, Span(*mark.span()))
        if comment is None:
            continue
        line = document.source.line_of(mark.start())
        line_start = document.source.line_starts[line - 1]
        # Prose that only mentions a waiver, and a docstring that shows one, excuse nothing.
        opening = max(comment.start, line_start)
        if data[comment.start] not in b"#/" or not _OPENS_COMMENT.search(data[opening : mark.start()]):
            continue
        end = min(comment.end, line_start + len(document.source.lines[line - 1]))
        terms = _TERMS.fullmatch(data[mark.end() : end].decode())
        assert terms  # every part of it is optional
        codes = tuple(map(_code, re.findall(r"[^\s,]+", terms["codes"].lower())))
        stands_alone = not data[line_start:opening].strip()
        unit = (stands_alone and _unit_below(document, line)) or _unit_around(document, mark.start(), line)
        found.append(Waiver(Span(mark.start(), end), codes, (terms["reason"] or "").strip(), unit))
    return found


def waiving(source: Source, unit: Unit, code: str) -> Fix:
    """Writes a waiver above a unit, up to the reason, which is for the user to give."""
    line = source.line_of(unit.start) if unit.kind != "module" else _first_free_line(source)
    text = source.lines[line - 1].decode()
    indent = text[: len(text) - len(text.lstrip())]
    comment = f"{indent}{source.language.line_comment} penmark: allow {code} -- \n"
    start = source.line_starts[line - 1]
    # The blank line keeps a definition at the top of the file from taking the waiver for its own.
    edit = Edit(Span(start, start), comment + "\n" * (unit.kind == "module"))
    return Fix(f"Waive {code} here, with a reason", (edit,), safe=False)


def _marks(data: bytes) -> Iterator[re.Match[bytes]]:
    # Searching the lowered text for a plain word is many times quicker, and this runs on every keystroke.
    return _MARK.finditer(data) if b"penmark" in data.lower() else iter(())


def _code(word: str) -> str:
    if word in ("limit", "drift", "copy") or ("/" in word and not word.startswith("limit/")):
        return word
    return limit_code(word.removeprefix("limit/"))


def _unit_below(document: Document, line: int) -> Unit | None:
    """The definition that a comment heads, with nothing but comments and decorators between."""
    lines, source = document.source.lines, document.source
    below = line + 1
    while below <= len(lines) and lines[below - 1].lstrip().startswith(_PRECEDES_DEFINITION):
        below += 1
    headed = (unit for unit in document.measured.units[1:] if line < unit.line and source.line_of(unit.start) <= below)
    return min(headed, key=lambda unit: unit.start, default=None)


def _unit_around(document: Document, offset: int, line: int) -> Unit:
    units = document.measured.units[1:]
    if named_here := [unit for unit in units if unit.line == line]:
        return max(named_here, key=lambda unit: unit.end - unit.start)
    around = (unit for unit in units if unit.start <= offset < unit.end)
    return max(around, key=lambda unit: unit.start, default=document.measured.module)


def _first_free_line(source: Source) -> int:
    """A shebang and a coding line work only at the very top."""
    pinned = [number for number, line in enumerate(source.lines[:2], 1) if re.match(rb"#!|#.*coding[:=]", line)]
    return min(max(pinned, default=0) + 1, len(source.lines))
