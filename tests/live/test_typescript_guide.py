# SPDX-License-Identifier: Apache-2.0

"""The commands of docs/guides/typescript-worker.md, which start an Airflow of their own."""

import os
import re
import sqlite3
from contextlib import closing

import pytest

from sdkloom.airflow.environment import PINS, airflow_python
from sdkloom.airflow.processes import Process
from sdkloom.airflow.server import free_port
from tests.sdks.typescript_package import copy_sdk
from tests.toolchains import ROOT, TOOLS, require

pytestmark = pytest.mark.live


def test_the_guide_leads_to_a_green_task(tmp_path):
    require("npm", "Node.js 20 or later")
    page = (ROOT / "docs/guides/typescript-worker.md").read_text(encoding="utf-8")
    install, *steps = [
        f"cat > {file} <<'END'\n{text}END\n" if file else text
        for file, text in re.findall(r'(?ms)^```\w+(?: title="(.*?)")?\n(.*?)^```', page)
    ]
    # The same versions are installed already, and installing them again takes minutes.
    assert dict(re.findall(r"(\S+)==(\S+)", install)).items() < PINS.items()
    folder = tmp_path / "empty"
    folder.mkdir()
    (folder / "venv").symlink_to(airflow_python(TOOLS).parent.parent)
    copy_sdk(tmp_path / "clone/sdks")

    script = "".join(steps).replace("8080", str(free_port()))
    env = {key: value for key, value in os.environ.items() if not key.startswith("AIRFLOW")}
    env["SDKLOOM"] = str(tmp_path / "clone")
    shell = Process(["bash", "-eu", "-c", script], tmp_path / "guide.log", env, folder)
    shell.finish(900)

    assert "hello.greet (first, try 1): success" in shell.output()
    assert "Greeting Ada" in next(folder.glob("logs/dag_id=hello/**/*.log")).read_text()
    with closing(sqlite3.connect(folder / "airflow.db")) as database:
        assert database.execute("select state from task_instance").fetchall() == [("success",)]
