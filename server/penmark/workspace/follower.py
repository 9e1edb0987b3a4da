"""Learns inside a process that stays. For a small step, starting another would cost more than the learning."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

from penmark.errors import PenmarkError
from penmark.store.held import HeldStore
from penmark.workspace.knowledge import lesson
from penmark.workspace.project import Listener, Project


class _TooMuchError(Exception):
    pass


class Follower(Listener):
    def __init__(self, project: Project) -> None:
        self.store = HeldStore(project.store.folder, project.notify)
        self._notify = project.notify
        self._most_new = inf
        self._project = replace(project, listener=self)
        self._project.store = self.store

    def lesson(self, name: str, head: str, most_new: float = inf) -> dict[str, Any] | None:
        """None if it would have to read more than so many commits or files."""
        self._most_new = most_new
        with suppress(_TooMuchError):
            with suppress(PenmarkError):  # which the lesson reports
                self._project.history(head)  # so that an empty cache is noticed before any heavy import
            return lesson(self._project, name, head)
        return None

    def foresee(self, items: int) -> None:
        if items > self._most_new:
            raise _TooMuchError

    def notice(self, text: str) -> None:
        self._project.notices.clear()  # the project that it follows decides what has been said before
        self._notify(text)
