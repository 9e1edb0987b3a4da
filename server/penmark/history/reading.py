"""Puts a repository's history together: the commits that earn authorship, each with its person and its new lines."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from penmark.history.commits import Commit, History
from penmark.history.log import apply_mailmap, read_headers, rename, signatures
from penmark.history.patches import Patch, read_patches
from penmark.history.people import People, Person
from penmark.history.repository import Repository

HORIZON = 5000  # commits; older ones say little about who writes here today
_BATCH = 250
_IGNORE_REVS = ".git-blame-ignore-revs"
_MISSING = "this clone lacks its files"
SHALLOW = "This clone is shallow, so its history is cut. Run `git fetch --unshallow` to learn from all of it."

Progress = Callable[[int, int], None]


class Records(Struct):
    """What was read of each commit, which need never be read again."""

    headers: dict[str, Commit] = {}
    patches: dict[str, Patch] = {}


def read_history(
    repository: Repository,
    revision: str = "HEAD",
    records: Records | None = None,
    left_out: Collection[str] = (),
    progress: Progress | None = None,
    horizon: int = HORIZON,
) -> History:
    """The latest commits up to a revision, less their changes to the paths in `left_out`.

    `records` holds those that were read before, and gains the rest.
    """
    head, records = repository.commit(revision), records or Records()
    logged = _latest(repository, head, horizon, records.headers, progress)
    proper = apply_mailmap(repository, signatures(logged))
    # Authors come first, newest first, so that each person is known by the name that they use now.
    named = dict.fromkeys([*(c.author for c in logged), *(person for c in logged for person in c.coauthors)])
    people = People(map(proper.__getitem__, named))
    ignored, notices = _ignored_commits(repository)
    frame = History(head, (), people, ignored, repository.boundary())
    commits = _complete(repository, logged, proper, frame, records.patches, progress)

    if any(commit.sha in frame.boundary for commit in logged) or head in frame.boundary:
        notices.append(SHALLOW)
    if missing := sum(commit.discounted == _MISSING for commit in commits):
        notices.append(f"{missing:,} of {len(commits):,} commits cannot be read, since this clone lacks their files.")
    credited = tuple(without_paths(commit, left_out) for commit in reversed(commits) if not commit.discounted)
    return History(head, credited, people, ignored, frame.boundary, tuple(notices))


def read_commits(repository: Repository, shas: Sequence[str], history: History) -> list[Commit]:
    """Any commits, in the order asked, with their people named as `history` names them."""
    logged = read_headers(repository, shas)
    return _complete(repository, logged, apply_mailmap(repository, signatures(logged)), history, {}, None)


def list_commits(repository: Repository, revision: str) -> list[str]:
    """The commit that a revision names, or those of a range such as main..HEAD, oldest first and without merges."""
    if ".." not in revision:
        return [repository.commit(revision)]
    dots = "..." if "..." in revision else ".."
    ends = (repository.commit(end or "HEAD") for end in revision.split(dots, 1))
    return repository.text("rev-list", "--reverse", "--no-merges", dots.join(ends), "--").split()


def git_user(repository: Repository, history: History) -> Person | None:
    """Who git would name on a commit made now."""
    signature = Person(repository.setting("user.name"), repository.setting("user.email"))
    if not (signature.name or signature.email):
        return None
    return history.people.identify(apply_mailmap(repository, [signature])[signature])


def why_discounted(sha: str, author: Person, history: History) -> str | None:
    if sha in history.boundary:
        return "the history is cut there"
    if sha in history.ignored:
        return "the repository lists it as a commit to ignore"
    if author.is_bot and not author.is_assistant:
        return "it is by a bot"
    return None


def _latest(
    repository: Repository, head: str, most: int, headers: dict[str, Commit], progress: Progress | None
) -> list[Commit]:
    shas = repository.text("rev-list", "--no-merges", f"--max-count={most}", head, "--").split()
    unread = [sha for sha in shas if sha not in headers]
    if unread and progress:
        progress(0, len(unread))
    headers |= {commit.sha: commit for commit in read_headers(repository, unread)}
    return [headers[sha] for sha in shas]


def _complete(
    repository: Repository,
    logged: list[Commit],
    proper: Mapping[Person, Person],
    history: History,
    patches: dict[str, Patch],
    progress: Progress | None,
) -> list[Commit]:
    identify = {signature: history.people.identify(person) for signature, person in proper.items()}.__getitem__
    reasons = [
        "it is a merge" if len(commit.parents) > 1 else why_discounted(commit.sha, proper[commit.author], history)
        for commit in logged
    ]
    unread = [c.sha for c, reason in zip(logged, reasons, strict=True) if not reason and c.sha not in patches]
    for batch in _read_in_batches(repository, unread, progress):
        patches.update(batch)

    def complete(commit: Commit, reason: str | None) -> Commit:
        commit = rename(commit, identify)
        if reason or commit.sha not in patches:
            return replace(commit, discounted=reason or _MISSING)
        patch = patches[commit.sha]
        return replace(commit, changes=patch.changes, new_lines=patch.new_lines, rearranged=patch.rearranged)

    return list(map(complete, logged, reasons))


def _read_in_batches(repository: Repository, shas: list[str], progress: Progress | None) -> Iterable[dict[str, Patch]]:
    starts = range(0, len(shas), _BATCH)
    # Threads are enough: most of the time is spent in git.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = pool.map(partial(read_patches, repository), (shas[start : start + _BATCH] for start in starts))
        for start, batch in zip(starts, batches, strict=True):
            if not batch:  # a partial clone, which holds even less of what is older
                pool.shutdown(cancel_futures=True)
                return
            if progress:
                progress(start + len(batch), len(shas))
            yield batch


def without_paths(commit: Commit, paths: Collection[str]) -> Commit:
    dropped = [change for change in commit.changes if change.path in paths]
    if not dropped:
        return commit
    kept = tuple(change for change in commit.changes if change.path not in paths)
    dropped_lines = sum(1 for change in dropped for line in change.text.split(b"\n") if line.strip())
    return replace(commit, changes=kept, new_lines=commit.new_lines - dropped_lines)


def _ignored_commits(repository: Repository) -> tuple[frozenset[str], list[str]]:
    configured = repository.setting("blame.ignoreRevsFile")
    listed, notices = [], []
    for name in dict.fromkeys(filter(None, (_IGNORE_REVS, configured))):
        path = repository.root / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on an unknown user)
        if path.is_file():
            lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
            listed += [words[0] for line in lines if (words := line.partition("#")[0].split())]
        elif name == configured:
            notices.append(f"blame.ignoreRevsFile names {name}, which is not there; Penmark goes on without it.")
    return frozenset(repository.find_commits(listed) if listed else ()), notices
