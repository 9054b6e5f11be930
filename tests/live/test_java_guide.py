# SPDX-License-Identifier: Apache-2.0

import os
import shutil
from pathlib import Path

import pytest

from tests.languages.java import QUICK_JVM
from tests.live.guides import follow_guide, task_states
from tests.sdks.java.package import SDK
from tests.toolchains import require

pytestmark = pytest.mark.live


def private_repository(folder):
    """It shares what Maven has downloaded, but keeps what the guide installs."""
    folder.mkdir()
    for group in ("com", "org"):
        shared = Path.home() / ".m2/repository" / group
        shared.mkdir(parents=True, exist_ok=True)
        (folder / group).symlink_to(shared)
    return folder


def test_the_guide_leads_to_a_green_task(tmp_path):
    require("mvn", "Maven and a JDK")
    folder, clone = tmp_path / "empty", tmp_path / "clone"
    shutil.copytree(SDK, clone / "sdks/java", ignore=shutil.ignore_patterns("target"))
    repository = f"-Dmaven.repo.local={private_repository(tmp_path / 'repository')}"
    options = " ".join([os.environ.get("MAVEN_OPTS", ""), repository, *QUICK_JVM])

    follow_guide("java-task.md", folder, {"SDKLOOM": str(clone), "MAVEN_OPTS": options})

    assert task_states(folder) == {"choose": "success", "greet": "success"}
    assert "Greeting Ada" in next(folder.glob("logs/**/task_id=greet/*.log")).read_text()
