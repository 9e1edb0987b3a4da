"""Learns in a process of its own, so that a server stays quick and small. What it learns reaches that by the cache.

`python -m penmark.workspace.learner FOLDER COMMIT LESSON...` prints one JSON event to a line, and ends with its input.
"""

import os
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from penmark.history.repository import leave
from penmark.workspace.knowledge import lesson
from penmark.workspace.project import Listener
from penmark.workspace.projects import Projects


class Event(Struct, omit_defaults=True):
    learned: str = ""  # the lesson that is done
    task: str = ""
    done: int = 0
    total: int = 0


def command(folder: Path, head: str, lessons: Iterable[str]) -> list[str]:
    # Neither flag lets Python import from the current folder, which may be the repository.
    return [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", __spec__.name, str(folder), head, *lessons]


class _Printer(Listener):
    def progress(self, task: str, done: int, total: int) -> None:
        _print(Event(task=task, done=done, total=total))


def _print(event: Event) -> None:
    os.write(sys.stdout.fileno(), msgspec.json.encode(event) + b"\n")


def _leave_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    leave(1)


def _main(folder: str, head: str, *lessons: str) -> None:
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    project = Projects(_Printer()).around(Path(folder))
    for name in lessons:
        lesson(project, name, head)
        _print(Event(learned=name))


if __name__ == "__main__":
    _main(*sys.argv[1:])
