"""What measuring a file gives."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from penmark.syntax.source import Cell, Span

Metrics = dict[str, int | float]


class Increment(NamedTuple):
    """Something on a line that adds to complexity, such as an `if`."""

    line: int
    word: str
    complexity: int
    cognitive: int


class Unit(Struct, frozen=True, gc=False, array_like=True):
    """A function, a class, or the code of a file that is outside both."""

    name: str  # qualified with dots; overloads and callbacks may share one
    kind: Literal["function", "class", "module"]
    # Plain numbers, since each edit makes all of a file's units anew and a `Span` is slow to make.
    start: int
    end: int
    name_start: int
    name_end: int
    line: int  # of the name
    end_line: int
    metrics: Metrics
    # The increments with their lines counted from `line`, so that a unit can move without being measured again.
    steps: tuple[tuple[int, str, int, int], ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def name_span(self) -> Span:
        return Span(self.name_start, self.name_end)

    @property
    def increments(self) -> list[Increment]:
        """In the order of the code. They add up to `cognitive`, and with 1 to `complexity`."""
        return [Increment(self.line + below, *rest) for below, *rest in self.steps]  # type: ignore[arg-type]


class FileMetrics(Struct, frozen=True, gc=False, array_like=True):
    language: str
    metrics: Metrics
    functions: list[Unit]  # in the order of their starts, so the outer before the inner
    classes: list[Unit]
    module: Unit
    unparsed: list[tuple[int, int]]  # the first and last lines of each stretch that has a syntax error
    cells: tuple[Cell, ...] = ()  # of a notebook
    parts: Any = None  # what `measure` can reuse for the next version; not kept in the cache

    @property
    def units(self) -> list[Unit]:
        return [self.module, *self.classes, *self.functions]

    def function_at(self, line: int) -> Unit | None:
        """The innermost function that holds a line."""
        return next((unit for unit in reversed(self.functions) if unit.line <= line <= unit.end_line), None)
