"""Measures a file in parts that do not depend on where they stand, so that an edit costs only the parts it touches."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec import Struct
from tree_sitter import Node

from penmark.errors import PenmarkError
from penmark.metrics.counts import Tally, count, total
from penmark.metrics.formulas import body_metrics, common_metrics, summary_metrics
from penmark.metrics.results import Metrics
from penmark.syntax.parsing import Parsed
from penmark.syntax.reading import Decision, Definition, Reading
from penmark.syntax.recursion import call_to_itself
from penmark.syntax.roles import roles_of
from penmark.syntax.signatures import count_parameters

MAX_DEFINITION_DEPTH = 100
_STATEMENTS_TO_A_STRETCH = 16


class Inner(Struct, gc=False):
    """A definition within a part. Offsets and rows count from the start of that part."""

    name: str
    start: int
    name_start: int
    name_end: int
    row: int
    part: "Part"


class Part(Struct, gc=False):
    """A function, a class, or a stretch of a file's top level."""

    key: Hashable  # covers all that it was measured from; None where that cannot be said
    kind: str
    size: int
    own: Tally
    whole: Tally  # with the definitions in it
    inner: list[Inner]
    steps: tuple[tuple[int, str, int, int], ...]
    depth: int
    complexities: list[int]  # of the functions in it, and of itself if it is one
    cognitive: int  # with the definitions in it
    growth: int  # what one more level of nesting would add to that
    rows: tuple[int, int] = (0, 0)  # of its name and its end
    metrics: Metrics = {}


class Measurer:
    def __init__(self, parsed: Parsed) -> None:
        self._source, self._unparsed, self._root = parsed.source, parsed.unparsed, parsed.tree.root_node
        self._roles = roles_of(parsed.source.language)
        self._known: dict[Hashable, Part] = {}

    def stretches(self, earlier: Iterable[Part]) -> Iterator[Part]:
        """With those of an earlier version, which are reused whole or for the definitions in them."""
        cuts = [(self._key(start, end, len(nodes)), start, end, nodes) for start, end, nodes in self._cuts()]
        wanted, pending, row = {key for key, *_ in cuts} - {None}, list(earlier), 0
        for part in pending:
            self._known[part.key] = part
            if part.key not in wanted:
                pending += [inner.part for inner in part.inner]
        self._known.pop(None, None)
        for key, start, end, nodes in cuts:
            part = self._known.get(key) or self._stretch(key, nodes, (start, end), row)
            row += part.whole.counts.line_ends
            yield part

    def _cuts(self) -> Iterator[tuple[int, int, list[Node]]]:
        """The top level, in runs of whole lines. Where they are cut depends on the code there and changes no result."""
        data, start = self._source.data, 0
        nodes: list[Node] = []
        for node in self._root.children:
            first, last = node.byte_range
            if nodes and (last - first) % _STATEMENTS_TO_A_STRETCH == 0 and data[first - 1] == 10:
                yield start, first, nodes
                start, nodes = first, []
            nodes.append(node)
        yield start, len(data), nodes

    def _stretch(self, key: Hashable, nodes: list[Node], span: tuple[int, int], row: int) -> Part:
        reading = Reading(self._source, self._root, [node for node in nodes if node.is_named])
        return self._part(key, "module", reading, span, row, row, self._inner(reading, 0, False))

    def _key(self, start: int, end: int, facts: Hashable) -> Hashable:
        """How broken code is read depends on what is around it, so it is never reused."""
        if self._unparsed and any(first <= end and start <= last for first, last in self._unparsed):
            return None
        return self._source.data[start:end], facts

    def _inner(self, reading: Reading, level: int, in_class: bool) -> list[Part]:
        if not reading.definitions:
            return []
        if level >= MAX_DEFINITION_DEPTH:
            limit = f"the {MAX_DEFINITION_DEPTH} levels that Penmark reads"
            raise PenmarkError(f"{self._source.path} nests functions and classes deeper than {limit}")
        reading.definitions.sort(key=lambda definition: definition.node.start_byte)
        return [self._definition(definition, level + 1, in_class) for definition in reading.definitions]

    def _definition(self, definition: Definition, level: int, in_class: bool) -> Part:
        node, kind, name = definition.node, definition.kind, definition.name
        data, (start, end) = self._source.data, node.byte_range
        key = self._key(start, end, (node.kind_id, node.descendant_count, name.text, in_class, level))
        if known := self._known.get(key):
            return known
        row = node.start_point[0]
        name_row = row + data.count(b"\n", start, name.span[0])
        reading = Reading(self._source, node, node.named_children)
        parameters = count_parameters(node, data, self._roles) if kind == "function" else 0
        if kind == "function" and (call := call_to_itself(self._source, definition, parameters, in_class)):
            reading.decisions.append(Decision(call.start_byte, call.start_point[0], "recursion", 0, 1))
        inner = self._inner(reading, level, kind == "class")
        part = self._part(key, kind, reading, (start, end), row, name_row, inner)
        part.rows = name_row - row, part.whole.counts.line_ends
        part.metrics = self._metrics(part, parameters)
        return part

    def _part(
        self,
        key: Hashable,
        kind: str,
        reading: Reading,
        span: tuple[int, int],
        row: int,
        name_row: int,
        parts: list[Part],
    ) -> Part:
        start, end = span
        own = count(self._source, start, end, reading, kind == "module" and end == len(self._source.data))
        decisions = reading.decisions
        cognitive, growth = sum([each.cognitive for each in decisions]), sum([each.grows for each in decisions])
        complexities = [1 + own.counts.paths] if kind == "function" else []
        surcharge = self._surcharge(reading, growth) if kind == "function" and parts else None
        inner = []
        for definition, part in zip(reading.definitions, parts, strict=True):
            name, nesting = definition.name, definition.nesting
            first, first_row = definition.node.start_byte, definition.node.start_point[0]
            inner.append(
                Inner(name.text, first - start, name.span[0] - start, name.span[1] - start, first_row - row, part)
            )
            load = part.cognitive if surcharge is None else part.cognitive + part.growth * (nesting + surcharge)
            if surcharge is not None and load:
                decisions.append(Decision(first, first_row + part.rows[0], f"inner {part.kind}", 0, load))
            cognitive, growth = cognitive + load, growth + part.growth
            complexities += part.complexities
        steps = tuple([(each.row - name_row, each.word, each.paths, each.cognitive) for each in sorted(decisions)])
        whole = total([own, *[part.whole for part in parts]]) if parts else own
        return Part(key, kind, end - start, own, whole, inner, steps, reading.depth, complexities, cognitive, growth)

    def _surcharge(self, reading: Reading, structures: int) -> int | None:
        """The nesting that a function adds to those in it, or None if their load is not its own: Sonar's rules."""
        if self._roles.wrappers == "declarative" and not structures:
            return None
        only_returns_it = len(reading.definitions) == 1 and reading.statements - len(reading.docstrings) <= 3
        return int(not (self._roles.wrappers == "decorators" and only_returns_it and not reading.decisions))

    def _metrics(self, part: Part, parameters: int) -> Metrics:
        paths = part.whole.counts.paths
        metrics = body_metrics(part.own.counts, sum([step[3] for step in part.steps]), part.depth)
        metrics["length"] = part.rows[1] - part.rows[0] + 1
        if part.kind == "function":
            metrics["parameters"] = parameters
        else:
            metrics |= summary_metrics(part.complexities, part.cognitive, paths)
        return metrics | common_metrics(part.whole, len(part.complexities) + paths, self._roles.features, True)
