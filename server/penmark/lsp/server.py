"""Puts the language server together."""

import sys
from collections.abc import Awaitable, Callable
from functools import partial, wraps
from importlib.metadata import version
from typing import Any, NoReturn

import msgspec
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from penmark.errors import PenmarkError
from penmark.history.repository import leave
from penmark.lsp import actions, provenance
from penmark.lsp.buffer import Buffer
from penmark.lsp.client import Client
from penmark.lsp.commands import Commands
from penmark.lsp.diagnostics import Diagnostics
from penmark.lsp.hover import code_lenses, hover
from penmark.lsp.memory import settle
from penmark.lsp.open_file import OpenFile
from penmark.lsp.preferences import preferences_from
from penmark.lsp.protocol import AUTHORSHIP, COPIES, WHO, Protocol
from penmark.lsp.session import Session
from penmark.lsp.sync import NOTEBOOKS, Sync

_Answer = Callable[[Session, OpenFile, Buffer, Any], Awaitable[object]]
_SECTION = "penmark"


def serve() -> NoReturn:
    """Runs until the editor is done or gone. The exit status is 0 only if it asked for the shutdown."""
    server = create_server()
    settle()
    server.start_io()
    sys.stderr.flush()
    # A thread may still be waiting for git, and nothing that it could bring is wanted now.
    leave(0 if server.protocol._shutdown else 1)


def create_server() -> LanguageServer:
    server = LanguageServer("Penmark", version("penmark"), notebook_document_sync=NOTEBOOKS, protocol_cls=Protocol)
    diagnostics = Diagnostics(Client(server))
    session = diagnostics.session

    def on(method: str, handler: Callable[..., Any], options: object = None) -> None:
        server.feature(method, options)(partial(handler))  # pygls marks its handlers, which a method forbids

    def initialize(params: lsp.InitializeParams) -> None:
        _prefer(session, params.initialization_options)
        # pygls offers whatever is registered, and an editor that is offered both ways shows everything twice.
        if session.client.pulls_diagnostics:
            on(lsp.TEXT_DOCUMENT_DIAGNOSTIC, diagnostics.pull, lsp.DiagnosticOptions(False, False, identifier=_SECTION))

    def initialized(_params: object) -> None:
        session.reload()
        session.client.start(session.follow_settings())
        session.client.start(_ask_for_preferences(session))

    def reconfigure(params: lsp.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and _SECTION in params.settings:
            _adopt(session, params.settings[_SECTION])
        else:
            session.client.start(_ask_for_preferences(session))

    on(lsp.INITIALIZE, initialize)
    on(lsp.INITIALIZED, initialized)
    on(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION, reconfigure)
    on(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, lambda _params: session.reload())
    for method, handler in Sync(session, diagnostics).handlers.items():
        on(method, handler)
    on(lsp.TEXT_DOCUMENT_HOVER, _about_a_file(session, hover))
    on(lsp.TEXT_DOCUMENT_CODE_LENS, _about_a_file(session, code_lenses))
    on(
        lsp.TEXT_DOCUMENT_CODE_ACTION,
        _about_a_file(session, actions.code_actions),
        lsp.CodeActionOptions(actions.KINDS),
    )
    on(WHO, _about_a_file(session, provenance.who))
    on(AUTHORSHIP, _about_a_file(session, provenance.overlay))
    on(COPIES, _about_a_file(session, provenance.copies))
    for name, command in Commands(session).handlers.items():
        server.command(name)(_with_plain_errors(command))
    return server


def _about_a_file(session: Session, answer: _Answer) -> Callable[[Any], Awaitable[object]]:
    async def handle(params: Any) -> object:
        held = session.buffers.get(params.text_document.uri)
        try:
            return await answer(session, *held, params) if held else None
        except PenmarkError:
            return None  # the file's diagnostics say why

    return handle


def _with_plain_errors(command: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(command)
    async def run(*arguments: Any) -> Any:
        try:
            return await command(*arguments)
        except (PenmarkError, OSError) as error:
            raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None

    return run


async def _ask_for_preferences(session: Session) -> None:
    if session.client.can("workspace.configuration"):
        asked = lsp.ConfigurationParams([lsp.ConfigurationItem(section=_SECTION)])
        sections = await session.client.server.workspace_configuration_async(asked)
        if sections and sections[0]:
            _adopt(session, sections[0])


def _adopt(session: Session, section: object) -> None:
    before = session.preferences
    _prefer(session, section)
    if session.preferences.base_branch != before.base_branch:
        session.reload()
    elif session.preferences != before:
        session.show_anew()


def _prefer(session: Session, section: object) -> None:
    try:
        session.preferences = preferences_from(section)
    except msgspec.ValidationError as error:
        session.client.notice(f"The editor's settings for Penmark are not used: {error}", lsp.MessageType.Error)
