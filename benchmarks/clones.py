"""A scratch work tree of any repository, with a cache of its own, and the table that timings are printed in."""

import os
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from penmark.syntax.source import Source
from penmark.workspace.project import Listener
from penmark.workspace.projects import Projects


@contextmanager
def work_tree(repository: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "tree"
        subprocess.run(["git", "clone", "--quiet", "--shared", repository, folder], check=True)
        os.environ["PENMARK_CACHE_DIR"] = str(folder.with_name("cache"))
        yield folder


def main_sources(folder: Path) -> list[Source]:
    """The handwritten files in the language that has most of them."""
    project = Projects(Listener()).around(folder)
    sources = [source for source in project.committed_sources(project.committed_blobs()) if not source.cells]
    ((language, _),) = Counter(source.language for source in sources).most_common(1)
    return [source for source in sources if source.language == language]


def nearest_in_size(sources: list[Source], lines: int) -> Source:
    return min(sources, key=lambda source: abs(len(source.lines) - lines))


def commit(folder: Path, source: Source) -> str:
    """Commits a source with twenty new lines at its end, as the most active author, and gives the commit's hash."""
    added = "".join(f"{source.language.line_comment} Remark {uuid4()}\n" for _ in range(20))
    (folder / source.path).write_bytes(source.data + added.encode())
    git = ["git", "-C", str(folder)]
    authors = subprocess.check_output([*git, "log", "--max-count=1000", "--format=%an%x00%ae"], text=True).splitlines()
    name, email = Counter(author for author in authors if "[bot]" not in author).most_common(1)[0][0].split("\0")
    git += ["-c", f"user.name={name}", "-c", f"user.email={email}"]
    subprocess.run([*git, "add", "--force", source.path], check=True)
    subprocess.run([*git, "commit", "--quiet", "--message", "Add a remark"], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def label(repository: Path) -> str:
    return (repository.parent.name if repository.name == "repo" else repository.name).rpartition("+")[2]


def print_table(columns: Mapping[str, Mapping[str, str]]) -> None:
    """In Markdown."""
    rows = dict.fromkeys(row for column in columns.values() for row in column)
    print("| |", " | ".join(columns), "|")
    print(f"|---|{'--:|' * len(columns)}")
    for row in rows:
        print(f"| {row} |", " | ".join(column.get(row, "") for column in columns.values()), "|")
