"""What is learned of a repository's authors: who the candidates are, and a ridge over their samples in each channel."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from penmark.authorship.channels import CHANNELS, has, vectors
from penmark.authorship.kernel import Index
from penmark.authorship.ridge import NEW, Ridge
from penmark.authorship.samples import Sample
from penmark.features.bags import Floats, Integers
from penmark.history.people import Person

# These bound the cubic solve, whatever the length of the history.
_MOST_SAMPLES = 1400
_MOST_OF_ONE_AUTHOR = 300
_MOST_OF_THE_REST = 300
_MOST_CANDIDATES = 48

_FEWEST_COMMITS = 3
_LEAST_SHARE = 0.05  # of the lines; in a young repository this makes a candidate of someone with fewer commits
_FEWEST_LINES = 15


class Fitted(Struct, frozen=True):
    members: Integers  # positions among the profile's samples
    index: Index
    ridge: Ridge


class Profile(Struct, frozen=True):
    samples: tuple[Sample, ...]  # oldest first
    people: tuple[Person, ...]  # the candidates; one more column stands for everyone else
    labels: Integers  # each sample's column
    lines: Floats
    times: Integers
    utc_offsets: Integers
    channels: dict[str, Fitted]

    def covers(self, position: int) -> bool:
        """Whether the fitted samples reach back to one, so that it can be set beside work of its own time."""
        members = self.channels["layout"].members
        own = members[self.labels[members] == self.labels[position]]
        return self.labels[position] == len(self.people) or bool(len(own) and own[0] <= position)


def fit(samples: Sequence[Sample], weights: Mapping[str, Floats], earlier: Profile | None = None) -> Profile:
    """`weights` are the pretrained ones of each channel's features.

    An earlier profile with the same weights lends what it has worked out. That saves time, and changes only rounding.
    """
    people, labels = label(samples)
    channels = {}
    chosen = {strand: choose(samples, labels, len(people), strand) for strand in {c.strand for c in CHANNELS.values()}}
    for name, channel in CHANNELS.items():
        members, trust = chosen[channel.strand]
        fitted = [samples[member] for member in members.tolist()]
        targets = np.eye(len(people) + 1, dtype=np.float32)[labels[members]]
        if earlier:
            known = {earlier.samples[member]: row for row, member in enumerate(earlier.channels[name].members.tolist())}
            rows = np.array([known.get(sample, NEW) for sample in fitted], np.intp)
            added = vectors(name, [sample for sample in fitted if sample not in known], weights)
            channels[name] = Fitted(members, *_refitted(earlier.channels[name], rows, added, targets, trust))
        else:
            index = Index.of(vectors(name, fitted, weights))
            channels[name] = Fitted(members, index, Ridge.fit(index.gram(), targets, trust))
    return Profile(
        tuple(samples),
        people,
        labels,
        np.array([sample.lines for sample in samples], np.float32),
        np.array([sample.time for sample in samples], np.intp),
        np.array([sample.utc_offset for sample in samples], np.intp),
        channels,
    )


def label(samples: Sequence[Sample]) -> tuple[tuple[Person, ...], Integers]:
    """The candidates, and each sample's column."""
    people = _candidates(samples)
    columns = {person: column for column, person in enumerate(people)}
    return people, np.array([columns.get(sample.author, len(people)) for sample in samples], np.intp)


def ranks(labels: Integers) -> Integers:
    """How many earlier samples have the same label."""
    order = labels.argsort(kind="stable")
    found = np.empty_like(labels)
    found[order] = np.arange(len(labels)) - labels[order].searchsorted(labels[order])
    return found


def choose(
    samples: Sequence[Sample], labels: Integers, rest: int, strand: str, most: int = _MOST_SAMPLES
) -> tuple[Integers, Floats]:
    """The samples to fit a strand on, and the weight of each.

    Room goes to recent work and to each author's own latest, so the prolific do not crowd out the occasional.
    """
    able = np.flatnonzero([has(sample, strand) for sample in samples])[::-1]
    newer = ranks(labels[able])
    worth = np.array([_worth(samples[position]) if strand == "code" else 1 for position in able])
    staleness = (newer + 1) * (np.arange(len(able)) + 300.0) / worth
    allowed = np.flatnonzero(newer < np.where(labels[able] == rest, _MOST_OF_THE_REST, _MOST_OF_ONE_AUTHOR))
    kept = np.sort(allowed[staleness[allowed].argsort(kind="stable")[:most]])[::-1]
    return able[kept], (np.sqrt(worth[kept]) / (1 + newer[kept] / 50)).astype(np.float32)


def _refitted(earlier: Fitted, rows: Integers, added: csr_array, targets: Floats, trust: Floats) -> tuple[Index, Ridge]:
    """`rows` has each sample's row in the earlier fit, or NEW; `added` has the vectors of the new ones."""
    new, order = np.flatnonzero(rows == NEW), rows.copy()
    order[new] = len(earlier.members) + np.arange(len(new))
    index = earlier.index.with_vectors(added, order)
    if not earlier.ridge.is_worth_updating(rows, trust):
        return index, Ridge.fit(index.gram(), targets, trust)
    return index, earlier.ridge.updated(rows, index.gram_times, targets, trust)


def _worth(sample: Sample) -> float:
    return min(sample.lines, 40) / 20 * (0.25 if sample.shared else 1)


def _candidates(samples: Sequence[Sample]) -> tuple[Person, ...]:
    commits: Counter[Person] = Counter()
    lines: Counter[Person] = Counter()
    presence: dict[Person, float] = {}
    for age, sample in enumerate(sample for sample in reversed(samples) if has(sample, "code")):
        commits[sample.author] += 1
        lines[sample.author] += min(sample.lines, 200)
        presence[sample.author] = presence.get(sample.author, 0) + 1 / (age + 50)
    enough = max(_LEAST_SHARE * lines.total(), _FEWEST_LINES)
    able = [p for p in commits if lines[p] >= (_FEWEST_LINES if commits[p] >= _FEWEST_COMMITS else enough)]
    return tuple(sorted(able, key=lambda person: (-presence[person], person))[:_MOST_CANDIDATES])
