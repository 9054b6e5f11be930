# SPDX-License-Identifier: Apache-2.0

"""Running the commands of a page in docs/guides/, which start an Airflow of their own."""

import os
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from sdkloom.airflow.environment import PINS, airflow_python
from sdkloom.airflow.processes import Process
from sdkloom.airflow.server import free_port
from tests.toolchains import ROOT, TOOLS


def follow_guide(name, folder, env):
    """Runs each block in the new `folder`, or saves it if it has a title. Returns what was printed."""
    page = (ROOT / "docs/guides" / name).read_text(encoding="utf-8")
    install, *steps = [
        f"cat > {file} <<'END'\n{text}END\n" if file else text
        for file, text in re.findall(r'(?ms)^```\w+(?: title="(.*?)")?\n(.*?)^```', page)
    ]
    # The same versions are installed already, and installing them again takes minutes.
    assert dict(re.findall(r"(\S+)==(\S+)", install)).items() < PINS.items()
    folder.mkdir()
    (folder / "venv").symlink_to(airflow_python(TOOLS).parent.parent)

    script = "".join(steps).replace("8080", str(free_port()))
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("AIRFLOW")}
    inherited["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    log = folder.with_suffix(".log")
    shell = Process(["bash", "-eu", "-c", script], log, inherited | env, folder)
    shell.finish(900)
    return shell.output()


def task_states(folder):
    with closing(sqlite3.connect(folder / "airflow.db")) as database:
        return dict(database.execute("select task_id, state from task_instance"))
