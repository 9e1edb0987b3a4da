"""A review in sentences, which every format shares, and as JSON."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from penmark.analysis.authorship_review import Place, Pooled, Reviewed
from penmark.authorship.verdicts import Weighing
from penmark.conventions.wording import listed
from penmark.report.people import DOUBTS, Json, Namer, odds, percent, person_json, reading_json, strength
from penmark.report.text import counted
from penmark.workspace.authors_review import Review

_USUALLY = 0.8
_FEWEST_FOR_USUALLY = 3
_LIKELIER = 0.3  # the least probability at which anyone else is named


@dataclass(frozen=True)
class Narrator:
    """Its sentences hold the repository's own text as it is; each format makes them inert."""

    review: Review
    shown: Callable[[str], str]
    name: Namer

    def json(self) -> Json:
        pooled = [
            {"author": person_json(self.name(each.author)), "commits": each.shas}
            | _weighing_json(each.weighing)
            | {"notes": list(self.pooled_notes(each))}
            for each in self.review.pooled
        ]
        return {
            "base": self.review.base,
            "commits": list(map(self._commit_json, self.review.commits)),
            "pooled": pooled,
        }

    def notes(self, reviewed: Reviewed) -> Iterator[str]:
        """Most important first."""
        commit, weighing = reviewed.commit, reviewed.weighing
        yield from [f"Not weighed: {commit.discounted}."] if commit.discounted else _doubts(weighing)
        yield from self._likelier(reviewed)
        against = [self._place(each.place) for each in reviewed.standouts if each.effect < 0]
        if against and weighing.ratios and (weighing.verdict == "inconsistent" or weighing.ratios.code_objects):
            yield f"Least like {self.name(commit.author).name}: {', '.join(against)}."
        if alteration := reviewed.alteration:
            part = listed(list(map(self._place, alteration.hunks))) or f"the {alteration.strand}"
            yield f"Without {part} it would be inconclusive."
        for copy in self.review.copied.get(commit.sha, ()):
            here, there = Place(copy.path, copy.line, copy.end_line), self.shown(copy.original_path)
            original = f"{copy.original_name} ({there}:{copy.original_line}) by {self.name(copy.author).name}"
            yield f"{self._place(here)} repeats {original}; not taken as evidence."
        yield from self._facts(reviewed)

    def pooled_notes(self, pooled: Pooled) -> Iterator[str]:
        return _doubts(pooled.weighing)

    def places(self, reviewed: Reviewed) -> list[Place]:
        """The first hunk of each file."""
        return [Place(c.path, c.hunks[0].line, c.hunks[0].end_line) for c in reviewed.commit.changes]

    def _likelier(self, reviewed: Reviewed) -> Iterator[str]:
        reading = reviewed.reading
        if reviewed.weighing.verdict != "inconsistent" or not reading.candidates:
            return
        best = reading.candidates[0]
        if reading.someone_else >= max(best.probability, _LIKELIER):
            yield f"Reads like someone with little history here ({percent(reading.someone_else)})."
        elif best.person != reviewed.commit.author and best.probability >= _LIKELIER:
            yield f"Reads more like {self.name(best.person).name} ({percent(best.probability)})."

    def _facts(self, reviewed: Reviewed) -> Iterator[str]:
        commit, signing = reviewed.commit, reviewed.signing
        usually_signs = signing.of_commits >= _FEWEST_FOR_USUALLY and signing.signed >= _USUALLY * signing.of_commits
        if usually_signs and not commit.signed:
            yield f"Carries no signature, though {signing.signed} of its author's last {signing.of_commits} commits do."
        elif commit.signed and reviewed.weighing.verdict == "inconsistent":
            yield "Carries a signature, which Penmark does not verify: run `git verify-commit`."
        if commit.committer != commit.author:
            yield f"Committed by {self.name(commit.committer).name}."
        if commit.coauthors:
            yield f"Co-authored by {', '.join(self.name(person).name for person in commit.coauthors)}."

    def _place(self, place: Place) -> str:
        return f"{self.shown(place.path)}:{place.line}" + (f"-{place.end_line}" if place.end_line > place.line else "")

    def _place_json(self, place: Place) -> Json:
        return {"path": self.shown(place.path), "line": place.line, "end_line": place.end_line}

    def _commit_json(self, reviewed: Reviewed) -> Json:
        commit, alteration, name = reviewed.commit, reviewed.alteration, self.name
        copied = [
            self._place_json(Place(copy.path, copy.line, copy.end_line))
            | {"original": {"path": self.shown(copy.original_path), "line": copy.original_line}}
            | {"function": copy.original_name, "author": person_json(name(copy.author)), "score": copy.score}
            for copy in self.review.copied.get(commit.sha, ())
        ]
        return {
            "commit": commit.sha,
            "author": person_json(name(commit.author)),
            "subject": subject(reviewed),
            **_weighing_json(reviewed.weighing),
            **reading_json(reviewed.reading, name),
            "notes": list(self.notes(reviewed)),
            "hunks": [self._place_json(each.place) | {"log10_effect": each.effect} for each in reviewed.standouts],
            "files": list(map(self._place_json, self.places(reviewed))),
            "smallest_change": alteration
            and {"hunks": list(map(self._place_json, alteration.hunks)), "strand": alteration.strand},
            "copied": copied,
            "new_lines": commit.new_lines,
            "committer": person_json(name(commit.committer)),
            "coauthors": [person_json(name(person)) for person in commit.coauthors],
            "assisted": commit.assisted,
            "signed": commit.signed,
            "author_signs": {"signed": reviewed.signing.signed, "of_commits": reviewed.signing.of_commits},
        }


def subject(reviewed: Reviewed) -> str:
    return reviewed.commit.message.strip().partition("\n")[0]


def weight(weighing: Weighing) -> str:
    """As in "40 to 1 for"."""
    return odds(weighing.ratios.total) if weighing.ratios else "not weighed"


def tally(review: Review) -> str:
    verdicts = [each.weighing.verdict for each in review.commits]
    parts = [f"{verdicts.count(verdict):,} {verdict}" for verdict in sorted(set(verdicts))]
    return f"{counted(len(verdicts), 'commit')}: {', '.join(parts)}." if verdicts else "There is no commit to review."


def _doubts(weighing: Weighing) -> Iterator[str]:
    if weighing.ratios and weighing.ratios.code_objects and weighing.ratios.total > 0:
        yield f"The code itself speaks against the claim, {odds(weighing.ratios.strands['code']).rsplit(' ', 1)[0]}."
    elif weighing.doubt and weighing.doubt != "weak" and not _is_plainly_codeless(weighing):
        yield f"No verdict: {DOUBTS[weighing.doubt]}."


def _is_plainly_codeless(weighing: Weighing) -> bool:
    """Such commits are common, and their rows already say that they have no code."""
    return weighing.doubt == "no-code" and weighing.ratios is not None


def _weighing_json(weighing: Weighing) -> Json:
    ratios = weighing.ratios
    return {
        "verdict": weighing.verdict,
        "doubt": weighing.doubt,
        "log10_lr": ratios and ratios.total,
        "range": ratios and [weighing.low, weighing.high],
        "odds": weight(weighing),
        "strength": ratios and strength(ratios.total),
        "strands": ratios.strands if ratios else {},
    }
