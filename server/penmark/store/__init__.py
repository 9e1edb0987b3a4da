"""The one owner of the cache. All of it is disposable: a damaged or outdated entry is a miss."""

import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import msgspec

from penmark.store import arrays
from penmark.store.atomic import write_atomically

T = TypeVar("T")

_HEADING_BYTES = 12
_DAY = 86_400
_KEPT_DAYS = 60
_TAG = "CACHEDIR.TAG"  # tells backup programs to pass the folder over, and Penmark that it may remove it
_TAG_TEXT = b"Signature: 8a477f597d28d172789f06886806bc55\n# This is a cache of Penmark's.\n"


def digest(*parts: object) -> str:
    """A key for whatever msgspec can encode."""
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


def cache_folder() -> Path:
    if chosen := os.environ.get("PENMARK_CACHE_DIR"):
        return Path(chosen).absolute()
    from platformdirs import user_cache_path

    return user_cache_path("penmark", appauthor=False)


@dataclass(frozen=True)
class Store:
    """Named entries for one project. Each name holds one value, under a key that covers its inputs.

    Values are what msgspec can encode, and numpy arrays.
    """

    folder: Path
    on_failure: Callable[[str], None]

    def load(self, name: str, key: str, kind: type[T]) -> T | None:
        try:
            with (self.folder / name).open("rb") as entry:
                if entry.readline() != _label(key):
                    return None
                heading = entry.read(_HEADING_BYTES)
                body = entry.read(min(int.from_bytes(heading[4:]), os.fstat(entry.fileno()).st_size))
                if heading != _heading(body):
                    return None
                with_arrays = partial(arrays.decode, entry)
                return msgspec.msgpack.decode(body, type=kind, ext_hook=with_arrays, dec_hook=arrays.accept)
        except (OSError, msgspec.DecodeError):
            return None

    def save(self, name: str, key: str, value: object) -> None:
        following: list[memoryview] = []
        body = msgspec.msgpack.encode(value, enc_hook=partial(arrays.encode, following))
        try:
            # It holds pieces of the user's code, so others on the machine are kept out.
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _tidy(self.folder)
            write_atomically(self.folder / name, _label(key), _heading(body), body, *following)
        except OSError as error:
            self.on_failure(
                f"The cache in {self.folder.parent} cannot be written ({error.strerror}), so runs stay slow."
            )

    def remember(self, name: str, key: str, kind: type[T], compute: Callable[[], T]) -> T:
        value = self.load(name, key, kind)
        if value is None:
            value = compute()
            self.save(name, key, value)
        return value

    def remember_each(
        self,
        name: str,
        key: str,
        kind: type[T],
        items: Collection[str],
        compute: Callable[[list[str]], Mapping[str, T]],
    ) -> dict[str, T]:
        """A value for each item, in order. Only unseen ones are computed, and then all others are forgotten."""
        known = self.load(name, key, dict[str, kind]) or {}  # type: ignore[valid-type]
        unseen = [item for item in items if item not in known]
        computed = compute(unseen) if unseen else {}
        values = {item: known[item] if item in known else computed[item] for item in items}
        if unseen:
            self.save(name, key, values)
        return values

    def clear(self) -> None:
        for entry in self.folder.glob("*"):
            if entry.name != _TAG:
                entry.unlink(missing_ok=True)


@cache
def _tidy(folder: Path) -> None:
    """Once a process: removes what killed runs left, and the caches of projects that nobody has worked on for long."""
    now = time.time()
    with suppress(OSError):  # another process may be tidying too
        for draft in folder.glob(".*.tmp"):
            if now - draft.stat().st_mtime > _DAY:
                draft.unlink()
        write_atomically(folder / _TAG, _TAG_TEXT)
        for tag in folder.parent.glob(f"*/{_TAG}"):
            if now - tag.parent.stat().st_mtime > _KEPT_DAYS * _DAY and tag.read_bytes() == _TAG_TEXT:
                shutil.rmtree(tag.parent)


def _label(key: str) -> bytes:
    return f"{_installation()} {key}\n".encode()


def _heading(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4) + len(body).to_bytes(_HEADING_BYTES - 4)


@cache
def _installation() -> str:
    """Changes with any file of the package, so that no release reads what another one computed."""
    stamps = []
    for folder, subfolders, names in os.walk(Path(__file__).parents[1], followlinks=True):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        stats = ((name, Path(folder, name).stat()) for name in sorted(names))
        stamps += [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
    return digest(stamps)
