"""Turns what a user asks `penmark who` about into pieces of code, and attributes them."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from penmark.analysis.authorship import Attribution, Origins, attribute_lines
from penmark.analysis.document import Document
from penmark.authorship.reading import Reading
from penmark.errors import PenmarkError
from penmark.history.reading import git_user
from penmark.history.repository import GitError
from penmark.syntax.languages import LANGUAGES
from penmark.syntax.source import Source
from penmark.workspace.authors import learn_authors
from penmark.workspace.base import blame_of
from penmark.workspace.files import File, find_files
from penmark.workspace.project import Project
from penmark.workspace.projects import Projects

STDIN = "-"
_WITH_LINE = re.compile(r"(.+):(\d+)", re.DOTALL)


class Target(NamedTuple):
    project: Project
    source: Source
    rows: range  # of the source's lines, from 0
    line: int | None = None  # as asked
    function: str | None = None
    lack: str | None = None  # why there is nothing to attribute

    @property
    def shown(self) -> str:
        return STDIN if self.source.path == STDIN else self.project.shown(self.source.path)

    @property
    def code(self) -> bytes:
        return b"\n".join(self.source.lines[self.rows.start : self.rows.stop])


def whole(project: Project, source: Source) -> Target:
    return Target(project, source, range(len(source.lines)), lack="it is not text" if b"\0" in source.data else None)


def find_targets(projects: Projects, named: str) -> Iterator[Target]:
    """Those of a file, a folder or FILE:LINE."""
    with_line = None if Path(named).exists() else _WITH_LINE.fullmatch(named)
    if with_line is None:
        is_folder = Path(named).is_dir()
        yield from (_file_in_folder(file) if is_folder else _file(file) for file in find_files(projects, [Path(named)]))
    elif Path(with_line[1]).is_dir():
        raise PenmarkError(f"{with_line[1]} is a folder, so it has no line {with_line[2]}")
    else:
        (file,) = find_files(projects, [Path(with_line[1])])
        yield _function(file, int(with_line[2]))


def attribute_targets(targets: Sequence[Target]) -> list[Attribution]:
    authors = {project: learn_authors(project) for project in dict.fromkeys(target.project for target in targets)}
    histories = {project: project.history() for project in authors}
    user_of = cache(lambda project: project.repository and git_user(project.repository, histories[project]))
    sources = {(target.project, target.source.path): target.source for target in targets if not target.lack}

    def origins_of(project: Project, source: Source) -> Origins | None:
        if project.repository is None or source.path == STDIN or source.cells:
            return None
        try:
            return blame_of(project, histories[project], source).of(source.lines)
        except GitError:
            project.notify("Git cannot blame every file in this clone, so some recorded authors are not shown.")
            return None

    with ThreadPoolExecutor() as pool:
        origins = {key: pool.submit(origins_of, key[0], source) for key, source in sources.items()}
        found = []
        for done, (project, source, rows, *_, lack) in enumerate(targets):
            project.progress("Attributing", done, len(targets))
            if lack:
                found.append(Attribution(Reading(reason=lack)))
            else:
                blamed = origins[project, source.path].result()
                found.append(attribute_lines(source, rows, authors[project], blamed, user_of(project)))
    return found


def _file(file: File) -> Target:
    return whole(file.project, file.project.read(file.path))


def _file_in_folder(file: File) -> Target:
    """One file that cannot be read does not spoil the rest."""
    try:
        return _file(file)
    except PenmarkError as error:
        return Target(file.project, Source(file.path, LANGUAGES[0], b""), range(0), lack=str(error))


def _function(file: File, line: int) -> Target:
    source = file.project.read(file.path)
    unit = Document.of(source).measured.function_at(line)
    if unit is None:
        return Target(file.project, source, range(0), line, lack=f"there is no function at line {line}")
    return Target(file.project, source, range(source.line_of(unit.start) - 1, unit.end_line), line, unit.name)
