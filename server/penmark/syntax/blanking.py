"""Hides from the parser what is valid but beyond its grammar, such as C's macros. Every offset stays as it is."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from penmark.syntax.languages import Language
from penmark.syntax.roles import roles_of
from penmark.syntax.source import Source, Span

_BLANK = bytes(byte if byte == 10 else 32 for byte in range(256))
_END_OF_DEFINITION = re.compile(rb"\n}\n(?<!\\\n}\n)")
_CONDITIONAL = re.compile(
    rb"\n[ \t]*+#[ \t]*+(?:(?P<opens>if(?:n?def)?)|(?P<ends>endif)|el(?:se|if(?:n?def)?))\b"
    rb"(?P<never>[ \t]+(?:0|false)[ \t]*(?=\n|/[/*]))?(?:[^\n/\\]++|\\\n?|/(?![/*])|/\*[^\n]*?\*/(?=[ \t]*[^\s/]))*+"
)
_LOOKBACK = 1000
_BRANCHES = re.compile(rb"\b(?:if|for|foreach|while|case|catch)\b|&&|\|\||\s\?|\)\s*\{[^{]*\}")
_NOT_CODE = re.compile(rb"""//.*|/\*[\s\S]*?\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|\n[ \t]*#(?:\\\n|(?!/\*).)*""")


def readable_text(source: Source) -> tuple[bytes, list[Span]]:
    """The text to parse, and the stretches that had to be left out of it though they hold branches or functions."""
    roles, text = roles_of(source.language), source.data
    dropped: list[Span] = []
    if "preprocessor" in roles.features:
        text, dropped = _without_conditionals(text)
    if roles.parsing.hidden:
        # Piece by piece, so that after an edit all but one are known.
        pieces = _END_OF_DEFINITION.split(text)
        text = b"\n}\n".join([_without_hidden(source.language, piece) for piece in pieces])
    return text, dropped


def blank(text: bytes) -> bytes:
    return text.translate(_BLANK)


@lru_cache(maxsize=2048)
def _without_hidden(language: Language, piece: bytes) -> bytes:
    text = bytearray(b"}\n" + piece + b"\n}")
    for pattern in _hidden_patterns(language):
        for start, end in [found.span("hide") for found in pattern.finditer(text)]:
            text[start:end] = text[start:end].translate(_BLANK)
    return bytes(text[2:-2])


@cache
def _hidden_patterns(language: Language) -> list[re.Pattern[bytes]]:
    parsing = roles_of(language).parsing
    spelt = (re.sub(r"<([A-Z]+)>", lambda term: f"(?:{parsing.terms[term[1]]})", each) for each in parsing.hidden)
    return [re.compile(pattern.encode()) for pattern in spelt]


def _without_conditionals(data: bytes) -> tuple[bytes, list[Span]]:
    """All branches of an `#if` are kept, one after another, unless they are versions of one unfinished thing."""
    text = bytearray(b"\n" + data)
    dropped: list[Span] = []
    groups: list[list[re.Match[bytes]]] = []
    for directive in _CONDITIONAL.finditer(b"\n" + data):
        text[directive.start() : directive.end()] = blank(directive[0])
        if directive["opens"]:
            groups.append([])
        if groups:
            groups[-1].append(directive)
        if groups and directive["ends"]:
            dropped += _choose_branches(text, groups.pop())
    return bytes(text[1:]), dropped


def _choose_branches(text: bytearray, directives: list[re.Match[bytes]]) -> list[Span]:
    dropped, has_first = [], False
    # It matters only where there is a second branch, which few have.
    is_mid_statement = len(directives) > 2 and _is_mid_statement(text, directives[0].start())
    for opening, closing in pairwise(directives):
        branch = slice(opening.end(), closing.start())
        is_rival = has_first and not opening["never"] and (is_mid_statement or _is_unfinished(bytes(text[branch])))
        if is_rival and _BRANCHES.search(_NOT_CODE.sub(b"", text[branch])):
            dropped.append(Span(text.find(b"\n", branch.start), branch.stop - 1))
        if is_rival or opening["never"]:
            text[branch] = text[branch].translate(_BLANK)
        has_first = has_first or not opening["never"]
    return dropped


def _is_mid_statement(text: bytearray, offset: int) -> bool:
    return _NOT_CODE.sub(b"", text[max(offset - _LOOKBACK, 0) : offset]).rstrip()[-1:] not in b";{}],:/("


def _is_unfinished(branch: bytes) -> bool:
    code = _NOT_CODE.sub(b"", branch).strip()
    is_balanced = code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
    return not is_balanced or (code != b"" and code[-1:] not in b";},]")
