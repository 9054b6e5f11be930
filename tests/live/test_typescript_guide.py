# SPDX-License-Identifier: Apache-2.0

import pytest

from tests.live.guides import follow_guide, task_states
from tests.sdks.typescript_package import copy_sdk
from tests.toolchains import require

pytestmark = pytest.mark.live


def test_the_guide_leads_to_a_green_task(tmp_path):
    require("npm", "Node.js 20 or later")
    folder, clone = tmp_path / "empty", tmp_path / "clone"
    copy_sdk(clone / "sdks")

    printed = follow_guide("typescript-worker.md", folder, {"SDKLOOM": str(clone)})

    assert "hello.greet (first, try 1): success" in printed
    assert task_states(folder) == {"greet": "success"}
    assert "Greeting Ada" in next(folder.glob("logs/dag_id=hello/**/*.log")).read_text()
