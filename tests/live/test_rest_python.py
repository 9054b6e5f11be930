# SPDX-License-Identifier: Apache-2.0

"""A Python client made from the public REST API's spec, as it ships in Airflow's package."""

import json
from pathlib import Path

import pytest

from sdkloom.airflow.rest import Run
from sdkloom.cli import main
from tests.languages.python import run_program

pytestmark = pytest.mark.live

PROGRAM = """
import json

from rest_client.rest import RestClient, models

pages: list[int] = []
with RestClient(URL, on_response=lambda response, _: pages.append(response.status_code)) as client:
    dags = [dag.dag_id for dag in client.dags.list_all(limit=2, dag_id_pattern="lifecycle_")]
    page_count = len(pages)
    body = models.TriggerDAGRunPostBody(logical_date=None, conf={"from": "rest_python"})
    run = client.dag_runs.trigger("lifecycle_target", body)
print(json.dumps({"dags": dags, "pages": page_count, "run": run.dag_run_id}))
"""
DAGS = [f"lifecycle_{name}" for name in ("go", "java", "python", "target", "typescript")]


def test_it_lists_dags_across_pages_and_starts_a_run(airflow, tmp_path):
    (spec,) = Path(airflow.python).parents[1].glob("lib/**/v2-rest-api-generated.yaml")
    overlay = Path(__file__).with_name("rest-overlay.yaml")
    options = {
        "spec": spec,
        "overlay": overlay,
        "out": tmp_path,
        "name": "rest",
        "target": "python",
    }
    assert main(["generate", *(f"--{name}={value}" for name, value in options.items())]) == 0
    airflow.wait_for_dags(*DAGS)

    report = json.loads(run_program(tmp_path / "python", PROGRAM.replace("URL", repr(airflow.url))))

    assert (sorted(report["dags"]), report["pages"]) == (DAGS, 3)
    run = Run(airflow.rest, "lifecycle_target", report["run"])
    assert run.details()["conf"] == {"from": "rest_python"}
