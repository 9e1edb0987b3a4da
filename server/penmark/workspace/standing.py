"""Learns how complex a repository's functions are."""

from collections import Counter
from functools import partial

from penmark.analysis.standing import Standing
from penmark.history.trees import read_blobs
from penmark.metrics import FileMetrics
from penmark.workspace.measuring import measure_saved
from penmark.workspace.project import Project

_MOST_FILES = 400  # enough for a percentile


def learn_standing(project: Project, revision: str = "HEAD") -> Standing:
    blobs = project.committed_blobs(revision)
    # Blob ids are as good as random, and a commit changes few of them, so the sample is fair and mostly cached.
    paths = {blobs[path]: path for path in sorted(blobs, key=blobs.__getitem__)[:_MOST_FILES]}
    sample = {path: blob for blob, path in paths.items()}
    counts: Counter[int] = Counter()
    for complexities in project.of_each_file("standing", list[int], sample, partial(_complexities, project)).values():
        counts.update(complexities)
    return Standing(dict(counts))


def _complexities(project: Project, blobs: dict[str, str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for path, saved in zip(blobs, read_blobs(project.require_repository(), blobs.values()), strict=True):
        if len(found) % 50 == 0:
            project.progress("Measuring", len(found), len(blobs))
        measured = measure_saved(path, saved or b"")
        functions = measured.functions if isinstance(measured, FileMetrics) else []
        found[path] = [int(function.metrics["complexity"]) for function in functions]
    return found
