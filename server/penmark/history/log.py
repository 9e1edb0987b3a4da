"""Reads commits' headers and trailers, with `.mailmap` applied."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from penmark.history.commits import Commit
from penmark.history.people import Person
from penmark.history.repository import Repository

_SIGNATURE = r"([^<\n]*?) ?<([^>\n]*)>"
_AUTHOR = re.compile(rf"^author {_SIGNATURE}(?: (\d+) ([+-])(\d+)(\d\d))?", re.MULTILINE)
_COMMITTER = re.compile(rf"^committer {_SIGNATURE}", re.MULTILINE)
_PARENT = re.compile(r"^parent (\w+)", re.MULTILINE)
_COAUTHOR = re.compile(rf"^co-authored-by: *{_SIGNATURE}", re.IGNORECASE | re.MULTILINE)
_ASSISTANT_TRAILER = re.compile(r"^(?:ai-)?(?:assisted|generated)-(?:by|with): *\S", re.IGNORECASE | re.MULTILINE)
_NOBODY = Person("", "")


def read_log(repository: Repository, shas: Sequence[str]) -> list[Commit]:
    """Some commits, in the order asked and without their changes."""
    commits = read_headers(repository, shas)
    proper = apply_mailmap(repository, signatures(commits))
    return [rename(commit, proper.__getitem__) for commit in commits]


def read_headers(repository: Repository, shas: Sequence[str]) -> list[Commit]:
    """As `read_log`, but signed as they were made, which never changes."""
    output = repository.run("rev-list", "--header", "--stdin", "--no-walk=unsorted", "--", lines=shas) if shas else b""
    return [_parse(entry) for entry in output.decode(errors="replace").split("\0")[:-1]]


def apply_mailmap(repository: Repository, people: Iterable[Person]) -> dict[Person, Person]:
    asked = list(people)
    answers = repository.run("check-mailmap", "--stdin", lines=map(str, asked)).decode(errors="replace")
    proper = (Person(*found) for found in re.findall(rf"^{_SIGNATURE}", answers, re.MULTILINE))
    return dict(zip(asked, proper, strict=True))


def signatures(commits: Iterable[Commit]) -> set[Person]:
    return {person for commit in commits for person in (commit.author, commit.committer, *commit.coauthors)}


def rename(commit: Commit, proper: Callable[[Person], Person]) -> Commit:
    """The commit with each signature replaced. Authors who name themselves in a trailer have no co-author."""
    author, others = proper(commit.author), commit.coauthors
    if others:
        others = tuple(person for person in dict.fromkeys(map(proper, others)) if person != author)
    return replace(commit, author=author, committer=proper(commit.committer), coauthors=others)


def _parse(entry: str) -> Commit:
    header, _, indented = entry.partition("\n\n")
    message = indented.removeprefix("    ").replace("\n    ", "\n")
    signed_by, committed_by = _AUTHOR.search(header), _COMMITTER.search(header)
    name, email, time, sign, hours, minutes = signed_by.groups("0") if signed_by else ("", "", "0", "+", "0", "0")
    author = Person(name, email)
    credited = [Person(*found) for found in _COAUTHOR.findall(message)]
    return Commit(
        sha=header.partition("\n")[0],
        parents=tuple(_PARENT.findall(header)),
        author=author,
        committer=Person(*committed_by.groups()) if committed_by else _NOBODY,
        time=int(time),
        utc_offset=(int(hours) * 60 + int(minutes)) * (-1 if sign == "-" else 1),
        message=message,
        signed="\ngpgsig" in header,
        coauthors=tuple(person for person in credited if not (person.is_assistant or person.is_bot)),
        assisted=any(person.is_assistant for person in (author, *credited)) or bool(_ASSISTANT_TRAILER.search(message)),
    )
