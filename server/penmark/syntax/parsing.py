"""Turns a source into a syntax tree, and says which of it the tree does not account for."""

from dataclasses import dataclass, field

from tree_sitter import Node, Parser, Tree

from penmark.errors import PenmarkError
from penmark.syntax.blanking import readable_text
from penmark.syntax.edits import changed_stretches, edited
from penmark.syntax.grammars import grammar_of
from penmark.syntax.mending import Draft, errors_in, in_place, mended
from penmark.syntax.source import Source, Span, joined

MAX_BYTES = 10_000_000
MAX_DEPTH = 25_000
_SAMPLE_BYTES = 8000
_CONTROLS = bytes([*range(8), *range(14, 27)])
_MARGIN = 1500


@dataclass(frozen=True)
class Parsed:
    """The tree may be of a mended copy of the text, so take a node's text from `source.data`, by its offsets."""

    source: Source
    tree: Tree
    unparsed: tuple[Span, ...]  # in order; empty where a token is missing
    draft: Draft = field(repr=False)  # that copy, whose own tree is the one to query: only it still has its text


def parse(source: Source, previous: Parsed | None = None) -> Parsed:
    """With the `previous` version of the file, which stays valid, only what changed is parsed again."""
    _refuse_unless_code(source)
    text, unparsed = readable_text(source)
    parser = Parser(grammar_of(source.language))
    if previous and previous.source.language == source.language:
        tree = _parse_again(parser, previous.draft, text)
    else:
        tree = parser.parse(text)
    if _too_deep(tree.root_node):
        raise PenmarkError(f"{source.path} nests deeper than the {MAX_DEPTH:,} levels that Penmark reads")
    draft = mended(source.language, Draft(text, tree))
    tree = in_place(draft)
    unparsed += [Span(*error.byte_range) for error in errors_in(tree.root_node)]
    unparsed += [_code_of(source, row) for row in set(draft.rows)]
    return Parsed(source, tree, tuple(sorted(set(unparsed))), draft)


def _refuse_unless_code(source: Source) -> None:
    if len(source.data) > MAX_BYTES:
        raise PenmarkError(f"{source.path} is larger than the {MAX_BYTES // 10**6} MB that Penmark reads")
    sample = source.data[:_SAMPLE_BYTES]
    if len(sample) - len(sample.translate(None, _CONTROLS)) > 2 + len(sample) // 50:
        raise PenmarkError(f"{source.path} holds binary data, not source code")


def _parse_again(parser: Parser, old: Draft, text: bytes) -> Tree:
    """Near an error the parser's choices depend on what it can reuse, so there it is given nothing to reuse."""
    reusable = edited(old.tree, old.text, text, changed_stretches(old.text, text))
    withheld = _around_errors(reusable, len(text), 2 * _MARGIN)  # most errors outlast an edit, and some grow
    while True:
        tree = parser.parse(text, edited(reusable, text, text, [(start, end, end) for start, end in withheld]))
        needed = _around_errors(tree, len(text), _MARGIN)
        if joined([*withheld, *needed]) == withheld:
            return tree
        withheld = joined([*withheld, *_around_errors(tree, len(text), 2 * _MARGIN)])


def _around_errors(tree: Tree, size: int, margin: int) -> list[Span]:
    ranges = (error.byte_range for error in errors_in(tree.root_node))
    return joined(Span(max(start - margin, 0), min(end + margin, size)) for start, end in ranges)


def _too_deep(root: Node) -> bool:
    level, room = [root], MAX_DEPTH
    # A subtree is no deeper than it has nodes, which rules out nearly all of them unseen.
    while room and (level := [child for node in level if node.descendant_count > room for child in node.children]):
        room -= 1
    return not room


def _code_of(source: Source, row: int) -> Span:
    line, start = source.lines[row], source.line_starts[row]
    return Span(start + len(line) - len(line.lstrip()), start + len(line))
