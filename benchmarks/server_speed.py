"""Times the language server as an editor drives it, on each repository given."""

import argparse
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

import psutil

from benchmarks.clones import commit, label, main_sources, nearest_in_size, print_table, work_tree
from benchmarks.editor import Editor, position
from benchmarks.metrics_speed import joined
from penmark.analysis.document import Document
from penmark.metrics import Unit
from penmark.syntax.source import Source

SAMPLES = 40
LINES_TYPED = 5
CALL = re.compile(rb"\s+\w[ -~]+\w\([ -~]*\);?")
COMMITS = 5
IDLE_SECONDS = 4


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def long_functions(source: Source) -> list[Unit]:
    return [unit for unit in Document.of(source).measured.functions if unit.metrics["length"] >= 8]


def names_in(source: Source) -> list[tuple[int, int]]:
    """Where the names of some long functions stand, from the last to the first."""
    functions = long_functions(source)
    chosen = (functions[index * len(functions) // SAMPLES] for index in reversed(range(SAMPLES)))
    return [(line - 1, column) for line, column in (source.place_of(unit.name_start) for unit in chosen)]


def p95(request: Callable[[int, int], object], places: list[tuple[int, int]]) -> str:
    taken = sorted(seconds(partial(request, *place)) for place in places)
    return f"{1000 * taken[int(0.95 * len(taken)) - 1]:.1f}"


def opening(folder: Path, source: Source, state: str) -> tuple[Editor, dict[str, str]]:
    path, name = folder / source.path, names_in(source)[0]
    start = time.perf_counter()
    editor = Editor([folder])
    editor.open(path)
    steps: dict[str, Callable[[], object]] = {
        "first diagnostics": lambda: editor.diagnostics(path),
        "first authorship": lambda: editor.eventually(lambda: "Style alone" in editor.hover(path, *name), 600),
        "all learned": lambda: editor.learned(600),
    }
    row = {}
    for step, wait in steps.items():
        wait()
        row[f"{state}: {step}, s"] = f"{time.perf_counter() - start:.2f}"
    return editor, row


def editing(editor: Editor, path: Path, source: Source) -> dict[str, str]:
    comment, places = f"{source.language.line_comment} an edit\n", names_in(source)

    def paste(line: int, _column: int) -> None:
        editor.edit(path, (line, 0), comment)
        editor.diagnostics(path)
        editor.edit(path, (line, 0), "", (line + 1, 0))

    def keystroke(line: int, column: int) -> None:
        if column == 0:
            editor.edit(path, (line, 0), "", (line, len(source.lines[line])))
        editor.edit(path, (line, column), chr(source.lines[line][column]))
        editor.diagnostics(path)

    def actions(line: int, column: int) -> None:
        editor.actions(path, {"start": position(line, column), "end": position(line, column)})

    editor.about("penmark/authorship", path)  # which waits for the blame
    requests: dict[str, Callable[[int, int], object]] = {
        "hover": lambda line, column: editor.hover(path, line, column),
        "code lenses": lambda *_: editor.about("textDocument/codeLens", path),
        "overlay": lambda *_: editor.about("penmark/authorship", path),
        "copies": lambda *place: editor.about("penmark/copies", path, position=position(*place)),
        "edit to all diagnostics": paste,
        "code actions": actions,
    }
    row = {f"{name}, ms": p95(request, places) for name, request in requests.items()}
    # Most of these keystrokes leave the syntax broken, as real ones do.
    typed = [place for line, _ in places[:: SAMPLES // LINES_TYPED] for place in typing_below(source, line)]
    return row | {"keystroke to limits, ms": p95(keystroke, list(dict.fromkeys(typed)))}


def typing_below(source: Source, line: int) -> list[tuple[int, int]]:
    """The place of each character in the next line that holds a call."""
    calls = (row for row in range(line + 1, len(source.lines)) if CALL.fullmatch(source.lines[row]))
    return [(row, column) for row in islice(calls, 1) for column in range(len(source.lines[row]))]


def time_server(folder: Path) -> dict[str, str]:
    sources = main_sources(folder)
    usual = nearest_in_size(sources, 2000)
    suffix = Path(usual.path).suffix
    with_code = list(islice(filter(long_functions, sources), 600))
    small, large = (replace(joined(with_code, lines), path=f"joined_{lines}{suffix}") for lines in (2000, 20_000))
    row = {"lines in the file": f"{len(usual.lines):,}"}
    editor, cold = opening(folder, usual, "cold")
    with editor:
        row |= cold
    editor, warm = opening(folder, usual, "warm")
    with editor:
        row |= warm | editing(editor, folder / usual.path, usual)
        row["the first commit after a pause, s"] = f"{following(editor, commit(folder, small)):.2f}"
        taken = [following(editor, commit(folder, usual)) for _ in range(COMMITS)]
        row["a new commit, s"] = f"{median(taken):.2f} (at most {max(taken):.2f})"
        server = psutil.Process(editor.server.pid)
        peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
        row["memory now / at most, MB"] = f"{server.memory_info().rss / 1e6:.0f} / {int(peak) * 1024 / 1e6:.0f}"
        server.cpu_percent()
        time.sleep(IDLE_SECONDS)
        row["idle, % of a core"] = f"{server.cpu_percent():.1f}"
        following(editor, commit(folder, large))
        # Until their commits are on the base branch, all of the joined files would count as new.
        subprocess.run(["git", "-C", folder, "update-ref", "refs/remotes/origin/HEAD", "HEAD"], check=True)
        time.sleep(IDLE_SECONDS / 2)
        new = replace(usual, path=f"new{suffix}")
        (folder / new.path).write_bytes(new.data)
        for name, source in (("2,000 lines", small), ("20,000 lines", large), ("a new file", new)):
            editor.open(folder / source.path)
            row |= {f"{name}: {key}": value for key, value in editing(editor, folder / source.path, source).items()}
    return row


def following(editor: Editor, head: str) -> float:
    taken = seconds(lambda: editor.eventually(lambda: editor.learned()[0]["head"] == head))
    time.sleep(1)  # nobody commits again at once
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    columns = {}
    for repository in parser.parse_args().repositories:
        with work_tree(repository) as folder:
            columns[label(repository)] = time_server(folder)
    print_table(columns)


if __name__ == "__main__":
    main()
