"""One version of a file, parsed and measured."""

from dataclasses import dataclass

from penmark.metrics import FileMetrics, Unit, measure
from penmark.syntax.parsing import Parsed, parse
from penmark.syntax.source import Source


@dataclass(frozen=True, eq=False)
class Document:
    source: Source
    parsed: Parsed
    measured: FileMetrics

    @classmethod
    def of(cls, source: Source, previous: "Document | None" = None) -> "Document":
        """With another version of the file, only what differs from it is worked out."""
        if previous:
            source.inherit_lines(previous.source)
        parsed = parse(source, previous.parsed if previous else None)
        return cls(source, parsed, measure(parsed, previous.measured if previous else None))

    def text_of(self, unit: Unit) -> bytes:
        return self.source.data[unit.start : unit.end]
