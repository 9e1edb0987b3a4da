"""Keeps a syntax error from costing more than its line.

The parser's own recovery often loses the functions after an open bracket. So the few lines that may be at fault are
finished or left out, one at a time, and a change is kept if the text then parses better.
"""

import re
from itertools import islice
from typing import NamedTuple

from tree_sitter import Node, Parser, QueryCursor, Tree

from penmark.syntax.blanking import blank
from penmark.syntax.edits import changed_stretch, edited
from penmark.syntax.grammars import compiled_query, grammar_of
from penmark.syntax.languages import Language
from penmark.syntax.repairs import Repair, is_near, repairs, spreads
from penmark.syntax.roles import roles_of
from penmark.syntax.source import Span

_CONFLICT_MARK = re.compile(rb"^(?:(?:<{7}|>{7}|\|{7}) .*|={7})$", re.MULTILINE)
_MOST_ERRORS = 200  # a text with more is hardly in this language
_MOST_TRIALS = 24
_MARGIN = 5000  # bytes
_TRIAL_BYTES = 1_500_000  # each trial may parse the whole text again, so a large file gets fewer


class Draft(NamedTuple):
    text: bytes
    tree: Tree
    insertions: tuple[Span, ...] = ()  # in the order made, each in the offsets of its time
    rows: tuple[int, ...] = ()  # those that were at fault


def errors_in(root: Node) -> list[Node]:
    """The outermost nodes that the parser skipped or made up, in order."""
    found, pending = [], [root] if root.has_error else []
    while pending:
        node = pending.pop()
        broken = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += reversed(broken)
        if not broken:
            found.append(node)
    return found


def mended(language: Language, draft: Draft) -> Draft:
    parser, trials = Parser(grammar_of(language)), min(_MOST_TRIALS, 2 + _TRIAL_BYTES // (len(draft.text) + 1))
    draft = _without_conflict_marks(parser, draft)
    while trials > 0 and 0 < len(errors := errors_in(draft.tree.root_node)) <= _MOST_ERRORS:
        best, least, near = draft, _damage(errors), _surroundings(draft, errors)
        for repair in islice(repairs(language, draft.text, errors, near), trials):
            trials -= 1
            trial = _tried(parser, draft, repair)
            left = errors_in(trial.tree.root_node)
            if not left:
                return trial
            if _damage(left) < least and _functions(language, trial, near) >= _functions(language, draft, near) - 1:
                best, least = trial, _damage(left)
                if not any(is_near(error, repair.row) or spreads(error) for error in left):
                    break
        if best is draft:
            break
        draft = best
    return draft


def in_place(draft: Draft) -> Tree:
    """The tree with the offsets of the text as it was: what was inserted takes no room."""
    text, tree = draft.text, draft.tree
    for start, end in reversed(draft.insertions):
        shorter = text[:start] + text[end:]
        text, tree = shorter, edited(tree, text, shorter, [(start, end, start)])
    return tree


def _without_conflict_marks(parser: Parser, draft: Draft) -> Draft:
    if not draft.tree.root_node.has_error or b"<<<<<<< " not in draft.text:
        return draft
    text = _CONFLICT_MARK.sub(lambda mark: blank(mark[0]), draft.text)
    rows = [row for row, line in enumerate(draft.text.split(b"\n")) if _CONFLICT_MARK.match(line)]
    trial = Draft(text, parser.parse(text), rows=tuple(rows))
    return trial if _damage(errors_in(trial.tree.root_node)) < _damage(errors_in(draft.tree.root_node)) else draft


def _surroundings(draft: Draft, errors: list[Node]) -> Span:
    """The top-level code that holds the errors, with a margin on each side, since their cause may lie there."""
    root, text = draft.tree.root_node, draft.text
    first = root.first_child_for_byte(max(errors[0].start_byte - _MARGIN, 0))
    last = root.first_child_for_byte(errors[-1].end_byte + _MARGIN)
    start = text.rfind(b"\n", 0, first.start_byte) + 1 if first and not root.is_error else 0
    end = text.find(b"\n", last.end_byte) + 1 if last else 0
    # A brace too many closes its block early, and the error shows only at that block's true end.
    is_closed_early = text.count(b"}", start, end or None) > text.count(b"{", start, end or None)
    return Span(0 if is_closed_early else start, end or len(text))


def _damage(errors: list[Node]) -> int:
    return sum(2 + error.end_point[0] - error.start_point[0] for error in errors)


def _functions(language: Language, draft: Draft, within: Span) -> int:
    kinds = [name for name, role in roles_of(language).nodes.items() if role.kind == "function"]
    query = compiled_query(language, "".join(f"({kind}) @function" for kind in kinds))
    cursor = QueryCursor(query)
    cursor.set_byte_range(*within)
    return len(cursor.matches(draft.tree.root_node))


def _tried(parser: Parser, draft: Draft, repair: Repair) -> Draft:
    row, start, end, addition, was_valid = repair
    text = draft.text[:start] + blank(draft.text[start:end]) + addition + draft.text[end:]
    insertions = (*draft.insertions, Span(end, end + len(addition))) if addition else draft.insertions
    rows = draft.rows if was_valid else (*draft.rows, row)
    tree = edited(draft.tree, draft.text, text, [changed_stretch(draft.text, text)])
    return Draft(text, parser.parse(text, tree), insertions, rows)
