# SPDX-License-Identifier: Apache-2.0

"""Background processes that cannot outlive this one, and waiting for what they do."""

import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Command = Sequence[str | Path]

# Sits in a process's group and kills the group when our end of its standard input closes, which
# happens even if we are killed. While it lives, the group's id cannot pass to a stranger.
_REAPER = ("sh", "-c", "trap '' INT TERM; read _; kill -KILL 0")


class RunFailed(Exception):
    """A process ended too early, or something that we waited for never came."""


class Process:
    """A command in a process group of its own, with its output in a file."""

    def __init__(
        self, command: Command, log: Path, env: Mapping[str, str], cwd: Path | None = None
    ) -> None:
        self.log = log
        with log.open("ab") as output:
            self.popen = subprocess.Popen(
                command,
                cwd=cwd,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=0,
            )
        self._reaper = subprocess.Popen(
            _REAPER, stdin=subprocess.PIPE, process_group=self.popen.pid
        )

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def check_alive(self) -> None:
        if self.popen.poll() is not None:
            raise self._failure()

    def finish(self, seconds: float = 600) -> None:
        """Wait for the command to succeed."""
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(seconds)
        self.stop(grace=0)
        if self.popen.returncode != 0:
            raise self._failure()

    def stop(self, grace: float = 10) -> None:
        self.popen.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.popen.wait(grace)
        self._reaper.communicate()
        self.popen.kill()  # In case it has left its group.
        self.popen.wait()

    def _failure(self) -> RunFailed:
        status = self.popen.returncode
        return RunFailed(f"{self.log.stem} ended with status {status}\n{self.output()[-4000:]}")


def wait_for(what: str, probe: Callable[[], T | None], seconds: float = 600) -> T:
    """The first true result of `probe`, which is asked less often as time passes."""
    deadline, pause = time.monotonic() + seconds, 0.2
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise RunFailed(f"waited {seconds:g} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.3, 1.5)
    return found
