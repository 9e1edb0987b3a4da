"""Keeps the index of a commit's functions."""

from contextlib import suppress
from functools import partial

from penmark.analysis.copies import CopyIndex
from penmark.copies.code import Code
from penmark.copies.originals import Original, Originals, originals_in
from penmark.errors import PenmarkError
from penmark.syntax.outline import outline
from penmark.syntax.parsing import parse
from penmark.workspace.project import Project


def learn_copies(project: Project, revision: str = "HEAD") -> CopyIndex:
    """Only files whose contents are new are read. Without a commit the index is empty."""
    originals = project.of_each_file(
        "copies", list[Original], project.committed_blobs(revision), partial(_read, project)
    )

    def lines_of(path: str) -> list[bytes]:
        try:
            return project.read(path).lines
        except PenmarkError:
            return []

    return CopyIndex(Originals(originals), project.settings.copies, lines_of)


def _read(project: Project, blobs: dict[str, str]) -> dict[str, list[Original]]:
    """A file that cannot be read has no functions, and is not tried again."""
    found: dict[str, list[Original]] = {path: [] for path in blobs}
    for done, source in enumerate(project.committed_sources(blobs)):
        if done % 50 == 49:
            project.progress("Indexing functions", done, len(blobs))
        with suppress(PenmarkError):
            found[source.path] = originals_in(Code.of(source, outline(parse(source))))
    return found
