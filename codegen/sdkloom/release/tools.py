# SPDX-License-Identifier: Apache-2.0

"""Running other ecosystems' tools."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from sdkloom.release.rows import Failed

_PATIENCE_SECONDS = 900
_LINES_SHOWN = 40
_TOOLCHAINS = {
    "go": "Go 1.24 or later",
    "java": "a JDK, 17 or later",
    "mvn": "Maven",
    "node": "Node.js 20 or later",
    "npm": "Node.js 20 or later",
    "uv": "uv",
}


def run(*command: str | Path, cwd: Path, env: Mapping[str, str] | None = None) -> str:
    """The command's standard output. If it is missing or fails, so does the row."""
    name = Path(command[0]).name
    if (program := shutil.which(command[0])) is None:
        raise Failed(f"`{name}` is not on PATH: install {_TOOLCHAINS.get(name, name)}")
    try:
        done = subprocess.run(
            [program, *command[1:]],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Failed(f"`{name}` did not finish in {_PATIENCE_SECONDS} s") from None
    if done.returncode:
        shown = " ".join(map(str, (name, *command[1:])))
        printed = (done.stdout + done.stderr).strip().splitlines()
        cause = f"`{name}` failed with status {done.returncode}"
        raise Failed(cause, [f"$ {shown}", *printed[-_LINES_SHOWN:]])
    return done.stdout
