"""Times every command on each repository given, beside the peers that are on the PATH. Cells are seconds / peak MB."""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.clones import commit, label, main_sources, nearest_in_size, print_table, work_tree

PENMARK = (sys.executable, "-P", "-m", "penmark")


def timed(folder: Path, *command: str) -> str:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    # 1 only says that a gate failed.
    return (
        f"{time.perf_counter() - start:.2f} / {used.ru_maxrss / 1000:.0f}" if process.returncode in (0, 1) else "failed"
    )


def time_commands(folder: Path, with_slow: bool) -> Iterator[tuple[str, str]]:
    sources = main_sources(folder)
    usual, cache = nearest_in_size(sources, 2000), Path(os.environ["PENMARK_CACHE_DIR"])
    yield "lines", f"{sum(len(source.lines) for source in sources):,}"
    yield "commits", f"{int(subprocess.check_output(['git', '-C', folder, 'rev-list', '--count', 'HEAD'])):,}"

    for name in ("metrics", "check --only limit", "check", "copies", "who FILE", "learn"):
        shutil.rmtree(cache, ignore_errors=True)
        for state in ("cold", "warm"):
            yield f"`{name}`, {state}", timed(folder, *PENMARK, *name.replace("FILE", usual.path).split())
    for occasion in ("the first commit after a pause", "one new commit"):
        commit(folder, usual)
        yield f"`learn`, {occasion}", timed(folder, *PENMARK, "learn")
    # Not HEAD~10..HEAD, which holds far more than ten where they are merges.
    ten = subprocess.check_output(["git", "-C", folder, "rev-list", "--no-merges", "-10", "HEAD"], text=True).split()
    timed(folder, *PENMARK, "review", *ten)
    yield "`review`, ten commits", timed(folder, *PENMARK, "review", *ten)
    warm = ["check --diff HEAD~10", "check FILE", "rules", "baseline"]
    for name in warm + (["evaluate", "limits", "report --output ../report.html"] if with_slow else []):
        yield f"`{name}`", timed(folder, *PENMARK, *name.replace("FILE", usual.path).split())

    suffix = Path(usual.path).suffix
    peers = {
        "git log -p, 5,000 commits": ["git", "log", "--no-merges", "-p", "-U0", "-M", "-5000", "--", f"*{suffix}"],
        "git blame FILE": ["git", "blame", usual.path],
        "jscpd": ["jscpd", "--silent", "--pattern", f"**/*{suffix}", "."],
    }
    if suffix == ".py" and with_slow:
        peers["wily build, 12 revisions"] = ["wily", "--cache", str(cache / "wily"), "build", "-n", "12", "."]
    for name, command in peers.items():
        if shutil.which(command[0]):
            subprocess.run(["git", "-C", folder, "clean", "--quiet", "--force"], check=True)  # wily insists
            yield name, timed(folder, *command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--slow", action="store_true", help="also the commands that go through history at length")
    arguments, columns = parser.parse_args(), {}
    for repository in arguments.repositories:
        with work_tree(repository) as folder:
            columns[label(repository)] = dict(time_commands(folder, arguments.slow))
    print_table(columns)


if __name__ == "__main__":
    main()
