"""Finds where each commit's code stands today."""

from collections.abc import Iterable

from penmark.authorship.authors import Landmark
from penmark.history.commits import Commit, History
from penmark.history.trees import read_blobs
from penmark.workspace.project import Project

_SHORTEST_LINE = 16
_LINES_TRIED = 6


def find_landmarks(project: Project, entry: str, history: History, commits: Iterable[Commit]) -> dict[str, Landmark]:
    """For each commit, the first line of its largest hunk that is still there and stands only once in its file.

    `entry` names their place in the cache.
    """
    blobs = project.committed_blobs(history.head) if history.head else {}
    asked = {}
    for commit in commits:
        pairs = ((change.path, hunk.text) for change in commit.changes for hunk in change.hunks)
        path, text = max(pairs, key=lambda pair: len(pair[1]), default=("", b""))
        if path in blobs and path.isprintable():
            asked[f"{commit.sha} {blobs[path]} {path}"] = commit.sha, path, text

    def look_up(unseen: list[str]) -> dict[str, int]:
        paths = {asked[name][1] for name in unseen}
        files = dict(zip(paths, read_blobs(project.require_repository(), map(blobs.__getitem__, paths)), strict=True))
        return {name: _line_of(asked[name][2], files[asked[name][1]] or b"") for name in unseen}

    lines = project.store.remember_each(entry, "", int, asked, look_up)
    return {sha: Landmark(path, lines[name]) for name, (sha, path, _) in asked.items() if lines[name]}


def _line_of(hunk: bytes, file: bytes) -> int:
    """0 where there is none."""
    for line in hunk.split(b"\n", _LINES_TRIED)[:_LINES_TRIED]:
        if len(line.strip()) >= _SHORTEST_LINE and file.count(line) == 1:
            return file.count(b"\n", 0, file.find(line)) + 1
    return 0
