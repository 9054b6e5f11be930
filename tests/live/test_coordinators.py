# SPDX-License-Identifier: Apache-2.0

"""What `sdkloom airflow` believes and makes, held against Airflow's own code."""

import json

import pytest

from sdkloom.airflow.bundles import SCHEMA_VERSIONS, pack
from sdkloom.airflow.coordinators.classes import CLASSPATHS, KWARGS
from sdkloom.airflow.coordinators.declaring import as_cfg, settings_for
from sdkloom.airflow.environment import airflow_python
from tests.toolchains import TOOLS, run

pytestmark = pytest.mark.live

PROBE = """
import inspect, json, pathlib
from airflow.sdk.coordinators.executable._bundle_reader import read_bundle_source
from airflow.sdk.execution_time.coordinator import get_coordinator_manager
from airflow.sdk.execution_time.schema.versions import get_bundle
manager = get_coordinator_manager()
built = {queue: manager.for_queue(queue) for queue in ("executable", "java", "node")}
pathlib.Path("seen.json").write_text(json.dumps({
    "kwargs": {queue: sorted(inspect.signature(type(one)).parameters) for queue, one in built.items()},
    "main_class": built["java"].main_class,
    "source": read_bundle_source(pathlib.Path("bundle"), "dag \\U0001f9f5"),
    "versions": sorted(version.value for version in get_bundle().versions),
}))
"""


def test_airflow_reads_our_settings_and_bundles_as_we_mean_them(tmp_path):
    declared = {runtime: {"runtime": runtime, "queues": [runtime]} for runtime in CLASSPATHS}
    declared["java"]["main_class"] = "Outer$HOME 100%"
    (tmp_path / "airflow.cfg").write_text(as_cfg(settings_for(declared, lambda *_: None)))
    metadata = {"sdk": {"supervisor_schema_version": "2026-12-01"}, "dags": {"dag \U0001f9f5": {}}}
    (tmp_path / "bundle").write_bytes(pack(b"program", metadata, ("main.go", "// café")))

    run(airflow_python(TOOLS), "-c", PROBE, cwd=tmp_path, env={"AIRFLOW_HOME": str(tmp_path)})

    assert json.loads((tmp_path / "seen.json").read_text()) == {
        "kwargs": {runtime: sorted(kwargs) for runtime, kwargs in KWARGS.items()},
        "main_class": "Outer$HOME 100%",
        "source": "// café",
        "versions": list(SCHEMA_VERSIONS),
    }
