"""Draws a project's style map."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import mode
from typing import NamedTuple

from penmark.analysis.style_map import FEWEST_POINTS, StyleMap, draw_map
from penmark.analysis.writings import Writing
from penmark.authorship.authors import Landmark
from penmark.errors import PenmarkError
from penmark.history.commits import Commit
from penmark.workspace.landmarks import find_landmarks
from penmark.workspace.project import Project
from penmark.workspace.writings import FEWEST_LINES, as_one, writings_of

MOST_COLOURS = 7
_FEWEST_OF_AN_AUTHOR = 5


class Styles(NamedTuple):
    language: str
    map: StyleMap
    chosen: int  # how many of the placed points the user asked for; the commits under review follow them
    landmarks: dict[str, Landmark]  # by commit, where its code stands today


def map_styles(
    project: Project, commits: Sequence[list[Writing]], asked: Mapping[str, list[Writing]], reviewed: Sequence[Commit]
) -> Styles:
    known = _in_main_language(commits)
    language = known[0].language
    project.progress("Drawing the style map")
    chosen = list(_chosen(project, asked, language))
    others = [writing for commit in reviewed if (writing := as_one(list(writings_of(commit)), language))]
    counts = Counter(writing.sample.author for writing in known).most_common(MOST_COLOURS)
    style_map = draw_map(known, [*chosen, *others], [person for person, n in counts if n >= _FEWEST_OF_AN_AUTHOR])
    history, shas = project.history(), {point.writing.sample.name for point in (*style_map.points, *style_map.placed)}
    landmarks = find_landmarks(project, "landmarks-on-map", history, (c for c in history.commits if c.sha in shas))
    return Styles(language, style_map, len(chosen), landmarks)


def _in_main_language(commits: Sequence[list[Writing]]) -> list[Writing]:
    """A map of several languages would only tell those apart."""
    languages = [writings[0].language for writings in commits if writings]
    language = mode(languages) if languages else ""
    known = [writing for writings in commits if (writing := as_one(writings, language))]
    if len(known) < FEWEST_POINTS:
        raise PenmarkError(
            f"a map takes {FEWEST_POINTS} commits that each add {FEWEST_LINES} lines or more in one language, "
            f"and this history has {len(known)}"
        )
    return known


def _chosen(project: Project, asked: Mapping[str, list[Writing]], language: str) -> Iterator[Writing]:
    for name, writings in asked.items():
        if writing := as_one(writings, language):
            yield writing
        else:
            project.notify(f"The style map leaves out {name}, which has fewer than {FEWEST_LINES} lines of {language}.")
