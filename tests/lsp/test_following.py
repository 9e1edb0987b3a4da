"""The server keeps up with its repository."""

from benchmarks.editor import PULLING
from penmark.store import cache_folder

WITH_PROGRESS = PULLING | {"window": {"workDoneProgress": True}}


def caught_up(editor, repo):
    head = repo.git("rev-parse", "HEAD")
    editor.eventually(lambda: editor.learned()[0]["head"] == head)
    return editor.learned()[0]["summary"]


def progress_bars(editor):
    return [params["value"]["kind"] for params in editor.sent("$/progress")].count("begin")


def test_a_small_step_is_learned_without_a_fuss_and_a_large_one_with_a_progress_bar(house, start, penmark):
    editor = start(WITH_PROGRESS)
    caught_up(editor, house)
    house.commit({"one.py": "one = 1\n"})
    assert "2 commits" in caught_up(editor, house)
    assert progress_bars(editor) == 1
    house.commit({f"many/m{n}.py": f"number = {n}\n" for n in range(100)})
    summary = caught_up(editor, house)
    assert progress_bars(editor) == 2
    assert summary in penmark("learn", "--fresh").out


def test_a_start_on_a_full_cache_needs_no_progress_bar(house, start, penmark):
    learned = penmark("learn").out
    editor = start(WITH_PROGRESS)
    assert caught_up(editor, house) in learned
    assert progress_bars(editor) == 0


def test_what_the_server_follows_reaches_the_cache(house, start):
    editor = start()
    caught_up(editor, house)
    (entry,) = cache_folder().glob("*/history")
    head = house.commit({"one.py": "one = 1\n"})
    assert editor.eventually(lambda: head.encode() in entry.read_bytes())


def test_a_shallow_clone_that_is_deepened_is_learned_again(house, start, tmp_path):
    house.commit({"one.py": "one = 1\n"})
    house.commit({"two.py": "two = 2\n"})
    clone = tmp_path / "clone"
    house.git("clone", "-q", "--depth=2", house.root.as_uri(), str(clone))
    editor = start(folders=[clone])
    assert editor.learned()[0]["state"] == "limited"
    house.git("-C", str(clone), "fetch", "-q", "--unshallow")
    editor.eventually(lambda: "3 commits" in editor.learned()[0]["summary"], 20)
    assert editor.learned()[0]["notices"] == []
