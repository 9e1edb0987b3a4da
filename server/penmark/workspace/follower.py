"""Learns inside a process that stays. For a small step, starting another would cost more than the learning."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

from penmark.errors import PenmarkError
from penmark.store.held import HeldStore
from penmark.workspace.knowledge import LESSONS, learner_of, lesson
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

    def begin(self, head: str, most_new: float) -> bool:
        """Sets how many commits or files a lesson may read, and says whether the history is within that."""
        self._most_new = most_new
        try:
            with suppress(PenmarkError):  # which the lessons report
                self._project.history(head)
        except _TooMuchError:
            return False
        for name in LESSONS:  # imported here, since threads that import the same library can meet it half made
            learner_of(name)
        return True

    def lesson(self, name: str, head: str) -> dict[str, Any] | None:
        """None if too much is new. Several can be learned at once."""
        try:
            return lesson(self._project, name, head)
        except _TooMuchError:
            return None

    def hand_over(self) -> None:
        """To another process, whose results it then takes from the cache."""
        self.store.flush()
        self.store.forget()
        self._most_new = inf

    def foresee(self, items: int) -> None:
        if items > self._most_new:
            raise _TooMuchError

    def notice(self, text: str) -> None:
        self._project.notices.clear()  # the project that it follows decides what has been said before
        self._notify(text)
