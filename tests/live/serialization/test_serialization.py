# SPDX-License-Identifier: Apache-2.0

"""Each SDK serialises the Dags of dags.json as Airflow's own Python does."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from sdkloom.airflow.environment import airflow_python
from tests.airflow.fake_supervisor import parse_dags
from tests.toolchains import ROOT, TOOLS, run
from tests.vectors.comparing import meaning

pytestmark = pytest.mark.live

HERE = Path(__file__).parent
DAGS = HERE / "dags.json"
SCHEMA = json.loads((ROOT / "specs/dag.json").read_text(encoding="utf-8"))["definitions"]
LOCATIONS = ("fileloc", "relative_fileloc", "_processor_dags_folder", "bundle_name")
# What Airflow takes these to be when they are absent, though the schema does not say so.
UNSTATED_DEFAULTS = {"has_retry_policy": False, "_needs_expansion": False}


def in_airflow(step, source, folder):
    out, env = folder / f"{step}.json", {"AIRFLOW_HOME": str(folder)}
    run(airflow_python(TOOLS), "-P", HERE / "in_airflow.py", step, source, out, env=env)
    return {dag["dag"]["dag_id"]: comparable(dag) for dag in json.loads(out.read_text())}


def without_defaults(members, definition):
    properties = SCHEMA[definition]["properties"]
    defaults = {name: rule.get("default") for name, rule in properties.items()} | UNSTATED_DEFAULTS
    return {
        name: value
        for name, value in members.items()
        if value not in (None, [], {}, defaults.get(name)) and name not in LOCATIONS
    }


def comparable(serialised):
    """All of it, but for where the file lies, spelt-out defaults, and the class of a plain task."""
    dag = without_defaults(serialised["dag"], "dag")
    for task in dag.get("tasks", ()):
        task["__var"] = without_defaults(task["__var"], "operator")
        if task["__var"].get("task_type") != "TriggerDagRunOperator":
            task["__var"] |= {"task_type": None, "_task_module": None}
    return meaning({**serialised, "dag": dag})


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return in_airflow("serialise", DAGS, tmp_path_factory.mktemp("python"))


@pytest.mark.parametrize("language", ["go", "java"])
def test_a_bundle_serialises_its_dags_as_python_does(language, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("SERIALIZATION_DAGS", str(DAGS))
    result = parse_dags(import_module(f"tests.live.serialization.{language}").build(tmp_path))
    assert not result.get("import_errors")

    answer = tmp_path / "answer.json"
    answer.write_text(json.dumps([dag["data"] for dag in result["serialized_dags"]]))
    accepted = in_airflow("accept", answer, tmp_path)

    assert list(accepted) == list(expected)
    for dag_id, dag in accepted.items():
        assert dag == expected[dag_id]
