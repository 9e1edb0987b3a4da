"""What the user can do about a finding: fix it, waive it, or change the convention's standing."""

from collections.abc import Iterator, Sequence

from lsprotocol import types as lsp

from penmark.analysis.findings import Edit, Finding
from penmark.analysis.waivers import waiving
from penmark.lsp.buffer import Buffer
from penmark.lsp.commands import PIN, SWITCH_OFF
from penmark.lsp.diagnostics import diagnostic_of, findings_of
from penmark.lsp.open_file import OpenFile
from penmark.lsp.session import Session
from penmark.metrics import Unit
from penmark.settings.drift import Name
from penmark.syntax.source import Span

FIX_ALL = "source.fixAll.penmark"
_QUICK_FIX = "quickfix"
KINDS = [_QUICK_FIX, FIX_ALL]


async def code_actions(
    session: Session, file: OpenFile, buffer: Buffer, params: lsp.CodeActionParams
) -> list[lsp.CodeAction]:
    only = params.context.only or [_QUICK_FIX]
    wanted = [kind for kind in KINDS if any((kind + ".").startswith(asked + ".") for asked in only)]
    # An editor asks by itself after every keystroke, to know whether to show its light bulb.
    at_once = params.context.trigger_kind != lsp.CodeActionTriggerKind.Automatic or FIX_ALL in wanted
    findings, chosen = findings_of(file, session.preferences, at_once), file.span(buffer, params.range)
    actions = list(_fix_all(session, file, findings)) if FIX_ALL in wanted else []
    if _QUICK_FIX in wanted:
        touched = [finding for finding in findings if any(_meet(chosen, s) for s in (finding.span, *finding.repeats))]
        offered = [action for finding in touched for action in _actions_for(session, file, finding)]
        # The fixes of all the findings come first, and each way out is offered once.
        unique = {(action.title, repr(action.edit), repr(action.command)): action for action in offered}
        actions += sorted(unique.values(), key=lambda action: action.is_preferred is None)
    return actions


def _actions_for(session: Session, file: OpenFile, finding: Finding) -> Iterator[lsp.CodeAction]:
    diagnostics = [diagnostic_of(file, finding)[1]]
    if fix := finding.fix:
        title = fix.title[:1].upper() + fix.title[1:]
        yield lsp.CodeAction(title, _QUICK_FIX, diagnostics, fix.safe, edit=_workspace_edit(session, file, fix.edits))
    if not finding.code.startswith("waiver/"):
        waiver = waiving(file.draft().document.source, _unit_of(file, finding), finding.code)
        yield lsp.CodeAction(waiver.title, _QUICK_FIX, diagnostics, edit=_workspace_edit(session, file, waiver.edits))
    if finding.convention and file.on_disk:
        name = Name.read(finding.convention)
        choices = {SWITCH_OFF: f"Switch off {name._replace(option='')} in the settings"}
        if name.option and not finding.fails:
            choices = {PIN: f"Pin {name}, so that it fails the gate"} | choices
        for command, title in choices.items():
            yield lsp.CodeAction(
                title, _QUICK_FIX, diagnostics, command=lsp.Command(title, command, arguments=[file.uri, str(name)])
            )


def _fix_all(session: Session, file: OpenFile, findings: Sequence[Finding]) -> Iterator[lsp.CodeAction]:
    from penmark.analysis.drift_edits import combined

    edits, _ = combined(finding.fix for finding in findings if finding.fix and finding.fix.safe)
    if edits:
        yield lsp.CodeAction("Apply Penmark's safe fixes", FIX_ALL, edit=_workspace_edit(session, file, edits))


def _unit_of(file: OpenFile, finding: Finding) -> Unit:
    measured = file.draft().document.measured
    if finding.code.startswith("limit/"):
        return next(unit for unit in reversed(measured.units) if unit.name_span == finding.span)
    around = (unit for unit in measured.units[1:] if unit.start <= finding.span.start < unit.end)
    return max(around, key=lambda unit: unit.start, default=measured.module)


def _workspace_edit(session: Session, file: OpenFile, edits: Sequence[Edit]) -> lsp.WorkspaceEdit:
    by_buffer: dict[Buffer, list[lsp.TextEdit]] = {}
    for edit in edits:
        buffer, place = file.locate(edit.span)
        by_buffer.setdefault(buffer, []).append(lsp.TextEdit(place, edit.text))
    if not session.client.can("workspace.workspace_edit.document_changes"):
        return lsp.WorkspaceEdit(changes={buffer.uri: changes for buffer, changes in by_buffer.items()})
    # With the version, an editor refuses the edit if the text has moved on.
    return lsp.WorkspaceEdit(
        document_changes=[
            lsp.TextDocumentEdit(lsp.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version), changes)
            for buffer, changes in by_buffer.items()
        ]
    )


def _meet(one: Span, other: Span) -> bool:
    return one.start <= other.end and other.start <= one.end
