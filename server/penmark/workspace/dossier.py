"""Gathers all that the report shows. Where a part cannot be made, the reason stands in its place."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from penmark.analysis.copy_survey import Options, Survey, survey
from penmark.analysis.hotspots import Hotspot, hotspots, recent
from penmark.analysis.shifts import Timeline, timeline
from penmark.analysis.writings import Writing
from penmark.authorship.backtest import FEWEST_ASKED_LINES
from penmark.authorship.channels import STRANDS
from penmark.authorship.verdicts import FEWEST_COMMITS
from penmark.errors import PenmarkError
from penmark.history.commits import Commit, History
from penmark.history.people import Person
from penmark.metrics import FileMetrics
from penmark.settings.drift import Name
from penmark.syntax.habits.declarations import habits_of
from penmark.workspace.authors_backtest import Evaluation, evaluate_history, split_history
from penmark.workspace.authors_review import Review, review_commits
from penmark.workspace.base import base_of_branch
from penmark.workspace.conventions import learn_conventions
from penmark.workspace.copy_search import Search
from penmark.workspace.gate import Outcome, Request, run_gate
from penmark.workspace.measuring import measure_files
from penmark.workspace.project import Project
from penmark.workspace.projects import Projects
from penmark.workspace.provenance import trace
from penmark.workspace.rulebook import Entry, rulebook
from penmark.workspace.styles import Styles, map_styles
from penmark.workspace.trends import Trend, measure_trend
from penmark.workspace.writings import find_asked, read_writings

T = TypeVar("T")

HOTSPOTS_SHOWN = 10
_LATEST_COMMITS = 20
_TURNED = 0.6
_COPIES_SHOWN = 4  # of files, and of functions


class Lack(NamedTuple):
    reason: str

    def __bool__(self) -> bool:
        return False


class Provenance(NamedTuple):
    subject: str  # which commits these are
    review: Review


@dataclass(frozen=True)
class Dossier:
    project: Project
    history: History
    files: dict[str, FileMetrics]  # of the work tree, by their paths in the project
    gate: Outcome
    hotspots: list[Hotspot]
    recent: list[Commit]  # by which the hotspots' changes are counted
    trend: Trend
    conventions: list[tuple[Entry, Timeline]]
    provenance: Provenance | Lack
    copies: Survey
    styles: Styles | Lack
    backtest: Evaluation | Lack


def gather(projects: Projects, project: Project, revisions: Sequence[str], placed: Sequence[str]) -> Dossier:
    """`revisions` are reviewed, and each of `placed` is put on the style map. A fault in either is an error."""
    asked = {named: find_asked(projects, project, named) for named in placed}
    named = _provenance_of(project, revisions) if revisions else None
    history, search = project.history(), Search(projects)
    search.add(project.root)
    sources = {file.source.path: file.source for file in search.found.values() if file.project.root == project.root}
    files = {path: file for path, file in measure_files(project, sources).items() if isinstance(file, FileMetrics)}
    lately = recent(history.commits)
    hottest = hotspots(((sources[path], file) for path, file in files.items()), lately)
    commits = read_writings(project)

    def with_history(make: Callable[[], T]) -> T | Lack:
        try:
            return make() if history.head else Lack("there is no history here")
        except PenmarkError as error:
            return Lack(str(error))

    provenance = named or with_history(lambda: _provenance(project, history))
    reviewed = [each.commit for each in provenance.review.commits] if isinstance(provenance, Provenance) else []
    return Dossier(
        project,
        history,
        files,
        run_gate(projects, Request([project.root])),
        hottest,
        lately,
        measure_trend(project, files, {spot.path for spot in hottest[:HOTSPOTS_SHOWN]}),
        _conventions(project, [writing for writings in commits for writing in writings]),
        provenance,
        _copies(project, search),
        with_history(lambda: map_styles(project, commits, asked, reviewed)),
        with_history(lambda: evaluate_history(project, split_history(project))),
    )


def _conventions(project: Project, writings: list[Writing]) -> list[tuple[Entry, Timeline]]:
    """Those that hold, and the habits in which new code has turned to one way before the rest has followed."""
    conventions = learn_conventions(project)
    found = [(e, timeline(writings, e.name)) for e in rulebook(conventions, project.settings.drift) if e.name.option]
    settled = {entry.name[:2] for entry, _ in found}
    for language in conventions.styles:
        for name, habit in habits_of(language).items():
            for option in () if (language, name) in settled else habit.options:
                line = timeline(writings, Name(language, name, option))
                if line.shift and line.shift.after > max(line.shift.before, _TURNED):
                    found.append((Entry(Name(language, name, option), habit, "mixed", None, None, None), line))
    return found


def _provenance_of(project: Project, revisions: Sequence[str]) -> Provenance:
    return Provenance(f"The commits of `{' '.join(revisions)}`", review_commits(project, revisions, None, STRANDS))


def _provenance(project: Project, history: History) -> Provenance:
    """The commits of the branch; on the base branch itself, the latest that add enough code to tell by."""
    base = base_of_branch(project)
    if base.commit != history.head:
        return Provenance(f"The commits since `{base.name}`", review_commits(project, [], None, STRANDS))
    able = _weighable(history)
    # Most of a short history is needed to judge the rest by.
    latest = able[-min(_LATEST_COMMITS, max(len(able) // 5, 1)) :]
    if not latest:
        raise PenmarkError(f"nobody has more than {FEWEST_COMMITS} commits of {FEWEST_ASKED_LINES} lines or more")
    return Provenance(
        f"The latest commits of {FEWEST_ASKED_LINES} lines or more by regular authors",
        review_commits(project, latest, None, STRANDS),
    )


def _weighable(history: History) -> list[str]:
    """A page of newcomers' and assistants' commits would only say that none was weighed."""
    earlier, found = Counter[Person](), []
    for commit in history.commits:
        if commit.new_lines >= FEWEST_ASKED_LINES and not commit.assisted:
            if earlier[commit.author] >= FEWEST_COMMITS:
                found.append(commit.sha)
            earlier[commit.author] += 1
    return found


def _copies(project: Project, search: Search) -> Survey:
    project.progress("Comparing")
    found = survey(search.entries(), Options(top=_COPIES_SHOWN))
    trace([*found.pairs, *found.functions], search.found)
    return found
