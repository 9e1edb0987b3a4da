"""What the server knows of one project, kept up with its repository in the background."""

import asyncio
import subprocess
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec

from penmark.errors import PenmarkError
from penmark.history.people import Person
from penmark.history.reading import git_user
from penmark.history.repository import Repository
from penmark.lsp.client import Client, Report
from penmark.lsp.watch import Watch
from penmark.workspace import learner
from penmark.workspace.base import Base, base_of_branch
from penmark.workspace.baseline import Baseline
from penmark.workspace.follower import Follower
from penmark.workspace.knowledge import LESSONS, Knowledge
from penmark.workspace.project import Project

_MOST_NEW = 24  # commits or files that are learned in a thread; more would slow the typing for too long


class Study:
    def __init__(self, project: Project, client: Client, on_change: Callable[["Study"], None]) -> None:
        self.project = project
        self.knowledge = Knowledge()
        self.base: Base | None = None
        self.user: Person | None = None
        self.failure: str | None = None
        self.is_learning = True
        self._client = client
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None

    def start(self, project: Project, baseline: Baseline, base_branch: str) -> None:
        """With new settings, too. What is known stays in use until it has been learned again."""
        self.stop()
        self.project, self.is_learning = project, True
        self.knowledge = replace(self.knowledge, baseline=baseline)
        self._task = self._client.start(self._follow(base_branch))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _follow(self, base_branch: str) -> None:
        watch, follower, learned_at = Watch(), Follower(self.project), None
        while True:
            try:
                position = await asyncio.to_thread(self._position, watch, base_branch)
                if position != learned_at:
                    self.project.notices.clear()  # what was lacking may be there now
                self.base = await asyncio.to_thread(self._base, base_branch)
                self._on_change(self)
                if position != learned_at:
                    head = await asyncio.to_thread(self.project.commit)
                    await self._learn(follower, head, _MOST_NEW if learned_at else 0)
                learned_at, self.failure = position, None
            except PenmarkError as error:
                self.failure = f"Penmark could not learn this repository: {error}"
                self._client.notice(self.failure)
            self.is_learning = False
            self._on_change(self)
            await asyncio.to_thread(follower.store.flush)
            await watch.change()

    def _position(self, watch: Watch, base_branch: str) -> tuple[str | None, frozenset[str]]:
        """All that decides what there is to learn."""
        repository: Repository | None = self.project.repository
        if repository is None:
            return None, frozenset()
        watch.add(repository.signs_of_change(base_branch or repository.base_branch() or ""))
        return repository.find_commit("HEAD"), repository.boundary()

    def _base(self, branch: str) -> Base | None:
        """The very same object for as long as it stays where it is, so that no file is compared twice."""
        base = base_of_branch(self.project, branch) if self.project.repository else None
        return (
            self.base if base and self.base and (base.name, base.commit) == (self.base.name, self.base.commit) else base
        )

    async def _learn(self, follower: Follower, head: str | None, most_new: int) -> None:
        """In threads where little is new, and the rest in a child process."""
        if head is None:
            self.knowledge = Knowledge(baseline=self.knowledge.baseline)
            return
        self.is_learning = True
        self._on_change(self)
        lessons = list(LESSONS)
        if await asyncio.to_thread(follower.begin, head, most_new):
            taken = await asyncio.gather(*(self._take_in(follower, name, head) for name in lessons))
            lessons = [name for name, is_taken in zip(lessons, taken, strict=True) if not is_taken]
        if lessons:
            await asyncio.to_thread(follower.hand_over)
            await self._learn_in_child(follower, lessons, head)

    async def _learn_in_child(self, follower: Follower, lessons: list[str], head: str) -> None:
        async with self._client.progress("Penmark is learning") as report:
            child = await asyncio.create_subprocess_exec(
                *learner.command(self.project.home, head, lessons), stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
            try:
                for name in lessons:
                    await _until_learned(child, report)
                    await self._take_in(follower, name, head)
            finally:
                assert child.stdin
                child.stdin.close()  # on which it ends, and takes its git along
                await child.wait()

    async def _take_in(self, follower: Follower, name: str, head: str) -> bool:
        learned = await asyncio.to_thread(follower.lesson, name, head)
        if learned is None:
            return False
        if "history" in learned:
            self.user = await asyncio.to_thread(git_user, self.project.require_repository(), learned["history"])
        fields: dict[str, Any] = {name: None} | learned  # what failed now must not stay as it was
        self.knowledge = replace(self.knowledge, head=head, **fields)
        self._on_change(self)
        return True


async def _until_learned(child: asyncio.subprocess.Process, report: Report) -> None:
    assert child.stdout
    async for line in child.stdout:
        event = msgspec.json.decode(line, type=learner.Event)
        if event.learned:
            return
        report(event.task, event.done, event.total)
    raise PenmarkError(f"the process that learns ended with status {await child.wait()}; the log says why")
