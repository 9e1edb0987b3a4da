"""All that Penmark knows of a project at one commit, and the lessons that lead there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from penmark.analysis.checking import Scope, Standards
from penmark.errors import PenmarkError
from penmark.history.commits import History
from penmark.syntax.source import Source
from penmark.workspace.baseline import Baseline, debt_path, read_baseline
from penmark.workspace.project import Project

if TYPE_CHECKING:
    from penmark.analysis.copies import CopyIndex
    from penmark.analysis.standing import Standing
    from penmark.authorship.authors import Authors
    from penmark.conventions.profile import Conventions

# Each is `learn_NAME` in this package's module NAME, and fills the field NAME. The editor needs the first soonest.
LESSONS = ("authors", "conventions", "standing", "copies")


class Extent(NamedTuple):
    commits: int
    people: int
    files: int
    conventions: int


@dataclass(frozen=True)
class Knowledge:
    """What has not been learned is None."""

    head: str | None = None
    baseline: Baseline = field(default_factory=dict)
    history: History = field(default_factory=History)
    authors: "Authors | None" = None
    conventions: "Conventions | None" = None
    standing: "Standing | None" = None
    copies: "CopyIndex | None" = None

    @property
    def extent(self) -> Extent:
        commits = self.history.commits
        styles = self.conventions.styles.values() if self.conventions else ()
        families = (family for style in styles for family in style.families.values())
        conventions = sum(any(rule.option for rule in family.values()) for family in families)
        return Extent(len(commits), len({c.author for c in commits}), sum(s.files for s in styles), conventions)

    def standards(self, project: Project, source: Source) -> Standards:
        return Standards(
            project.settings.limits_for(project.from_home(source.path), source.language.name),
            self.baseline.get(debt_path(project, source.path), ()),
            project.settings.drift,
            self.conventions,
            self.copies,
        )


def learner_of(name: str) -> Callable[[Project, str], object]:
    """Imported by name because each brings heavy libraries, which a run that does not need it should not wait for."""
    learner: Callable[[Project, str], object] = getattr(import_module(f"{__package__}.{name}"), f"learn_{name}")
    return learner


def learn(project: Project, name: str, head: str) -> dict[str, Any]:
    """The fields of `Knowledge` that a lesson fills."""
    learned = learner_of(name)(project, head)
    return {name: learned} | ({"history": project.history(head)} if name == "authors" else {})


def lesson(project: Project, name: str, head: str) -> dict[str, Any]:
    """As `learn`, but one that fails costs only its own feature."""
    try:
        return learn(project, name, head)
    except PenmarkError as error:
        project.notify(f"Penmark could not learn this repository's {name}: {error}")
        return {}


def knowledge_for(project: Project, scope: Scope, head: str | None) -> Knowledge:
    """Just what a check needs."""
    learned: dict[str, Any] = {}
    if head and scope.drift != "off":
        learned |= lesson(project, "conventions", head)
    if head and scope.copies:
        learned |= lesson(project, "copies", head)
    return Knowledge(head, read_baseline(project), **learned)
