# SPDX-License-Identifier: Apache-2.0

"""Each client takes a task through its life. lifecycle/__init__.py says what the programs do."""

import base64
import json
import re
from importlib import import_module
from urllib.parse import unquote

import pytest

from sdkloom.airflow.rest import Run

pytestmark = pytest.mark.live

DOCUMENT = {
    "text": 'café "☃" \\ \U0001f9f5',
    "numbers": [0, -1, 2.5, 2**53 + 1],
    "nested": {"none": None, "yes": True, "empty": [{}, []]},
}
JOB = r"NAME/work/[^/]+/1/-1"
TASK = r"/execution/task-instances/[^/]+"
XCOM = r"/execution/xcoms/NAME/[^/]+/work"
TARGET = "/execution/dag-runs/lifecycle_target/NAME"
CALLS = [
    "POST /edge_worker/v1/worker/NAME 200",
    "PATCH /edge_worker/v1/worker/NAME 200",
    "POST /edge_worker/v1/jobs/fetch/NAME 200",
    f"PATCH /edge_worker/v1/jobs/state/{JOB}/running 200",
    f"PATCH {TASK}/run 200",
    f"PUT {TASK}/heartbeat 204",
    "GET /execution/variables/lifecycle/document 200",
    f"POST {XCOM}/nested/key 201",
    f"GET {XCOM}/nested/key 200",
    "GET /execution/connections/lifecycle 200",
    f"GET {XCOM}/absent 404",
    "GET /execution/dags/lifecycle_target 200",
    f"POST {TARGET} 204",
    f"POST {TARGET} 409",
    f"POST {TARGET}/clear 204",
    f"GET {TARGET}/state 200",
    "GET /execution/dags/lifecycle_target 200",
    f"POST {XCOM}/return_value 201",
    f"POST /edge_worker/v1/logs/push/{JOB} 200",
    f"PATCH {TASK}/state 204",
    f"PATCH /edge_worker/v1/jobs/state/{JOB}/success 200",
    "PATCH /edge_worker/v1/worker/NAME 200",
]


@pytest.fixture(scope="module", autouse=True)
def secrets(airflow):
    variable = {"key": "lifecycle/document", "value": json.dumps(DOCUMENT)}
    connection = {"conn_type": "generic", "host": "db.example", "port": 5432}
    airflow.rest.post("variables", body=variable)
    airflow.rest.post("connections", body={"connection_id": "lifecycle", **connection})


@pytest.mark.parametrize("language", ["python", "go", "typescript", "java"])
def test_a_client_takes_a_task_through_its_life(airflow, proxy, language, tmp_path):
    name = f"lifecycle_{language}"
    command = import_module(f"tests.live.lifecycle.{language}").build(tmp_path)
    airflow.wait_for_dags(name, "lifecycle_target")
    run = airflow.rest.start_run(name)
    settings = {**airflow.worker_settings, **proxy.settings, "LIFECYCLE_NAME": name}
    airflow.start(name, command, settings, tmp_path).finish()
    airflow.wait_for("the run to end", run.has_ended)

    task = run.task("work")
    assert (task["state"], task["try_number"], task["hostname"]) == ("success", 1, name)
    assert run.xcom("work", "nested/key") == DOCUMENT
    report = run.xcom("work")
    assert report.pop("run_state") in ("queued", "running", "success")
    assert report == {
        "xcom": DOCUMENT,
        "host": "db.example",
        "port": 5432,
        "not_found": "not_found",
        "conflict": "already_exists",
        "is_paused": False,
        "older_version": "2026-12-01",
    }
    assert f"hello from {name}" in [record["event"] for record in run.log("work")]
    assert Run(airflow.rest, "lifecycle_target", name).details()["conf"] == {"from": name}
    workers = airflow.rest.call("GET", f"/edge_worker/ui/worker?worker_name_pattern={name}")
    assert [worker["state"] for worker in workers["workers"]] == ["offline"]

    assert_every_call_was_made(proxy.exchanges, name)
    assert_the_newest_token_was_always_sent(proxy.exchanges)


def assert_every_call_was_made(exchanges, name):
    calls = (f"{e.method} {unquote(e.target.split('?')[0])} {e.status}" for e in exchanges)
    for pattern in CALLS:
        # `calls` is consumed, so each match has to come after the one before it.
        assert any(re.fullmatch(pattern.replace("NAME", name), call) for call in calls), pattern


def assert_the_newest_token_was_always_sent(exchanges):
    newest, renewed_by = 0, set()
    for exchange in (e for e in exchanges if e.target.startswith("/execution/")):
        assert issued_at(exchange.headers["Authorization"]) >= newest, exchange.target
        offered = exchange.reply_headers["Refreshed-API-Token"]
        if offered and issued_at(offered) > newest:
            newest = issued_at(offered)
            renewed_by.add(exchange.status)
    assert renewed_by >= {200, 404}


def issued_at(token):
    return json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))["iat"]
