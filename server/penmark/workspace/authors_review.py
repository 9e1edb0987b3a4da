"""Finds the commits that a review is asked about, and the history that they are judged by."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from penmark.analysis.authorship_review import Pooled, Reviewed, pool_by_author, review
from penmark.authorship import network
from penmark.authorship.reading import Reader
from penmark.history.commits import History
from penmark.history.log import read_headers
from penmark.history.reading import SHALLOW, list_commits, read_commits, without_paths
from penmark.history.repository import GitError, Repository
from penmark.workspace.authors import learn_profile
from penmark.workspace.base import base_of_branch
from penmark.workspace.borrowing import Borrowed, without_borrowed
from penmark.workspace.copies import learn_copies
from penmark.workspace.project import Project


class Review(NamedTuple):
    base: str | None
    commits: list[Reviewed]
    copied: dict[str, list[Borrowed]]  # by commit
    pooled: list[Pooled]

    @property
    def verdicts(self) -> set[str]:
        weighings = (*(each.weighing for each in self.commits), *(each.weighing for each in self.pooled))
        return {weighing.verdict for weighing in weighings}


def review_commits(project: Project, revisions: Sequence[str], base: str | None, strands: Collection[str]) -> Review:
    """Each commit is judged alone. Those of a range are also pooled by author."""
    repository = project.require_repository()
    listed = {revision: list_commits(repository, revision) for revision in revisions or [_this_branch(project)]}
    shas = list(dict.fromkeys(sha for found in listed.values() for sha in found))
    base = repository.commit(base) if base else _last_before(repository, shas)
    if not shas:
        return Review(base, [], {}, [])

    reviews, copied = _review_each(project, shas, base, strands)
    in_ranges = {sha for revision, found in listed.items() if ".." in revision for sha in found}
    return Review(base, reviews, copied, pool_by_author([each for each in reviews if each.commit.sha in in_ranges]))


def _review_each(
    project: Project, shas: list[str], base: str | None, strands: Collection[str]
) -> tuple[list[Reviewed], dict[str, list[Borrowed]]]:
    repository = project.require_repository()
    history = project.history(base) if base else History(boundary=repository.boundary())
    if not history.boundary.isdisjoint(shas):
        project.notify(SHALLOW)
    reader = _reader(project, history, set(shas))
    originals = learn_copies(project, base).originals if base and not reader.lack else None
    left_out = project.left_out(base) if base else {}
    reviews, copied = [], {}
    for done, whole in enumerate(read_commits(repository, shas, history)):
        project.progress("Weighing commits", done, len(shas))
        unlearned = [c.path for c in whole.changes if c.path in left_out or project.excludes(c.path)]
        commit = own = without_paths(whole, unlearned)
        if originals is not None:
            own, copied[commit.sha] = without_borrowed(project, history, originals, commit)
        reviews.append(review(commit, own, reader, history, strands))
    return reviews, copied


def _reader(project: Project, history: History, asked: set[str]) -> Reader:
    """A base may hold the commits that are asked about, and none of them may vouch for another."""
    profile = learn_profile(project, history)
    return Reader(profile, network.shipped(), [n for n, sample in enumerate(profile.samples) if sample.name in asked])


def _this_branch(project: Project) -> str:
    """Its own commits. On the base branch itself: the latest commit, or those that the latest merge brought in."""
    repository, fork = project.require_repository(), base_of_branch(project).commit
    if fork != repository.commit("HEAD"):
        return f"{fork}..HEAD"
    return "HEAD^..HEAD" if repository.find_commit("HEAD^2") else "HEAD"


def _last_before(repository: Repository, shas: list[str]) -> str | None:
    """The latest commit that all of some others descend from, so that none of them vouches for another."""
    commits = read_headers(repository, shas)
    parents = {commit.parents[0] for commit in commits if commit.parents} - set(shas)
    if not parents or not all(commit.parents for commit in commits):
        return None
    try:
        return repository.text("merge-base", "--octopus", *sorted(parents)).split()[0]
    except GitError:  # unrelated histories
        return None
