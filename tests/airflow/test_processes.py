# SPDX-License-Identifier: Apache-2.0

"""Whatever a process starts has ended when the pipe that they all inherited closes."""

import os
import select
import subprocess
import sys

import pytest

from sdkloom.airflow.processes import Process, RunFailed

STUBBORN = ["sh", "-c", "trap '' TERM; exec > pipe; sleep 600 & echo up; wait"]


@pytest.fixture
def pipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    yield lambda: os.read(reader, 100) if select.select([reader], [], [], 60)[0] else "nothing"
    os.close(reader)


def test_stopping_ends_the_whole_group(pipe, tmp_path):
    process = Process(STUBBORN, tmp_path / "log", os.environ)
    assert pipe() == b"up\n"
    process.stop(grace=0)
    assert pipe() == b""


def test_the_group_ends_even_if_its_owner_is_killed(pipe):
    script = f"""if True:
        import os, pathlib, time
        from sdkloom.airflow.processes import Process
        process = Process({STUBBORN!r}, pathlib.Path("log"), os.environ)
        print(flush=True)
        time.sleep(600)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as owner:
        owner.stdout.readline()
        started = pipe()
        owner.kill()
    assert (started, pipe()) == (b"up\n", b"")


def test_a_failure_shows_the_status_and_output(tmp_path):
    process = Process(
        ["sh", "-c", "echo no such module; exit 3"], tmp_path / "build.log", os.environ
    )
    with pytest.raises(RunFailed, match="build ended with status 3\nno such module"):
        process.finish()
