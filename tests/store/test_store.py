import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from msgspec import Struct

from penmark.store import Store
from penmark.store.atomic import write_atomically
from penmark.store.held import HeldStore


class Learned(Struct):
    name: str
    weights: np.ndarray


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "cache", pytest.fail)


def test_a_value_comes_back_only_under_its_key(store):
    store.save("entry", "key", Learned("a", np.arange(3, dtype=np.float32)))
    loaded = store.load("entry", "key", Learned)
    assert (loaded.name, loaded.weights.tolist(), loaded.weights.dtype) == ("a", [0, 1, 2], np.float32)
    assert store.load("entry", "other", Learned) is None
    assert store.load("entry", "key", list[int]) is None


def test_any_damage_is_a_miss(store):
    store.save("entry", "key", Learned("a" * 100, np.ones((5, 4), np.float32)))
    whole, draw = (store.folder / "entry").read_bytes(), random.Random(1)
    for place in draw.sample(range(len(whole)), 60):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            (store.folder / "entry").write_bytes(damaged)
            assert store.load("entry", "key", Learned) is None


def test_only_unseen_items_are_computed(store):
    asked = []

    def lengths(items):
        asked.append(items)
        return {item: len(item) for item in items}

    assert store.remember_each("entry", "", int, ["a", "bb"], lengths) == {"a": 1, "bb": 2}
    assert list(store.remember_each("entry", "", int, ["ccc", "a"], lengths).items()) == [("ccc", 3), ("a", 1)]
    assert asked == [["a", "bb"], ["ccc"]]


def test_a_held_store_answers_at_once_and_writes_when_told(store):
    held = HeldStore(store.folder, pytest.fail)
    held.save("entry", "key", [1])
    assert (held.load("entry", "key", list[int]), held.load("entry", "other", list[int])) == ([1], None)
    assert store.load("entry", "key", list[int]) is None
    held.flush()
    assert store.load("entry", "key", list[int]) == [1]
    store.save("entry", "key", [2])
    held.forget()
    assert held.load("entry", "key", list[int]) == [2]


def test_a_cache_that_cannot_be_written_costs_a_notice(tmp_path):
    (tmp_path / "file").touch()
    notices = []
    assert Store(tmp_path / "file/cache", notices.append).remember("entry", "key", int, lambda: 3) == 3
    assert [("cannot be written" in notice) for notice in notices] == [True]


def test_writers_at_the_same_time_leave_whole_values(store):
    def write_and_read(number):
        store.save("entry", "key", [number] * 20_000)
        return len(set(store.load("entry", "key", list[int])))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, range(40))) == {1}
    assert {entry.name for entry in store.folder.iterdir()} == {"entry", "CACHEDIR.TAG"}


def test_an_atomic_write_keeps_the_mode_and_the_link(tmp_path):
    script, link = tmp_path / "run.py", tmp_path / "link.py"
    script.touch(0o750)
    link.symlink_to(script)
    write_atomically(link, b"new")
    assert (script.read_bytes(), script.stat().st_mode & 0o777, link.is_symlink()) == (b"new", 0o750, True)
