"""Where a file's functions and comments are, in far less time than measuring it takes."""

from msgspec import Struct

from penmark.syntax.parsing import Parsed
from penmark.syntax.reading import Reading
from penmark.syntax.roles import roles_of
from penmark.syntax.source import Span

_DEEPEST = 100  # definitions within definitions; the deeper ones count as part of their holder


class Extent(Struct, frozen=True, gc=False, array_like=True):
    name: str  # qualified with dots
    span: Span
    name_start: int
    line: int  # of the name
    end_line: int
    statements: int  # its own, without those of the definitions in it


class Outline(Struct, frozen=True, gc=False, array_like=True):
    functions: list[Extent]  # in the order of their starts, so the outer before the inner
    is_script: bool  # whether the code outside them does more than declare things


def outline(parsed: Parsed) -> Outline:
    source, root = parsed.source, parsed.tree.root_node
    top = Reading(source, root, root.named_children)
    functions, pending = [], [(definition, "", 1) for definition in top.definitions]
    while pending:
        definition, prefix, depth = pending.pop()
        node, name, name_start = definition.node, prefix + definition.name.text, definition.name.span[0]
        reading = Reading(source, node, node.named_children)
        if depth < _DEEPEST:
            pending += [(inner, f"{name}.", depth + 1) for inner in reading.definitions]
        if definition.kind == "function":
            lines = source.line_of(name_start), source.line_of(node.end_byte - 1)
            functions.append(Extent(name, Span(*node.byte_range), name_start, *lines, reading.statements))
    functions.sort(key=lambda function: (function.span.start, -function.span.end))
    return Outline(functions, bool(top.decisions or not functions))


def comment_around(parsed: Parsed, span: Span) -> Span | None:
    roles, node = roles_of(parsed.source.language).nodes, parsed.tree.root_node.descendant_for_byte_range(*span)
    holders = (node, node.parent) if node else ()  # some grammars give a comment's text a node of its own
    comments = (each for each in holders if each and each.type in roles and roles[each.type].kind == "comment")
    return next((Span(*comment.byte_range) for comment in comments), None)
