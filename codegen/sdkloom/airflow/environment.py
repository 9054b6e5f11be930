# SPDX-License-Identifier: Apache-2.0

"""The pinned Airflow, in a virtual environment of its own."""

import hashlib
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from sdkloom.diagnostics import Diagnostic, UnusableInput

PINS = {
    "apache-airflow": "3.4.1",
    "apache-airflow-providers-edge3": "5.1.0",
    "apache-airflow-task-sdk": "1.4.1",
}


def airflow_python(tools: Path) -> Path:
    """The interpreter of an environment below `tools`, which is installed on first use."""
    requirements = [f"{name}=={version}" for name, version in PINS.items()]
    folder = tools / f"airflow-{hashlib.sha256(repr(requirements).encode()).hexdigest()[:8]}"
    python = folder / "bin" / "python"
    tools.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / ".done").exists():
            _uv("venv", "--clear", "--python", sys.executable, folder)
            _uv("pip", "install", "--compile-bytecode", "--python", python, *requirements)
            (folder / ".done").touch()
    return python


def _uv(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "uv", "--quiet", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        remedy = "It needs `uv` in sdkloom's environment, and a way to the package index."
        raise UnusableInput(
            Diagnostic("airflow-install", "cannot install Airflow", remedy, detail=done.stderr)
        )
