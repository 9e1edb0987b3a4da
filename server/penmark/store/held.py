"""A store for a process that stays, and so need not decode what it has read or written before."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from penmark.store import Store

T = TypeVar("T")


@dataclass(frozen=True)
class HeldStore(Store):
    """Nothing is written before `flush`, so that nobody waits for the disk."""

    _held: dict[str, tuple[str, Any]] = field(default_factory=dict)
    _unwritten: dict[str, tuple[str, object]] = field(default_factory=dict)

    def load(self, name: str, key: str, kind: type[T]) -> T | None:
        held_key, value = self._held.get(name, (None, None))
        if held_key != key and (value := super().load(name, key, kind)) is not None:
            self._held[name] = key, value
        return value

    def save(self, name: str, key: str, value: object) -> None:
        self._held[name] = self._unwritten[name] = key, value

    def flush(self) -> None:
        while self._unwritten:
            name, (key, value) = self._unwritten.popitem()
            super().save(name, key, value)

    def forget(self) -> None:
        """For when another process is about to write newer entries."""
        self._held.clear()
        self._unwritten.clear()
