"""Notices that files have changed. Few editors watch inside `.git`, and asking for a handful of dates costs nothing."""

import asyncio
import os
import stat
from collections.abc import Iterable
from pathlib import Path

_PERIOD_SECONDS = 0.2


class Watch:
    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}

    def add(self, paths: Iterable[Path]) -> None:
        """Call it before reading them, so that no change falls between."""
        for path in paths:
            self._stamps.setdefault(path, _stamp(path))

    async def change(self) -> None:
        """Waits for the first change, and then watches nothing until more is added."""
        while not await asyncio.to_thread(self._has_changed):
            await asyncio.sleep(_PERIOD_SECONDS)
        self._stamps = {}

    def _has_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in list(self._stamps.items()))


def _stamp(path: Path) -> object:
    try:
        facts = os.stat(path)  # noqa: PTH116 (several times quicker than Path.stat)
    except OSError:
        return None
    return "folder" if stat.S_ISDIR(facts.st_mode) else (facts.st_mtime_ns, facts.st_size, facts.st_ino)
