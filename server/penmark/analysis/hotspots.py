"""The functions that are both hard to follow and often worked on, where simplifying pays most."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from posixpath import basename
from typing import NamedTuple

from penmark.analysis.copies import is_product
from penmark.history.commits import Commit
from penmark.metrics import FileMetrics, Unit
from penmark.syntax.source import Source

_YEAR_SECONDS = 365 * 24 * 3600
_FEWEST_COMMITS = 100  # a quiet repository looks further back than a year
_SHORTEST_LINE = 12


class Hotspot(NamedTuple):
    path: str
    unit: Unit
    changes: int  # the recent commits of which a line still stands in it

    @property
    def heat(self) -> float:
        return self.unit.metrics["cognitive"] * (1 + self.changes)


def recent(commits: Sequence[Commit]) -> list[Commit]:
    with_code = sorted((commit for commit in commits if commit.changes), key=lambda commit: commit.time)
    in_a_year = sum(commit.time > with_code[-1].time - _YEAR_SECONDS for commit in with_code)
    return with_code[-max(in_a_year, _FEWEST_COMMITS) :]


def hotspots(files: Iterable[tuple[Source, FileMetrics]], commits: Sequence[Commit]) -> list[Hotspot]:
    """The functions, the hottest first. Tests, examples and scripts count only where there is nothing else."""
    writers: dict[str, dict[bytes, str]] = {}
    for commit in commits:
        for change in commit.changes:
            lines = (line.strip() for line in change.text.split(b"\n"))
            writers.setdefault(basename(change.path), {}).update(dict.fromkeys(lines, commit.sha))
    found = [spot for source, file in files for spot in _spots(source, file, writers.get(basename(source.path), {}))]
    product = [spot for spot in found if is_product(spot.path, spot.unit.name)]
    return sorted(product or found, key=lambda spot: (-spot.heat, spot.path, spot.unit.line))


def _spots(source: Source, file: FileMetrics, writers: Mapping[bytes, str]) -> Iterator[Hotspot]:
    """A line that stands only once in its file leads to its commit, without the cost of blame."""
    lines = [line.strip() for line in source.lines]
    telling = {line for line, count in Counter(lines).items() if count == 1 and len(line) >= _SHORTEST_LINE}
    outer: list[Hotspot] = []
    for unit in file.functions:
        own = telling.intersection(lines[unit.line - 1 : unit.end_line])
        spot = Hotspot(source.path, unit, len({writers[line] for line in own if line in writers}))
        outer = [other for other in outer if unit.start < other.unit.end]
        if all(spot.heat > other.heat for other in outer):  # or it would repeat the function around it
            outer.append(spot)
            yield spot
