"""Puts the parts of a file together: its units in their places, its module body and its totals."""

from collections.abc import Hashable

from penmark.metrics.counts import total
from penmark.metrics.formulas import body_metrics, common_metrics, summary_metrics
from penmark.metrics.parts import Measurer, Part
from penmark.metrics.results import FileMetrics, Metrics, Unit
from penmark.syntax.parsing import Parsed
from penmark.syntax.roles import roles_of
from penmark.syntax.source import Source

MODULE = "<module>"


def measure(parsed: Parsed, previous: FileMetrics | None = None) -> FileMetrics:
    """With the `previous` version of the file, only what changed is measured again; the result is the same."""
    source = parsed.source
    known = previous.parts.get(source.language, {}) if previous and previous.parts else {}
    stretches = list(Measurer(parsed, known).stretches(parsed.tree.root_node))
    placed, start, line = _Placed(), 0, 1
    steps: list[tuple[int, str, int, int]] = []
    for stretch in stretches:
        placed.add(stretch, "", start, line)
        placed.parts[stretch.key] = stretch
        steps += [(line - 1 + row, word, paths, load) for row, word, paths, load in stretch.steps]
        start, line = start + stretch.size, line + stretch.whole.counts.line_ends
    placed.parts.pop(None, None)
    metrics = _file_metrics(source, stretches, len(placed.units["class"]))
    module = Unit(
        MODULE,
        "module",
        0,
        len(source.data),
        0,
        len(source.data[:200].partition(b"\n")[0].decode(errors="ignore").encode()),
        1,
        max(int(metrics["lines"]), 1),
        _module_metrics(source, stretches),
        tuple(steps),
    )
    unparsed = [(source.line_of(first), source.line_of(max(first, last - 1))) for first, last in parsed.unparsed]
    functions, classes = placed.units["function"], placed.units["class"]
    parts = {source.language: placed.parts}
    return FileMetrics(source.language.name, metrics, functions, classes, module, unparsed, source.cells, parts)


class _Placed:
    def __init__(self) -> None:
        self.units: dict[str, list[Unit]] = {"function": [], "class": []}
        self.parts: dict[Hashable, Part] = {}

    def add(self, outer: Part, prefix: str, start: int, line: int) -> None:
        for inner in outer.inner:
            part, first, first_line = inner.part, start + inner.start, line + inner.row
            unit = Unit(
                prefix + inner.name,
                part.kind,  # type: ignore[arg-type]
                first,
                first + part.size,
                start + inner.name_start,
                start + inner.name_end,
                first_line + part.rows[0],
                first_line + part.rows[1],
                part.metrics,
                part.steps,
            )
            self.units[part.kind].append(unit)
            self.parts[part.key] = part
            if part.inner:
                self.add(part, f"{unit.name}.", first, first_line)


def _module_metrics(source: Source, stretches: list[Part]) -> Metrics:
    own = total([stretch.own for stretch in stretches])
    cognitive = sum(step[3] for stretch in stretches for step in stretch.steps)
    return {
        **body_metrics(own.counts, cognitive, max(stretch.depth for stretch in stretches)),
        **common_metrics(own, 1 + own.counts.paths, roles_of(source.language).features, False),
    }


def _file_metrics(source: Source, stretches: list[Part], classes: int) -> Metrics:
    whole = total([stretch.whole for stretch in stretches])
    complexities = [complexity for stretch in stretches for complexity in stretch.complexities]
    paths = whole.counts.paths
    return {
        **common_metrics(whole, len(complexities) + paths, roles_of(source.language).features, False),
        "classes": classes,
        **summary_metrics(complexities, sum(stretch.cognitive for stretch in stretches), paths),
    }
