"""Where the code in an open file came from: who wrote it, and what it copies.

The analysis is imported late, since it brings numpy and the first diagnostics should not wait for that.
"""

import asyncio
from typing import Any

from lsprotocol import types as lsp

from penmark.lsp.buffer import Buffer
from penmark.lsp.open_file import OpenFile
from penmark.lsp.session import Session
from penmark.lsp.study import Study
from penmark.metrics import Unit
from penmark.report.text import counted, printable
from penmark.syntax.source import Span

_STILL_LEARNING = "Penmark is still learning who writes here."


def authorship_lines(session: Session, file: OpenFile, span: Span) -> list[str]:
    """In Markdown."""
    study, draft = file.study, file.draft()
    if study is None or study.knowledge.authors is None:
        return [_STILL_LEARNING] if study and study.is_learning else []
    from penmark.analysis.authorship import attribute_lines
    from penmark.report.authorship import hover_lines

    facts = attribute_lines(
        draft.document.source, _rows(file, span), study.knowledge.authors, draft.origins, study.user
    )
    return hover_lines(facts, file.link_to, _hides_names(session, study))


async def who(session: Session, file: OpenFile, buffer: Buffer, params: Any) -> str | None:
    """Of a selection; an empty one stands for the function around it."""
    await _blamed(file)
    span = file.span(buffer, params.range)
    if span.start == span.end:
        function = _function_at(file, span.start)
        if function is None:
            return None
        span = function.span
    return "  \n".join(authorship_lines(session, file, span)) or "Penmark has no history of this file's authors."


async def overlay(session: Session, file: OpenFile, buffer: Buffer, _params: Any) -> list[dict[str, object]]:
    """Each outermost function with its recorded author."""
    await _blamed(file)
    draft = file.draft()
    if file.study is None or draft.origins is None:
        return []
    from penmark.analysis.authorship import recorded
    from penmark.report.people import namer

    name, lines = namer(_hides_names(session, file.study)), draft.document.source.lines
    entries: list[dict[str, object]] = []
    reached = 0
    for function in draft.document.measured.functions:
        holder, place = file.locate(Span(function.name_start, max(function.end, function.name_end)))
        if holder is buffer and function.start >= reached:
            reached = function.end
            record = recorded([draft.origins[row] for row in _rows(file, function.span) if lines[row].strip()])
            author = record and printable(name(record.author).name)
            label = f"{author}, {record.lines:,} of {counted(record.of_lines, 'line')}" if record else "not committed"
            entries.append({"range": place, "author": author, "label": label})
    return entries


async def copies(_session: Session, file: OpenFile, buffer: Buffer, params: Any) -> list[lsp.Location]:
    function = _function_at(file, file.offset(buffer, params.position))
    if not (function and file.study and file.study.knowledge.copies):
        return []
    from penmark.analysis.copies import copies_of

    found = copies_of(file.draft().document, function, file.study.knowledge.copies)
    return [file.location_of(copy.path, copy.line) for copy in found]


async def _blamed(file: OpenFile) -> None:
    """A hover does without blame until it comes; someone who asks outright would rather wait."""
    if file.comparing:
        await asyncio.wait([file.comparing])


def _function_at(file: OpenFile, offset: int) -> Unit | None:
    document = file.draft().document
    return document.measured.function_at(document.source.line_of(offset))


def _rows(file: OpenFile, span: Span) -> range:
    source = file.draft().document.source
    return range(source.line_of(span.start) - 1, source.line_of(max(span.start, span.end - 1)))


def _hides_names(session: Session, study: Study) -> bool:
    return session.preferences.hide_names or study.project.settings.authorship.hide_names
