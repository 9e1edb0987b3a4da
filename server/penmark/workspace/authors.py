"""Learns a repository's authors from its history, and keeps what it learned in the cache."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from penmark.authorship import network
from penmark.authorship.authors import Authors
from penmark.authorship.overlap import Overlaps
from penmark.authorship.profile import Profile, fit
from penmark.authorship.samples import of_commit
from penmark.conventions.signatures import traits
from penmark.errors import PenmarkError
from penmark.history.commits import Commit, History
from penmark.store import digest
from penmark.syntax.habits.choices import count_choices
from penmark.syntax.languages import language_for
from penmark.workspace.landmarks import find_landmarks
from penmark.workspace.project import Project

T = TypeVar("T")

_HABIT_BYTES = 20_000  # of each author's latest code
_REGULARS = 16  # the less active are seldom the likeliest author, so less of their code is read
_HABIT_BYTES_OF_A_CHANGE = 2500
_PERIOD_MARGIN = 50  # commits
_MOST_TRAITS = 2

# Of one commit: language, habit, option and count.
_Choices = list[tuple[str, str, str, int]]
_Uses = Counter[tuple[str, str]]


def learn_authors(project: Project, revision: str = "HEAD") -> Authors:
    """Where there is no history the profile is empty, and says so when asked."""
    history = project.history(revision)

    def learn(earlier: Authors | None) -> Authors:
        profile = _fit(project, history, earlier.profile if earlier else None)
        fitted = [history.commits[member] for member in profile.channels["layout"].members]
        landmarks = find_landmarks(project, "landmarks", history, fitted)
        return Authors(profile, Overlaps.of(profile), landmarks, _traits(project, history, profile))

    return _updated(project, "authors", history, Authors, learn)


def learn_profile(project: Project, history: History) -> Profile:
    """For a review. It has an entry of its own, so that an earlier base does not evict the editor's authors."""
    return _updated(project, "authors-at-base", history, Profile, lambda earlier: _fit(project, history, earlier))


def _updated(project: Project, name: str, history: History, kind: type[T], learn: Callable[[T | None], T]) -> T:
    """The cached value if it is of this history; otherwise one that is learned with its help."""
    if history.head is None:
        return learn(None)
    state, key = key_of(project, history), digest(network.fingerprint())
    cached: tuple[str, T] | None = project.store.load(name, key, tuple[str, kind])  # type: ignore[valid-type]
    if cached and cached[0] == state:
        return cached[1]
    value = learn(cached[1] if cached else None)
    project.store.save(name, key, (state, value))
    return value


def key_of(project: Project, history: History) -> str:
    # The head alone would miss a new .mailmap, a deepened clone and a change of settings.
    commits = [(c.sha, c.author, c.coauthors, c.new_lines) for c in history.commits]
    return digest(history.head, commits, project.settings.exclude, network.fingerprint())


def _fit(project: Project, history: History, earlier: Profile | None) -> Profile:
    known = {sample.name for sample in earlier.samples} if earlier else set()
    project.listener.foresee(sum(commit.sha not in known for commit in history.commits))
    project.progress("Learning authors")
    return fit([of_commit(commit) for commit in history.commits], network.shipped().features, earlier)


def _traits(project: Project, history: History, profile: Profile) -> dict[str, list[tuple[str, ...]]]:
    """From each author's latest commits. Parsing is the cost, so each commit's choices are cached."""
    room = [_HABIT_BYTES if column < _REGULARS else _HABIT_BYTES // 4 for column in range(len(profile.people))]
    room.append(_HABIT_BYTES)
    members: dict[str, int] = {}  # by commit
    for member in profile.channels["layout"].members[::-1].tolist():
        commit, column = history.commits[member], profile.labels[member]
        if room[column] > 0 and not profile.samples[member].shared:
            room[column] -= min(len(commit.text), 2 * _HABIT_BYTES_OF_A_CHANGE)
            members[commit.sha] = member

    def read(shas: list[str]) -> dict[str, _Choices]:
        return {sha: _choices(history.commits[members[sha]]) for sha in shas}

    choices = project.store.remember_each("author-habits", digest(project.settings.exclude), _Choices, members, read)
    uses: dict[str, dict[int, _Uses]] = {}
    for sha, member in members.items():
        for language, habit, option, count in choices[sha]:
            uses.setdefault(language, {}).setdefault(member, Counter())[habit, option] += count
    labels, columns = profile.labels.tolist(), range(len(profile.people))
    return {language: [_set_apart(language, own, labels, n) for n in columns] for language, own in uses.items()}


def _set_apart(language: str, uses: dict[int, _Uses], labels: list[int], column: int) -> tuple[str, ...]:
    """From the others of the same period, or a formatter that came in later would pass for someone's habit."""
    written = [position for position in uses if labels[position] == column]
    period = range(min(written) - _PERIOD_MARGIN, max(written) + _PERIOD_MARGIN) if written else ()
    own, others = _Uses(), _Uses()
    for position in (position for position in uses if position in period):
        (own if labels[position] == column else others).update(uses[position])
    found = traits(language, own, others)[:_MOST_TRAITS]
    return tuple(f"{t.wording} ({t.count} of {t.total}; others {t.share_of_others:.0%})" for t in found)


def _choices(commit: Commit) -> _Choices:
    largest = sorted(commit.changes, key=lambda change: -len(change.text))[:2]
    return [choice for change in largest for choice in choices_of(change.path, change.text)]


def choices_of(path: str, added: bytes) -> _Choices:
    """Those at the start of some lines that were added to a file."""
    language, text = language_for(path), (added + b"\n")[:_HABIT_BYTES_OF_A_CHANGE].rpartition(b"\n")[0]
    if language is None:
        return []
    try:
        counts = count_choices(language, text.decode(errors="replace").encode() + b"\n", path)
    except PenmarkError:  # too deep to parse
        return []
    return [(language.name, habit, option, count) for (habit, option), count in counts.items()]
