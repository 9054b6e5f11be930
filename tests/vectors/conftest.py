# SPDX-License-Identifier: Apache-2.0

import json
import os
from dataclasses import dataclass
from pathlib import Path

import pytest

from sdkloom.config.sdks import TARGETS
from sdkloom.ir.names import snake
from tests.vectors.driver import Driver

FOLDER = Path(os.environ.get("SDKLOOM_CASES") or Path(__file__).with_name("cases")).resolve()


@dataclass
class Case:
    folder: Path
    expect: dict

    @property
    def api(self):
        return snake(f"case {self.folder.name}")


CASES = [
    Case(path.parent, json.loads(path.read_text("utf-8-sig")))
    for path in sorted(FOLDER.glob("**/expect.json"))
]


def pytest_generate_tests(metafunc):
    """A test marked `vectors(key)` runs for each entry that a case has under that key."""
    if marker := metafunc.definition.get_closest_marker("vectors"):
        assert CASES, f"{FOLDER} holds no case"
        rows = [
            pytest.param(case, vector, id=f"{case.folder.name}-{index}")
            for case in CASES
            for index, vector in enumerate(_as_list(case.expect.get(marker.args[0], [])))
        ]
        metafunc.parametrize(("case", "vector"), rows)


def _as_list(entry):
    return entry if isinstance(entry, list) else [entry]


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in TARGETS],
)
def language(request):
    return request.param


@pytest.fixture(scope="session")
def driver(language, tmp_path_factory):
    specs = {case.api: case.folder / "openapi.yaml" for case in CASES}
    with Driver(language, specs, tmp_path_factory.mktemp("vectors")) as running:
        yield running
