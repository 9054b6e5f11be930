# SPDX-License-Identifier: Apache-2.0

"""What Airflow tells a task about itself, in the shape that both of its protocols share."""

import uuid
from datetime import UTC, datetime

START = datetime(2026, 5, 6, 7, 8, 9, 123456, UTC)
BASE_URL = "http://airflow.example/base/"


def task_instance(task_id):
    return {
        "id": str(uuid.uuid4()),
        "dag_id": "dag",
        "task_id": task_id,
        "run_id": "manual__2026-05-06T07:08:09+00:00",
        "try_number": 1,
        "map_index": -1,
        "dag_version_id": str(uuid.uuid4()),
        "queue": "tasks",
    }


def run_context(ti, args=None, **fields):
    """The task has a retry left, unless `should_retry` says otherwise."""
    unset = "logical_date data_interval_start data_interval_end end_date partition_key".split()
    return {
        "dag_run": {
            **dict.fromkeys(unset),
            "dag_id": ti["dag_id"],
            "run_id": ti["run_id"],
            "run_after": START,
            "start_date": START,
            "run_type": "manual",
            "state": "running",
            "consumed_asset_events": [],
        },
        "max_tries": 1,
        "should_retry": True,
        "arg_bindings": [
            {"name": name, "kind": "literal", "value": value}
            for name, value in (args or {}).items()
        ],
        **fields,
    }


def dag(dag_id, is_paused):
    unset = "bundle_name bundle_version relative_fileloc owners next_dagrun".split()
    return {**dict.fromkeys(unset), "dag_id": dag_id, "is_paused": is_paused, "tags": []}
