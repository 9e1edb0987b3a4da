"""A body of code under one settings file, with the repository and the cache that go with it."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from penmark.errors import PenmarkError
from penmark.history.commits import History
from penmark.history.reading import Records, read_history
from penmark.history.repository import Repository
from penmark.history.trees import blob_ids, read_blobs
from penmark.settings import Settings
from penmark.store import Store, cache_folder, digest
from penmark.syntax.languages import language_for
from penmark.syntax.screening import why_not_handwritten
from penmark.syntax.source import Source

T = TypeVar("T")

NO_REPOSITORY = (
    "This folder is not in a git repository, so Penmark gives metrics and limits, but no drift or authorship."
)
NO_COMMIT = "This repository has no commit yet, so Penmark gives metrics and limits, but no drift or authorship."


class Listener:
    """Hears what the user should be told. This one keeps silent; each front end has its own."""

    def notice(self, text: str) -> None:
        pass

    def progress(self, task: str, done: int, total: int) -> None:
        pass

    def foresee(self, items: int) -> None:
        """Hears how many commits or files are about to be learned, and may refuse that by raising."""


class _Files(NamedTuple):
    commit: str | None
    handwritten: dict[str, str]
    left_out: dict[str, str]


@dataclass(eq=False)
class Project:
    root: Path  # the top of the repository, if there is one; sources' paths start here
    repository: Repository | None = None
    settings: Settings = field(default_factory=Settings)
    settings_file: Path | None = None
    listener: Listener = field(default_factory=Listener)
    why_no_repository: str = NO_REPOSITORY
    notices: list[str] = field(default_factory=list, init=False)
    _history: History | None = field(default=None, init=False)
    _files: _Files = field(default=_Files(None, {}, {}), init=False)

    @cached_property
    def store(self) -> Store:
        return Store(cache_folder() / digest(os.fsencode(self.root)), self.notify)

    @property
    def home(self) -> Path:
        """The folder that paths in the settings start from."""
        return self.settings_file.parent if self.settings_file else self.root

    def notify(self, notice: str) -> None:
        """Tell the user, once."""
        if notice not in self.notices:
            self.notices.append(notice)
            self.listener.notice(notice)

    def progress(self, task: str, done: int = 0, total: int = 0) -> None:
        self.listener.progress(task, done, total)

    def relative(self, file: Path) -> str:
        """The path that a source has within the project."""
        return file.relative_to(self.root).as_posix()

    def from_home(self, path: str) -> str:
        """A source's path as the settings and the baseline write it."""
        return path.removeprefix(self._home_prefix)

    @cached_property
    def _home_prefix(self) -> str:
        return f"{self.relative(self.home)}/"

    def shown(self, path: str) -> str:
        """A source's path as output gives it: from the current folder."""
        return os.fsencode(Path(os.path.relpath(self.root / path)).as_posix()).decode(errors="replace")

    def excludes(self, path: str) -> bool:
        return self.settings.excludes(self.from_home(path))

    def read_bytes(self, path: str) -> bytes:
        try:
            return (self.root / path).read_bytes()
        except OSError as error:
            raise PenmarkError(f"{self.shown(path)} cannot be read: {error.strerror}") from error

    def read(self, path: str) -> Source:
        return source_of(path, self.read_bytes(path))

    def require_repository(self) -> Repository:
        if self.repository is None:
            raise PenmarkError(f"this needs git's history. {self.why_no_repository}")
        return self.repository

    def commit(self, revision: str = "HEAD") -> str | None:
        """The commit to learn from. Where there is none the user is told; a revision of their own must exist."""
        if revision == self._files.commit:
            return revision
        if revision != "HEAD":
            return self.require_repository().commit(revision)
        head = self.repository.find_commit(revision) if self.repository else None
        if head is None:
            self.notify(NO_COMMIT if self.repository else self.why_no_repository)
        return head

    def history(self, revision: str = "HEAD") -> History:
        """The commits up to a revision; empty where there are none. Only new commits are read from git."""
        head = self.commit(revision)
        if head is None:
            return History()
        boundary = self.require_repository().boundary()
        if self._history is None or (self._history.head, self._history.boundary) != (head, boundary):
            self._history = self._read_history(head)
        for notice in self._history.notices:
            self.notify(notice)
        return self._history

    def _read_history(self, head: str) -> History:
        records = self.store.load("history", "", Records) or Records()
        known = len(records.headers), len(records.patches)

        def progress(done: int, total: int) -> None:
            self.listener.foresee(total - done)
            self.progress("Reading history", done, total)

        history = read_history(self.require_repository(), head, records, self.left_out(head), progress)
        if (len(records.headers), len(records.patches)) != known:
            self.store.save("history", "", records)
        return history

    def left_out(self, revision: str = "HEAD") -> dict[str, str]:
        """The committed source files that nothing is learned from, each with the reason."""
        return self._files_at(revision).left_out

    def committed_blobs(self, revision: str = "HEAD") -> dict[str, str]:
        """The blob of each handwritten source file in a commit, by path."""
        return self._files_at(revision).handwritten

    def _files_at(self, revision: str) -> _Files:
        head, files = self.commit(revision), self._files
        if files.commit != head:
            files = self._files = self._screened(head) if head else _Files(None, {}, {})
        return files

    def _screened(self, head: str) -> _Files:
        blobs = {path: blob for path, blob in blob_ids(self.require_repository(), head).items() if language_for(path)}

        def screened(unseen: dict[str, str]) -> dict[str, str]:
            contents = read_blobs(self.require_repository(), unseen.values())
            return {path: screen(path, saved) or "" for path, saved in zip(unseen, contents, strict=True)}

        reasons = self.of_each_file("screening", str, blobs, screened)
        reasons |= {path: "excluded by the settings" for path in blobs if self.excludes(path)}
        handwritten = {path: blob for path, blob in blobs.items() if not reasons[path]}
        return _Files(head, handwritten, {path: reason for path, reason in reasons.items() if reason})

    def of_each_file(
        self, name: str, kind: type[T], blobs: dict[str, str], compute: Callable[[dict[str, str]], Mapping[str, T]]
    ) -> dict[str, T]:
        """A value for each committed file, by path. Only those are computed that the cache's entry `name` lacks."""
        paths = {f"{blob} {path!a}": path for path, blob in blobs.items()}

        def by_name(unseen: list[str]) -> dict[str, T]:
            self.listener.foresee(len(unseen))
            values = compute({paths[each]: blobs[paths[each]] for each in unseen})
            return {each: values[paths[each]] for each in unseen}

        return dict(zip(blobs, self.store.remember_each(name, "", kind, paths, by_name).values(), strict=True))

    def committed_sources(self, blobs: dict[str, str]) -> Iterator[Source]:
        """The sources of some of `committed_blobs`, less those that cannot be read."""
        contents = read_blobs(self.require_repository(), blobs.values()) if blobs else ()
        for path, saved in zip(blobs, contents, strict=True):
            try:
                if saved is not None:
                    yield source_of(path, saved)
            except PenmarkError:
                continue


def source_of(path: str, saved: bytes) -> Source:
    language = language_for(path)
    if language is None:
        raise PenmarkError(f"{path} is not in a language that Penmark reads")
    return Source.from_bytes(path, language, saved)


def screen(path: str, saved: bytes | None) -> str | None:
    """Why a file as it is saved is not taken for handwritten, if it is not."""
    try:
        return None if saved is None else why_not_handwritten(path, source_of(path, saved).data)
    except PenmarkError as error:
        return str(error).removeprefix(path).lstrip(": ")
