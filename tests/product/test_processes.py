"""What a command does to the world round it: its children, its streams and the user's files."""

import contextlib
import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

CREEK = Path(sys.executable).with_name("creek")
SAMPLES = ["lock.pl", "--queries", "queries.pl"]
TRAIN = ["train", *SAMPLES, "--network", "ranker"]
PATIENCE = 30


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize(
    ("words", "stop"),
    [
        (["optimise", *SAMPLES, "-o", "out"], signal.SIGINT),
        (["compare", *SAMPLES, "--report", "out"], signal.SIGINT),
        (["record", "lock.pl", "-o", "out"], signal.SIGINT),
        ([*TRAIN, "-o", "out"], signal.SIGKILL),
    ],
)
def test_a_stopped_command_leaves_nothing(extend, folder, words, stop):
    extend(
        ":- current_prolog_flag(pid, Pid), tell(draft), write(Pid), told, rename_file(draft, pid),"
        "   repeat, catch(sleep(1), _, true), fail.\n"
    )
    with subprocess.Popen(
        [CREEK, *words],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        try:
            wait_until((folder / "pid").exists)
            command.send_signal(stop)
            errors = command.communicate(timeout=PATIENCE)[1]
        finally:
            command.kill()
    wait_until(lambda: not is_running((folder / "pid").read_text()))
    assert not (folder / "out").exists()
    if stop == signal.SIGINT:
        assert (command.returncode, errors) == (130, "Interrupted.\n")
        assert {path.name for path in folder.iterdir()} == {"lock.pl", "queries.pl", "pid"}


@pytest.mark.parametrize(
    "words", [["optimise", *SAMPLES, "-o", "fast.pl"], ["explain", *SAMPLES], TRAIN]
)
def test_a_query_that_writes_a_file_runs_once(succeeds, extend, folder, words):
    extend(
        "log :- code(A, _, _, _), digit(A), !, append(log), write(A), told, write(noise).\n",
        "log.\ncode(_, _, _, _).\n",
    )
    done = succeeds(*words)
    assert (folder / "log").read_text() == "1"
    assert "noise" not in done.stdout.split()
    assert done.stderr == ""


def test_compare_leaves_out_a_query_that_writes_a_file(succeeds, extend, folder):
    succeeds(*TRAIN)
    extend("log :- append(log), write(x), told.\n", "log.\ncode(1, _, _, _).\n")
    done = succeeds("compare", *SAMPLES, "--json")
    assert not (folder / "log").exists()
    assert json.loads(done.stdout)["queries"] == 1
    assert done.stderr.startswith("Left out 1 ")


def test_progress_shows_on_a_terminal_and_stays_out_of_the_result(folder):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [CREEK, "sample", "lock.pl", "code/4", "-n", "1", "--given", "----"],
        cwd=folder,
        env={**os.environ, "TERM": "xterm"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as command:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # How Linux says that the other side has closed.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert command.stdout.read() == b"code(_, _, _, _).\n"
    assert b"Loading" in shown
