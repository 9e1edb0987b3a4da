"""Learns a repository's conventions from a commit's files, reading again only those that changed."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from msgspec import Struct

from penmark.conventions.foreignness import LEAST_BYTES, Recent, fit_vocabulary
from penmark.conventions.notes import Note
from penmark.conventions.profile import Conventions, fit_style
from penmark.conventions.vocabulary import Counts, counts_of
from penmark.errors import PenmarkError
from penmark.history.recent import before_recent
from penmark.history.trees import blob_ids, renames
from penmark.store import digest
from penmark.workspace.conventions_sample import sample
from penmark.workspace.project import Project
from penmark.workspace.sweep import without_collection

_TASK = "Learning conventions"
_MOST_RECENT_FUNCTIONS = 200
_MOST_RECENT_LINES = 25_000


class _File(Struct, frozen=True, array_like=True, gc=False):
    blob: str
    earlier_blob: str | None  # before the recent commits
    note: Note


class _Memory(Struct, frozen=True):
    """What the last run read."""

    files: dict[str, _File] = {}
    counts: dict[str, np.ndarray] = {}


def learn_conventions(project: Project, revision: str = "HEAD") -> Conventions:
    head = project.commit(revision)
    if head is None:
        return Conventions()
    earlier = before_recent(project.require_repository(), head)
    key = digest(head, earlier, project.settings.exclude, str(project.home).encode(errors="replace"))
    # A check against a base has an entry of its own, so that it does not evict the editor's.
    name = "conventions" if revision == "HEAD" or head == project.commit() else "conventions-at-base"
    with without_collection():
        return project.store.remember(name, key, Conventions, lambda: _learn(project, head, earlier))


def _learn(project: Project, head: str, earlier: str | None) -> Conventions:
    project.progress(_TASK)
    last = project.store.load("conventions-memory", "", _Memory) or _Memory()
    memory = _Memory(_files(project, head, earlier, last.files), {})
    styles = {}
    for language in sorted({file.note.language for file in memory.files.values()}):
        files, vocabulary = _in_language(memory.files, language), None
        if (size := sum(file.note.size for file in files.values())) >= LEAST_BYTES:
            counts = memory.counts[language] = _counts(
                project, files, _in_language(last.files, language), last.counts.get(language)
            )
            old = np.frombuffer(b"".join(file.note.old_keys for file in files.values()), np.uint32)
            recent = np.frombuffer(b"".join(file.note.recent_keys for file in files.values()), np.uint32)
            vocabulary = fit_vocabulary(counts, size, old, recent, _recent(project, files))
        styles[language] = fit_style(language, {path: file.note.tallies for path, file in files.items()}, vocabulary)
    project.store.save("conventions-memory", "", memory)
    return Conventions(styles)


def _files(project: Project, head: str, earlier: str | None, known: dict[str, _File]) -> dict[str, _File]:
    blobs = sample(project, project.committed_blobs(head))
    earlier_blobs = _blobs_under_new_names(project, earlier, head) if earlier else {}
    files = {
        path: known[path]
        for path, blob in blobs.items()
        if path in known and (known[path].blob, known[path].earlier_blob) == (blob, earlier_blobs.get(path))
    }
    unread = {path: blob for path, blob in blobs.items() if path not in files}
    project.listener.foresee(len(unread))
    changed = {path: old for path, blob in unread.items() if (old := earlier_blobs.get(path, blob)) != blob}
    before = {source.path: source for source in project.committed_sources(changed)}
    for done, source in enumerate(project.committed_sources(unread), 1):
        path = source.path
        with suppress(PenmarkError):  # too deep to parse, which `check` reports
            note = Note.of(source, before.get(path, source if path in earlier_blobs else None))
            files[path] = _File(blobs[path], earlier_blobs.get(path), note)
        if done % 100 == 0:
            project.progress(_TASK, done, len(unread))
    return {path: files[path] for path in blobs if path in files}


def _blobs_under_new_names(project: Project, earlier: str, head: str) -> dict[str, str]:
    repository = project.require_repository()
    blobs = blob_ids(repository, earlier)
    # A partial clone lacks the old files to compare, and then a moved file passes for a new one.
    with suppress(PenmarkError):
        blobs |= {new: blobs[old] for new, old in renames(repository, earlier, head).items() if old in blobs}
    return blobs


def _in_language(files: dict[str, _File], language: str) -> dict[str, _File]:
    return {path: file for path, file in files.items() if file.note.language == language}


def _counts(project: Project, files: dict[str, _File], last: dict[str, _File], last_counts: Counts | None) -> Counts:
    def texts(these: dict[str, _File], unless_in: dict[str, _File]) -> Iterator[bytes]:
        blobs = {path: f.blob for path, f in these.items() if path not in unless_in or unless_in[path].blob != f.blob}
        return (source.data for source in project.committed_sources(blobs))

    if last_counts is not None:
        gone, kept = list(texts(last, files)), sum(p in files and files[p].blob == f.blob for p, f in last.items())
        if len(gone) + kept == len(last):  # else git has since dropped what was counted
            return last_counts - counts_of(gone) + counts_of(texts(files, last))
    return counts_of(texts(files, {}))


def _recent(project: Project, files: dict[str, _File]) -> list[Recent]:
    blobs = {}
    functions = lines = 0
    for path, file in files.items():
        if file.note.new_functions and functions < _MOST_RECENT_FUNCTIONS and lines < _MOST_RECENT_LINES:
            blobs[path] = file.blob
            functions += len(file.note.new_functions)
            lines += len(file.note.recent_lines)
    return [files[source.path].note.recent_part(source) for source in project.committed_sources(blobs)]
