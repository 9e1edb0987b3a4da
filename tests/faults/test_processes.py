import os
import signal
import time
from contextlib import suppress

import psutil
import pytest

from benchmarks.editor import Editor

HANG = "exec sleep 600"


def limits_alone(done):
    return (done.status, [finding["code"] for finding in done.json["findings"]]) == (1, ["limit/complexity"])


def test_without_git_there_are_limits_and_a_notice(house, penmark, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = penmark("check", "--format", "json")
    assert limits_alone(done)
    assert done.err.count("git cannot be run") == 1
    assert penmark("check", "--staged").status == 2


@pytest.mark.parametrize(
    ("script", "cause"), [("echo 'fatal: bad object' >&2; exit 128", "bad object"), (HANG, "no answer")]
)
def test_a_git_that_fails_or_hangs_is_named(house, penmark, fake_git, monkeypatch, script, cause):
    monkeypatch.setattr("penmark.history.repository._PATIENCE_SECONDS", 3)
    fake_git("*' ls-tree '*", script)
    done = penmark("check", "--format", "json")
    assert limits_alone(done)
    assert cause in done.err
    failed = penmark("learn")
    assert (failed.status, cause in failed.err) == (2, True)
    assert "sleep" not in names_of(psutil.Process().children())


@pytest.mark.parametrize("ending", ["closes its pipe", "kills the server", "shuts down"])
def test_the_server_answers_while_git_hangs_and_leaves_no_process_behind(house, fake_git, ending):
    fake_git("*' diff-tree '*", HANG)
    with Editor([house.root]) as editor:
        server, path = psutil.Process(editor.server.pid), house.root / "src/new.py"
        editor.eventually(lambda: "sleep" in names_of(server.children(recursive=True)))
        family = server.children(recursive=True)
        editor.open(path)
        assert [diagnostic["code"] for diagnostic in editor.diagnostics(path)] == ["limit/complexity"]
        assert "still learning" in editor.hover(path, 0, 5)

        if ending == "shuts down":
            editor.ask("shutdown")
            editor.tell("exit")
        elif ending == "closes its pipe":
            editor.server.stdin.close()
        else:
            editor.server.kill()
        editor.server.wait(30)
        editor.eventually(lambda: not any(map(is_alive, family)))


def test_a_learner_that_is_killed_is_reported_and_can_be_run_again(house, fake_git, tmp_path):
    fake_git("*' diff-tree '*", f"mkdir {tmp_path}/once 2>/dev/null && kill -9 $PPID")
    with Editor([house.root]) as editor:
        assert editor.learned()[0]["state"] == "failed"
        editor.ask("workspace/executeCommand", command="penmark.relearn")
        editor.eventually(lambda: editor.learned()[0]["state"] == "ready")


def test_an_interrupt_ends_a_command_at_once_and_cleanly(house, fake_git, spawn):
    fake_git("*' diff-tree '*", HANG)
    run = spawn("learn", start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while "sleep" not in names_of(psutil.Process(run.pid).children()):
        time.sleep(0.05)
    os.killpg(run.pid, signal.SIGINT)
    assert (run.communicate(timeout=30)[1], run.returncode) == ("error: interrupted\n", 2)


def names_of(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # a quick git can end after it was listed
            yield process.name()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
