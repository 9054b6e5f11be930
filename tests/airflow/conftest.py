# SPDX-License-Identifier: Apache-2.0

import json
import os

import pytest

from sdkloom.cli import main


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `sdkloom airflow` in an empty folder, and gives its status and findings or output."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("AIRFLOW")]:
        monkeypatch.delenv(name)

    def run(*words):
        status = main(["airflow", *map(str, words), "--format", "json"])
        printed = capsys.readouterr().out
        return status, printed if (words[0], status) == ("render", 0) else json.loads(printed)

    return run
