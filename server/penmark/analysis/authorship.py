"""Who is recorded as the author of some code, and whom it reads like."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from penmark.analysis.document import Document
from penmark.authorship.authors import Authors
from penmark.authorship.reading import Reader, Reading
from penmark.authorship.samples import Sample, of_code
from penmark.authorship.verdicts import Scales, Weighing
from penmark.history.blame import Origin
from penmark.history.people import Person
from penmark.metrics import Unit
from penmark.syntax.source import Source

Origins = Sequence[Origin | None]

_MOST_PRECEDENTS = 2
_LONGEST_PUNCTUATION = 3  # bytes of a line such as `});`, which stands all over a file
_LEAST_LIKENESS = 0.35
_TIMES_THE_USUAL = 1.2
_LONGEST_PRECEDENT = 120  # lines; in a longer commit the part that is linked to may not be the part that is alike


class Recorded(Struct, frozen=True):
    """The person whom git credits with most of the lines."""

    author: Person
    lines: int
    of_lines: int  # not blank
    sha: str  # their commit that wrote most
    discounted: str | None


class Precedent(Struct, frozen=True):
    path: str
    line: int
    author: Person


class Attribution(Struct, frozen=True):
    reading: Reading
    recorded: Recorded | None = None  # None while blame is not known, and for code that is mostly uncommitted
    weighing: Weighing | None = None  # of the recorded commit
    uncommitted: bool = False
    user: Person | None = None
    user_ratio: float | None = None  # log10, for "the git user wrote this uncommitted code"
    traits: tuple[str, ...] = ()  # of the likeliest candidate
    precedents: tuple[Precedent, ...] = ()


def attribute(
    document: Document, unit: Unit, authors: Authors, origins: Origins | None, user: Person | None
) -> Attribution:
    """`origins` has an entry for each line of the file, or is None while that is not known."""
    source = document.source
    first = source.line_of(unit.start)
    return attribute_lines(source, range(first - 1, unit.end_line), authors, origins, user)


def attribute_lines(
    source: Source, rows: range, authors: Authors, origins: Origins | None, user: Person | None
) -> Attribution:
    """Of any lines, counted from 0."""
    code = b"\n".join(source.lines[rows.start : rows.stop])
    written = None if origins is None else [origins[row] for row in rows if source.lines[row].strip()]
    question, record = of_code(code), recorded(written or ())
    # Committed code is set among those who were active in its day. A commit that is not in the profile is older.
    at = authors.positions.get(record.sha, 0) if record and not record.discounted else None
    reader = authors.reader(frozenset(_fitted_on(question, source, rows, origins, authors)), at)
    scales = Scales(reader, question, user or question.author, ["code"])
    reading = scales.reading()
    uncommitted = record is None and written is not None
    return Attribution(
        reading,
        record,
        _weigh_commit(record, authors) if record else None,
        uncommitted,
        user,
        scales.total() if uncommitted else None,
        _traits(reading, source.language.name, authors),
        _precedents(reader, question, authors, source.path, rows) if reading.candidates else (),
    )


def recorded(origins: Origins) -> Recorded | None:
    """Who wrote most of some lines according to git; None where most are not committed. It costs next to nothing."""
    committed = [origin for origin in origins if origin]
    if len(committed) * 2 <= len(origins):
        return None
    credited = [origin for origin in committed if not origin.discounted] or committed
    ((author, lines),) = Counter(origin.author for origin in credited).most_common(1)
    ((commit, _),) = Counter(origin for origin in credited if origin.author == author).most_common(1)
    return Recorded(author, lines, len(origins), commit.sha, commit.discounted)


def _fitted_on(question: Sample, source: Source, rows: range, origins: Origins | None, authors: Authors) -> set[int]:
    """The samples that hold the question's lines, or may. Of long code the question is only an excerpt."""
    if origins is None:
        blamed = {position for position, sample in enumerate(authors.profile.samples) if source.path in sample.paths}
    else:
        asked = {line for line in question.code.split(b"\n") if len(line.strip()) > _LONGEST_PUNCTUATION}
        shas = {origin.sha for row in rows if (origin := origins[row]) and source.lines[row] in asked}
        blamed = {authors.positions[sha] for sha in shas & authors.positions.keys()}
    return blamed.union(authors.overlaps.holding(question.code))


def _weigh_commit(record: Recorded, authors: Authors) -> Weighing | None:
    """Against the rest of the history, as seen from its own day. None for one that is too old to be in the profile."""
    position = authors.positions.get(record.sha)
    if position is None or not authors.profile.covers(position):
        return None
    if record.sha not in authors.weighed:
        sample = authors.profile.samples[position]
        reader = authors.reader(frozenset([position]), position)
        authors.weighed[record.sha] = Scales(reader, sample, record.author).weigh(hurried=True)
    return authors.weighed[record.sha]


def _traits(reading: Reading, language: str, authors: Authors) -> tuple[str, ...]:
    if not reading.candidates or language not in authors.traits:
        return ()
    return authors.traits[language][authors.profile.people.index(reading.candidates[0].person)]


def _precedents(reader: Reader, question: Sample, authors: Authors, path: str, rows: range) -> tuple[Precedent, ...]:
    """The most similar commits whose code is still there."""
    profile = authors.profile
    (likeness,) = reader.comparer.similarities("wording", [question])
    least = max(_LEAST_LIKENESS, _TIMES_THE_USUAL * np.median(likeness))
    nearest = [member for member in np.argsort(-likeness, kind="stable")[:10] if likeness[member] >= least]
    found: dict[tuple[str, int], Precedent] = {}
    for sample in (profile.samples[position] for position in profile.channels["wording"].members[nearest]):
        place = authors.landmarks.get(sample.name)
        if place and sample.lines <= _LONGEST_PRECEDENT and not (place.path == path and place.line - 1 in rows):
            found.setdefault((place.path, place.line), Precedent(place.path, place.line, sample.author))
    return tuple(found.values())[:_MOST_PRECEDENTS]
