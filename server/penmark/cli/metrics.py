"""`penmark metrics`."""

import gc
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from penmark.cli.options import format_option, open_projects, paths_argument
from penmark.cli.terminal import note, print_json, print_lines, print_plain
from penmark.errors import PenmarkError
from penmark.metrics import METRICS, FileMetrics
from penmark.metrics.catalogue import GROUPS, RANKS, metric_named
from penmark.metrics.results import Metrics
from penmark.report import metrics as report
from penmark.report.metrics import Row, unit_rank
from penmark.report.text import counted
from penmark.workspace.files import File, by_project, find_files
from penmark.workspace.measuring import measure_files
from penmark.workspace.sweep import without_collection

T = TypeVar("T")

_UNIT_COLUMNS = ("complexity", "cognitive", "nesting", "parameters", "length", "maintainability")
_FILE_COLUMNS = ("code_lines", "comment_density", "functions", "mean_complexity", "max_complexity", "maintainability")
_GROUPS = {name.lower(): [metric.name for metric in group] for name, group in GROUPS.items()}
_RANK = click.Choice(RANKS, case_sensitive=False)
_FILES_NAMED_IN_A_NOTE = 3


@click.command("metrics")
@paths_argument
@format_option("csv")
@click.option("--sort", metavar="METRIC", help="One list, worst first by this metric.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the N worst, by complexity or by --sort.")
@click.option("-n", "--min-rank", type=_RANK, default="A", metavar="A-F", help="Only this rank and worse.")
@click.option("-x", "--max-rank", type=_RANK, default="F", metavar="A-F", help="Only this rank and better.")
@click.option("--show", metavar="METRIC,...", help=f"The columns of text and CSV: metrics, or {', '.join(_GROUPS)}.")
@click.option("--files", "per_file", is_flag=True, help="A row for each file, ranked by maintainability.")
@click.option("--handwritten", is_flag=True, help="Leave out vendored, generated and minified files.")
def command(
    paths: tuple[Path, ...],
    output: str,
    sort: str | None,
    top: int | None,
    min_rank: str,
    max_rank: str,
    show: str | None,
    per_file: bool,
    handwritten: bool,
) -> None:
    """Measure each function, class, module body and file."""
    context = click.get_current_context()
    context.with_resource(without_collection())
    context.call_on_close(gc.freeze)  # the process is about to end, so nothing is worth collecting
    if min_rank > max_rank:
        raise PenmarkError(f"no rank is {min_rank} or worse and also {max_rank} or better")
    sort = _sort_key(sort, per_file, top)
    view = _View(sort, top, RANKS[RANKS.index(min_rank) : RANKS.index(max_rank) + 1])
    columns = _columns(show, output, per_file, sort)
    measured, skipped = _measure(paths, handwritten)
    files, rows = (view.files(measured), []) if per_file else (measured, view.rows(measured, output != "text"))
    if output == "json":
        print_json(report.json_document(files, rows, skipped))
    elif output == "csv":
        print_plain(report.csv_text(files if per_file or view == _View() else {}, rows, columns))
    else:
        table = list(report.file_table(files, columns) if per_file else report.unit_table(rows, columns, not sort))
        print_lines([*table, *[""] * bool(table), *report.summary_lines(measured)])


class _View(NamedTuple):
    """Which rows are shown, and in what order."""

    sort: str | None = None
    top: int | None = None
    ranks: str = RANKS

    def files(self, files: dict[str, FileMetrics]) -> dict[str, FileMetrics]:
        ranked = [path for path, file in files.items() if report.file_rank(file) in self.ranks]
        return {path: files[path] for path in self._worst(ranked, lambda path: files[path].metrics)}

    def rows(self, files: dict[str, FileMetrics], everything: bool) -> list[Row]:
        """To a reader, the body of a class or a module is worth a row only if it branches."""
        rows = [
            Row(path, file, unit)
            for path, file in files.items()
            for unit in sorted(file.units, key=lambda unit: unit.start)
            if (everything or unit.kind == "function" or unit.steps) and unit_rank(unit) in self.ranks
        ]
        return self._worst(rows, lambda row: row.unit.metrics)

    def _worst(self, items: list[T], metrics_of: Callable[[T], Metrics]) -> list[T]:
        if (sort := self.sort) is None:
            return items
        sign = -1 if METRICS[sort].higher_is_worse else 1
        having = [item for item in items if sort in metrics_of(item)]
        having.sort(key=lambda item: (sign * metrics_of(item)[sort], -metrics_of(item)["code_lines"]))
        return having[: self.top]


def _measure(paths: Sequence[Path], handwritten: bool) -> tuple[dict[str, FileMetrics], dict[str, str]]:
    """A file that was named must be measured; one that was only found in a folder is skipped with a note."""
    named = {Path(os.path.realpath(path)) for path in paths}
    measured, skipped = {}, {}
    files = find_files(open_projects(), paths)
    for project, group in by_project(filter(File.is_handwritten, files) if handwritten else files).items():
        for path, result in measure_files(project, group).items():
            if isinstance(result, FileMetrics):
                measured[project.shown(path)] = result
            elif project.root / path in named:
                raise result
            else:
                skipped[project.shown(path)] = str(result)
                note(f"{result}; it is skipped.")
    if broken := [
        f"{path}:{report.place(file, file.unparsed[0][0])}" for path, file in measured.items() if file.unparsed
    ]:
        where = ", ".join(broken[:_FILES_NAMED_IN_A_NOTE] + ["…"] * (len(broken) > _FILES_NAMED_IN_A_NOTE))
        note(f"Some code in {counted(len(broken), 'file')} does not parse ({where}); the rest of it is measured.")
    return measured, skipped


def _sort_key(name: str | None, per_file: bool, top: int | None) -> str | None:
    if name is None:
        return ("maintainability" if per_file else "complexity") if top else None
    metric = metric_named(name)
    if per_file and "file" not in metric.levels:
        raise PenmarkError(f"a file has no {metric.wording}; sort by one of {', '.join(_FILE_COLUMNS)}")
    if not per_file and metric.levels == ("file",):
        raise PenmarkError(f"only a file has a {metric.wording}; add --files")
    return metric.name


def _columns(show: str | None, output: str, per_file: bool, sort: str | None) -> list[str]:
    if show:
        names = [name.strip().lower() for name in show.split(",")]
        chosen = [column for name in names for column in _GROUPS.get(name) or [metric_named(name).name]]
    else:
        chosen = list(METRICS if output == "csv" else _FILE_COLUMNS if per_file else _UNIT_COLUMNS)
    return list(dict.fromkeys([*chosen, sort] if sort else chosen))
