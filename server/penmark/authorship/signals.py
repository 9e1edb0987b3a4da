"""What the pretrained network sees of each candidate: scores, similarities and activity, but not who they are."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from penmark.authorship.channels import CHANNELS, vectors
from penmark.authorship.profile import Profile, ranks
from penmark.authorship.ridge import OFFSET
from penmark.authorship.samples import FEWEST_LINES, Sample
from penmark.features.bags import Floats, Integers

_HOUR = 3600
_DAY = 24 * _HOUR
_YEAR = 365.25 * _DAY
# Within a history, so many commits on each side count alike. The very next ones would give the author away.
_CONTEMPORARIES = 40
_TINY = np.float32(1e-6)


class Comparer:
    """A profile as it would be without some of its samples, seen from one position in its history.

    Signals have the shape (questions, columns, signals), or (columns, signals) where the question plays no part.
    """

    def __init__(
        self, profile: Profile, weights: Mapping[str, Floats], left_out: Collection[int] = (), at: int | None = None
    ) -> None:
        self.profile, self._weights = profile, weights
        self._at = len(profile.labels) if at is None else at
        self.kept = np.ones(len(profile.labels), bool)
        self.kept[list(left_out)] = False
        self._members: Floats = np.eye(len(profile.people) + 1, dtype=np.float32)[profile.labels] * self.kept[:, None]
        self._has_code = (profile.lines >= FEWEST_LINES).astype(np.float32)
        self.commits = self._has_code @ self._members  # with code, for each column
        self._ridges: dict[str, tuple[Floats, Floats]] = {}

    @cached_property
    def activity(self) -> Floats:
        profile, members = self.profile, self._members
        passed = np.cumsum(self._has_code * self.kept)
        age = np.abs(passed - (passed[self._at - 1] if self._at else 0)).astype(np.float32)
        if self._at < len(age):
            age = (age - _CONTEMPORARIES).clip(0)
        substantial = self._has_code * np.minimum(profile.lines, 10) / 10
        faded = np.stack([substantial * 0.5 ** (age / half_life) for half_life in (4, 16, 64, 256, 1e5)])
        shares = (faded @ members + 0.01) / (faded.sum(1, keepdims=True) + 0.5)
        latest = np.exp(-age / 200) * self._has_code
        lines = np.minimum(profile.lines, 200) @ members
        return _stack(
            *np.log(shares),
            np.log1p(self.commits),
            np.log1p(members.sum(0)),
            np.log1p(lines),
            np.log1p(-200 * np.log((latest[:, None] * members).max(0, initial=_TINY))),
            np.log1p((age * self._has_code) @ members / (self.commits + _TINY)),
            np.log1p(self.commits.sum()),
            np.arange(len(lines)) == len(profile.people),
        )

    def strand(self, strand: str, questions: Sequence[Sample]) -> Floats:
        if strand == "clock":
            return self._clock(questions)
        names = [name for name, channel in CHANNELS.items() if channel.strand == strand]
        found = [self._channel(name, questions) for name in names]
        return np.concatenate([*found, self._sizes(questions)] if strand == "code" else found, axis=-1)

    def similarities(self, channel: str, questions: Sequence[Sample]) -> Floats:
        """Of each question to each member of a channel; 0 for those left out."""
        fitted = self.profile.channels[channel]
        return fitted.index.similarities(vectors(channel, questions, self._weights)) * self.kept[fitted.members]

    def _channel(self, name: str, questions: Sequence[Sample]) -> Floats:
        fitted = self.profile.channels[name]
        members = self._members[fitted.members]
        own = members * fitted.ridge.weights[:, None]
        asked = vectors(name, questions, self._weights)
        similarities, affinities = fitted.index.compare(asked, own)
        similarities *= self.kept[fitted.members]
        if name not in self._ridges:
            coefficients, errors = fitted.ridge.without(np.flatnonzero(~self.kept[fitted.members]))
            self._ridges[name] = coefficients, _track_record(members - errors, own)
        coefficients, record = self._ridges[name]
        scores = (similarities + OFFSET) @ coefficients
        usual = similarities @ own.sum(1, keepdims=True) / (own.sum() + _TINY)
        recent = members * 0.5 ** (self._own_age[fitted.members, None] / 4)
        sharp = np.square(np.square(np.square(similarities)))
        nearest = (sharp @ members) ** 0.125
        return _stack(
            scores,
            np.arcsinh((scores - record[1]) / record[2]),
            *record,
            (similarities - usual) @ own / (own.sum(0) + _TINY),
            (similarities - usual) @ recent / (recent.sum(0) + _TINY),
            nearest,
            nearest - nearest.max(1, keepdims=True),
            (sharp @ recent) ** 0.125,
            usual,
            np.arcsinh(affinities),
            np.arcsinh(affinities - affinities.max(1, keepdims=True)),
            np.log1p(np.diff(asked.indptr))[:, None],
        )

    def _sizes(self, questions: Sequence[Sample]) -> Floats:
        sizes = np.log1p([[question.lines] for question in questions])
        whole = np.array([[question.is_commit] for question in questions])
        usual = (np.log1p(self.profile.lines) * self._has_code) @ self._members / (self.commits + _TINY)
        return _stack(sizes, whole, usual)

    def _clock(self, questions: Sequence[Sample]) -> Floats:
        """How often each candidate has worked in the same zone, at the same hour, and on the same kind of day."""
        profile = self.profile
        times = np.array([[question.time] for question in questions])
        offsets = np.array([[question.utc_offset] for question in questions])
        local, known_local = times + 60 * offsets, profile.times + 60 * profile.utc_offsets
        zone, near_zone = offsets == profile.utc_offsets, np.abs(offsets - profile.utc_offsets) <= 60
        hour, season = _closeness(local, known_local, _DAY, 5), _closeness(times, profile.times, _YEAR, 4)
        same_days = _is_weekend(local) == _is_weekend(known_local)
        moment = _closeness(times, profile.times, _DAY, 8) * near_zone
        likenesses = (zone, near_zone, zone * season, season, hour, hour * same_days, same_days, moment)
        found = []
        for half_life in (6, 60):
            own = self._members * 0.5 ** (self._own_age[:, None] / half_life)
            for likeness in likenesses:
                matches = likeness.astype(np.float32) @ own
                everyone = (matches.sum(1, keepdims=True) + 0.1) / (own.sum() + 1)
                found.append(np.log((matches + 0.3 * everyone) / (own.sum(0) + 0.3) + 0.002))
        days_on = np.abs(times - profile.times[max(self._at - 1, 0)]) / _DAY
        return _stack(*found, np.log1p(zone.astype(np.float32) @ self._members), offsets == 0, np.log1p(days_on))

    @cached_property
    def _own_age(self) -> Floats:
        """How many of the same author's samples lie between each one and the position that they are seen from."""
        labels = self.profile.labels
        before = np.bincount(labels[: self._at], minlength=len(self.commits))
        return np.minimum(np.abs(before[labels] - ranks(labels) - 0.5), 200).astype(np.float32)


def _track_record(held_out: Floats, own: Floats) -> Floats:
    """In each column: the usual held-out score of that author's work, and the mean and spread of everyone else's."""
    others = own.sum(1, keepdims=True) - own
    mean = (held_out * others).sum(0) / (others.sum(0) + _TINY)
    spread = np.sqrt((np.square(held_out - mean) * others).sum(0) / (others.sum(0) + _TINY)) + 0.01
    return np.stack([(held_out * own).sum(0) / (own.sum(0) + 1), mean, spread])


def _closeness(times: Integers, others: Integers, period: float, sharpness: float) -> Floats:
    """1 at the same point of a cycle, falling smoothly towards 0 at the opposite one."""
    angles, other_angles = ((moments % period * (2 * np.pi / period)).astype(np.float32) for moments in (times, others))
    closeness: Floats = np.exp(sharpness * (np.cos(angles - other_angles) - 1))
    return closeness


def _is_weekend(local_times: Integers) -> Integers:
    return (local_times // _DAY + 3) % 7 // 5


def _stack(*signals: object) -> Floats:
    return np.stack(np.broadcast_arrays(*map(np.asarray, signals)), axis=-1, dtype=np.float32)
