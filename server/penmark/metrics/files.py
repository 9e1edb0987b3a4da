"""Puts the parts of a file together: its units in their places, its module body and its totals."""

from collections.abc import Iterator
from itertools import chain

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
    earlier: list[_Placed] = previous.parts.get(source.language, []) if previous and previous.parts else []
    stretches = list(Measurer(parsed).stretches(each.stretch for each in earlier))
    placed = list(_placed(stretches, earlier))
    functions = list(chain.from_iterable(each.units["function"] for each in placed))
    classes = list(chain.from_iterable(each.units["class"] for each in placed))
    steps = [
        (each.line - 1 + row, word, paths, load) for each in placed for row, word, paths, load in each.stretch.steps
    ]
    metrics = _file_metrics(source, stretches, len(classes))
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
    parts = {source.language: placed}
    return FileMetrics(source.language.name, metrics, functions, classes, module, unparsed, source.cells, parts)


class _Placed:
    """A stretch, with its units where they stand."""

    def __init__(self, stretch: Part, start: int, line: int) -> None:
        self.stretch, self.start, self.line = stretch, start, line
        self.units: dict[str, list[Unit]] = {"function": [], "class": []}
        self._add(stretch, "", start, line)

    def _add(self, outer: Part, prefix: str, start: int, line: int) -> None:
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
            if part.inner:
                self._add(part, f"{unit.name}.", first, first_line)


def _placed(stretches: list[Part], earlier: list[_Placed]) -> Iterator[_Placed]:
    unmoved, start, line = {(id(each.stretch), each.start, each.line): each for each in earlier}, 0, 1
    for stretch in stretches:
        yield unmoved.get((id(stretch), start, line)) or _Placed(stretch, start, line)
        start, line = start + stretch.size, line + stretch.whole.counts.line_ends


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
