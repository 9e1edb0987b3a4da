"""Asks git who wrote each side of a copy, and which came first."""

import os
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from penmark.analysis.copy_survey import Copied, Provenance, Sides
from penmark.history.blame import Blame, Origin, blame
from penmark.history.log import read_log
from penmark.history.reading import read_history
from penmark.store import digest
from penmark.workspace.copy_search import Found
from penmark.workspace.project import Project


def trace(pairs: Iterable[Copied], found: dict[str, Found]) -> None:
    """Fills in where each side came from, for the pairs that have their sides."""
    detailed = [(pair, pair.sides) for pair in pairs if pair.sides and pair.sides.passages]
    # Git takes a paste within a file for a move, so moves are not followed where both sides share one.
    origins = _blame_all({(path, pair.a != pair.b) for pair, _ in detailed for path in (pair.a, pair.b)}, found)
    for pair, sides in detailed:
        a_lines, b_lines = _matching_lines(sides)
        sides.a_origin = _provenance(found[pair.a].project, origins[pair.a, pair.a != pair.b], a_lines)
        sides.b_origin = _provenance(found[pair.b].project, origins[pair.b, pair.a != pair.b], b_lines)
        sides.first = _first(sides.a_origin, sides.b_origin)


def _matching_lines(sides: Sides) -> tuple[list[int | None], list[int | None]]:
    rows = [row for passage in sides.passages for row in passage.rows if row.likeness != "apart"]
    return [row.a_line for row in rows], [row.b_line for row in rows]


def _blame_all(
    asked: set[tuple[str, bool]], found: dict[str, Found]
) -> dict[tuple[str, bool], list[Origin | None] | None]:
    """For each path, with whether to follow moves, the origins of its lines; None where git cannot tell."""
    origins: dict[tuple[str, bool], list[Origin | None] | None] = dict.fromkeys(asked)
    for project in {found[shown].project for shown, _ in asked}:
        own = [each for each in asked if found[each[0]].project is project and not found[each[0]].source.cells]
        blames = _blames(project, [(found[shown].source.path, follow_moves) for shown, follow_moves in own])
        origins |= {each: blamed.of(found[each[0]].source.lines) for each, blamed in zip(own, blames, strict=False)}
    return origins


def _blames(project: Project, asked: list[tuple[str, bool]]) -> list[Blame]:
    """None at all where there is no commit."""
    repository = project.repository
    if not (repository and repository.find_commit("HEAD")):
        return []
    frame = read_history(repository, horizon=0)  # what blame needs of the history, without reading any commit
    named = {ascii(each): each for each in asked}

    def blame_each(names: list[str]) -> dict[str, Blame]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return dict(zip(names, pool.map(lambda name: blame(repository, frame, *named[name]), names), strict=True))

    key = digest(frame.head, frame.ignored, frame.boundary)
    return list(project.store.remember_each("blames", key, Blame, named, blame_each).values())


def _provenance(
    project: Project, origins: list[Origin | None] | None, lines: Iterable[int | None]
) -> Provenance | Literal["uncommitted"] | None:
    """The commit by which a quarter of the lines stood there. Later edits do not move it, nor do a few older lines."""
    if origins is None:
        return None
    counts = Counter(origins[line - 1] for line in lines if line)
    wanted = counts.total() / 4
    by_sha = {origin.sha: origin for origin in counts if origin}
    commits = read_log(project.require_repository(), list(by_sha))
    for commit in sorted(commits, key=lambda commit: commit.time):
        origin = by_sha[commit.sha]
        wanted -= counts[origin]
        if wanted <= 0:
            return Provenance(commit.sha, commit.author.name, commit.author.email, commit.time, origin.discounted)
    return "uncommitted"


def _first(a: Provenance | str | None, b: Provenance | str | None) -> Literal["a", "b"] | None:
    if a is None or b is None:
        return None
    a_time, b_time = (side.time if isinstance(side, Provenance) else float("inf") for side in (a, b))
    later = a if a_time > b_time else b
    # Lines that a formatter or the cut of a shallow clone is blamed for may be of any age.
    if a_time == b_time or (isinstance(later, Provenance) and later.caveat):
        return None
    return "a" if a_time < b_time else "b"
