# SPDX-License-Identifier: Apache-2.0

import pytest

from tests.live.guides import follow_guide, task_states
from tests.toolchains import ROOT, require

pytestmark = pytest.mark.live


def test_the_guide_leads_to_a_green_task(tmp_path):
    require("go", "Go 1.24 or later")
    folder = tmp_path / "empty"

    follow_guide("go-task.md", folder, {"SDKLOOM": str(ROOT), "GOWORK": "off"})

    assert task_states(folder) == {"choose": "success", "greet": "success"}
    assert "Greeting Ada" in next(folder.glob("logs/**/task_id=greet/*.log")).read_text()
