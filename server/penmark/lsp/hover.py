"""The hover on a definition's name, and the code lenses above functions."""

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from penmark.lsp.buffer import Buffer
from penmark.lsp.open_file import OpenFile
from penmark.lsp.provenance import authorship_lines
from penmark.lsp.session import Session
from penmark.metrics import Unit, rank
from penmark.report.hover import branches, headline, lens_title

_MARKUP = re.compile(r"\\(.)|\]\([^)\s]*\)|\*\*|[`\[]")


async def hover(session: Session, file: OpenFile, buffer: Buffer, params: lsp.HoverParams) -> lsp.Hover | None:
    offset, definitions = file.offset(buffer, params.position), file.draft().document.measured.units[1:]
    unit = next((unit for unit in definitions if unit.name_start <= offset < unit.name_end), None)
    if unit is None:
        return None
    _, place = file.locate(unit.name_span)
    text = "\n\n".join("  \n".join(lines) for lines in _paragraphs(session, file, unit, place.start.line + 1) if lines)
    return lsp.Hover(_content(session, text), place) if text else None


def _paragraphs(session: Session, file: OpenFile, unit: Unit, line: int) -> Iterator[list[str]]:
    wanted, is_function = session.preferences.hover, unit.kind == "function"
    if wanted.metrics:
        yield [headline(unit, file.study.knowledge.standing if file.study else None, file.draft().earlier)]
    if wanted.authorship and is_function:
        yield authorship_lines(session, file, unit.span)
    if wanted.metrics and is_function:
        yield branches(unit, line)


def _content(session: Session, markdown: str) -> lsp.MarkupContent:
    formats = session.client.can("text_document.hover.content_format")
    if formats and lsp.MarkupKind.Markdown not in formats:
        return lsp.MarkupContent(lsp.MarkupKind.PlainText, _MARKUP.sub(lambda found: found[1] or "", markdown))
    return lsp.MarkupContent(lsp.MarkupKind.Markdown, markdown)


async def code_lenses(
    session: Session, file: OpenFile, buffer: Buffer, _params: lsp.CodeLensParams
) -> list[lsp.CodeLens]:
    wanted, lenses = session.preferences.code_lens, []
    if not wanted.enabled or file.is_left_alone:
        return []
    draft = file.draft()
    for function in draft.document.measured.functions:
        if str(rank("complexity", function.metrics["complexity"])) >= wanted.minimum_rank:
            holder, place = file.locate(function.name_span)
            if holder is buffer:
                lenses.append(lsp.CodeLens(place, lsp.Command(lens_title(function, draft.earlier), "")))
    return lenses
