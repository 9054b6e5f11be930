# SPDX-License-Identifier: Apache-2.0

"""Runs in Airflow's own environment: `serialise DAGS OUT`, or `accept SERIALISED OUT`."""

import json
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import DAG, BaseOperator
from airflow.serialization.serialized_objects import DagSerialization

RENAMED = {
    "_task_display_name": "task_display_name",
    "dag_id": "trigger_dag_id",
    "run_id": "trigger_run_id",
}


def keywords(options):
    def value_of(key, value):
        if key in ("start_date", "end_date"):
            return datetime.fromtimestamp(value, UTC)
        if key.endswith(("_delay", "_timeout")):
            return timedelta(seconds=value)
        return datetime.fromisoformat(value) if key == "logical_date" and value else value

    return {RENAMED.get(key, key): value_of(key, value) for key, value in options.items()}


def serialise(declared):
    inherited = {key: declared[key] for key in ("queue", "retries") if key in declared}
    options = keywords(declared.get("options", {}))
    with DAG(declared["dag_id"], schedule=declared.get("schedule"), **options) as dag:
        for task in declared["tasks"]:
            operator = TriggerDagRunOperator if "trigger" in task else BaseOperator
            options = keywords(inherited | task.get("options", {}) | task.get("trigger", {}))
            added = operator(task_id=task["task_id"], **options)
            added.set_upstream([dag.get_task(earlier) for earlier in task.get("after", ())])
    return DagSerialization.to_dict(dag)


def accept(serialised):
    """What the Dag processor does with a bundle's answer."""
    DagSerialization.fill_config_defaults(serialised)
    DagSerialization.validate_serialized_dag(serialised)
    return serialised


if __name__ == "__main__":
    step, source, out = sys.argv[1:]
    dags = json.loads(Path(source).read_text(encoding="utf-8"))
    results = [{"serialise": serialise, "accept": accept}[step](dag) for dag in dags]
    Path(out).write_text(json.dumps(results))
