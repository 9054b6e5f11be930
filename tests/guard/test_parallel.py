# SPDX-License-Identifier: Apache-2.0

"""The forked map and its progress bar."""

import os
import select
import signal
import subprocess
import sys
import termios
import time

import pytest

from sdkloom.diagnostics import UnusableInput, unusable
from sdkloom.parallel import parallel_map
from sdkloom.progress import with_progress


@pytest.mark.parametrize("processes", ["1", "3"])
@pytest.mark.parametrize("count", [0, 1, 2, 700])
def test_results_keep_their_order(monkeypatch, processes, count):
    monkeypatch.setenv("SDKLOOM_PROCESSES", processes)
    assert parallel_map(lambda n: [n] * 200, range(count)) == [[n] * 200 for n in range(count)]


def in_a_worker(action, tmp_path, monkeypatch):
    """The first item holds the caller until a worker has taken the second."""
    monkeypatch.setenv("SDKLOOM_PROCESSES", "2")

    def wait():
        while not (tmp_path / "taken").exists():
            time.sleep(0.005)
        return os.getpid()

    def act():
        (tmp_path / "taken").touch()
        return action()

    return parallel_map(lambda step: step(), [wait, act])


def test_work_is_shared(tmp_path, monkeypatch):
    first, second = in_a_worker(os.getpid, tmp_path, monkeypatch)
    assert first == os.getpid() != second


def test_a_workers_diagnostics_reach_the_caller(tmp_path, monkeypatch):
    def fail():
        raise unusable("code", "message", "remedy", None)

    with pytest.raises(UnusableInput) as caught:
        in_a_worker(fail, tmp_path, monkeypatch)
    assert caught.value.diagnostics[0].remedy == "remedy"


def test_a_killed_worker_is_an_error(tmp_path, monkeypatch):
    with pytest.raises(OSError, match="worker process died"):
        in_a_worker(lambda: os.kill(os.getpid(), signal.SIGKILL), tmp_path, monkeypatch)


WAITS_TO_BE_SEEN = """
import sys
from sdkloom.progress import with_progress
with with_progress(str, 2, "Working") as work:
    work(1)
    sys.stdin.read()
"""


def test_progress_shows_on_a_terminal():
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [sys.executable, "-c", WAITS_TO_BE_SEEN]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"1/2" not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 1024)
    os.close(screen)
    assert (process.returncode, b"Working" in shown, b"1/2" in shown) == (0, True, True)


def test_a_pipe_gets_no_progress():
    with with_progress(str, 2, "Working") as work:
        assert work is str
