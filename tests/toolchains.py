# SPDX-License-Identifier: Apache-2.0

"""Running other languages' tools from tests."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "build" / "tools"


def require(program, install):
    """The program's path. Without it a test fails in CI, and elsewhere is skipped."""
    if found := shutil.which(program):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs `{program}`: install {install}")


def run(*command, cwd=None, env=None, timeout=900):
    """The command's standard output. A failure shows all that it printed."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout[-6000:]}{done.stderr[-6000:]}"
    return done.stdout


def installed(name, install):
    """A folder that `install(folder)` fills once. Put the tools' versions in `name`."""
    folder = TOOLS / name
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(TOOLS / f"{name}.lock"):
        if not (folder / ".done").exists():
            install(folder)
            (folder / ".done").touch()
    return folder
