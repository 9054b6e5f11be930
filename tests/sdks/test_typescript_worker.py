# SPDX-License-Identifier: Apache-2.0

"""The TypeScript worker against a fake Airflow, for what a real one cannot be made to do."""

import json
import os
import signal

import pytest

from sdkloom.airflow.environment import PINS
from sdkloom.airflow.processes import Process, wait_for
from tests.airflow.fake_api import EDGE, FakeApi
from tests.sdks.typescript_package import worker_command

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("example-ts")]

BEAT = f"PATCH {EDGE}/worker/.*"
REGISTER = f"POST {EDGE}/worker/.*"
FETCH = f"POST {EDGE}/jobs/fetch/.*"
CLOSE = f"PATCH {EDGE}/jobs/state/.*/(success|failed)"
RUN = "PATCH /execution/.*/run"
TASK_BEAT = "PUT /execution/.*/heartbeat"
OUTCOME = "PATCH /execution/.*/state"
QUICK = {"queues": ["tasks"], "heartbeatSeconds": 0.05, "taskHeartbeatSeconds": 0.05}


@pytest.fixture
def api():
    with FakeApi() as fake:
        yield fake


@pytest.fixture
def start(api, tmp_path):
    started = []

    def start(env=None, **options):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("AIRFLOW")}
        env = {**inherited, **api.settings, **(env or {})}
        started.append(Process(worker_command(**QUICK | options), tmp_path / "log", env, tmp_path))
        return started[-1]

    yield start
    for worker in started:
        worker.stop(grace=0)


def closings(api, count=1):
    api.wait(CLOSE, count=count)
    return [call.line.rpartition("/")[2] for call in api.seen(CLOSE)]


def outcomes(api):
    return [call.body["state"] for call in api.seen(OUTCOME)]


def logged(api):
    chunks = (call.body["log_chunk_data"] for call in api.seen(f"POST {EDGE}/logs/push/.*"))
    return [json.loads(line) for line in "".join(chunks).splitlines()]


def printed(worker, line):
    wait_for(line, lambda: line in worker.output().splitlines())


def beat_in(api, state):
    return api.wait(BEAT, lambda call: call.body["state"] == state)


@pytest.mark.parametrize(
    ("task", "outcome", "words"),
    [
        ("throws", "up_for_retry", "Caused by Error: inner"),
        ("gives_up", "failed", "no use"),
        ("unknown", "up_for_retry", "No handler is registered for dag.unknown"),
        ("returns_a_map", "up_for_retry", "JSON cannot hold"),
        ("defers_badly", "up_for_retry", "JSON cannot hold"),
        ("throws_later", "up_for_retry", "stray"),
        ("forgets_a_promise", "up_for_retry", "stray"),
    ],
)
def test_a_fault_ends_its_own_task_and_the_worker_goes_on(api, start, task, outcome, words):
    api.add_job(task)
    api.add_job("quick")
    start(concurrency=1)
    assert closings(api, 2) == ["failed", "success"]
    assert outcomes(api) == [outcome, "success"]
    assert any(words in line["event"] for line in logged(api) if line["level"] == "error")


def test_a_handler_for_the_dag_wins_and_old_xcoms_are_cleared_first(api, start):
    api.add_job("named", xcom_keys_to_clear=["old"])
    start()
    closings(api)
    calls = api.seen(".* /execution/xcoms/.*")
    assert [(c.line.split()[0], c.line.rpartition("/")[2], c.body) for c in calls] == [
        ("DELETE", "old", None),
        ("POST", "return_value", "this Dag"),
    ]


@pytest.mark.parametrize(("route", "status"), [(RUN, 403), (RUN, 200), (OUTCOME, 422)])
def test_a_job_is_acknowledged_even_if_running_it_crashes(api, start, route, status):
    api.on(route, status, {"nonsense": True})
    api.add_job("quick")
    start()
    assert closings(api) == ["failed"]


def test_a_job_of_an_unknown_kind_is_failed(api, start):
    api.add_job("quick")
    api.jobs[0]["command"] = {"type": "FromTheFuture"}
    start()
    assert closings(api) == ["failed"]
    assert not api.seen(RUN)


@pytest.mark.parametrize("refused_at", [RUN, f"{TASK_BEAT}|{OUTCOME}"])
def test_a_job_that_another_worker_runs_is_left_to_it(api, start, refused_at):
    reason = "invalid_state" if refused_at == RUN else "running_elsewhere"
    previous = {"previous_state": "running"} if refused_at == RUN else {}
    api.on(refused_at, 409, {"detail": {"reason": reason, **previous}})
    api.add_job("short_0")
    worker = start()
    api.wait(RUN)
    worker.popen.terminate()
    worker.finish()
    assert "ran short_0" not in worker.output()
    assert not api.seen(CLOSE)


def test_reports_are_repeated_through_an_outage(api, start):
    for route, success in ((RUN, 200), (OUTCOME, 204), (CLOSE, 200)):
        api.fail_first(route, times=3, then=success)
    api.add_job("quick")
    start()
    assert closings(api, 4) == ["success"] * 4
    assert outcomes(api) == ["success"] * 4


def test_a_deferral_is_acknowledged_before_it_is_reported_and_never_after(api, start):
    api.add_job("defers")
    worker = start()
    deferral = api.wait(OUTCOME).body
    worker.popen.terminate()
    worker.finish()
    steps = [call.line.rpartition("/")[2] for call in api.seen(f"{OUTCOME}|.*/jobs/state/.*")]
    assert steps == ["running", "deferred", "state"]
    assert deferral["trigger_timeout"] == "PT900.000S"


def test_a_handler_that_ignores_its_signal_is_left_behind(api, start):
    api.add_job("deaf")
    printed(start(cleanupSeconds=0.1), "waiting")
    api.on(TASK_BEAT, 409, {"detail": {"reason": "not_running"}})
    assert closings(api) == ["failed"]
    assert outcomes(api) == ["server_terminated"]


def test_failed_task_heartbeats_abort_the_task(api, start):
    api.on(TASK_BEAT, 500)
    api.add_job("abortable")
    start(maxFailedHeartbeats=3)
    assert closings(api) == ["failed"]
    assert outcomes(api) == ["up_for_retry"]
    assert "3 heartbeats failed in a row" in logged(api)[-1]["event"]


def test_secrets_are_masked_in_every_part_of_the_log(api, start):
    connection = dict.fromkeys(("host", "schema", "login", "port"))
    connection |= {"conn_id": "db", "conn_type": "generic", "password": 'hush"/\\word'}
    extra = json.dumps({"auth": {"api_key": "hush-key"}, "region": "north"})
    api.on("GET /execution/connections/db", 200, {**connection, "extra": extra})
    api.on("GET /execution/variables/a_token", 200, {"key": "a_token", "value": "hush-token"})
    api.add_job("leaks")
    worker = start()
    closings(api)
    _, text, fields, cycle, error = logged(api)
    assert "hush" not in json.dumps([call.body for call in api.calls]) + worker.output()
    assert text["event"].startswith("***,***,*** *** {")
    assert fields["connection"]["extra"] == {"auth": {"api_key": "***"}, "region": "north"}
    assert (fields["level"], fields["big"]) == ("info", str(2**70))
    assert (cycle["event"], error["event"].splitlines()[0]) == ("cycle", "Error: ***")


def test_a_long_log_arrives_whole_and_in_order_before_the_outcome(api, start):
    api.add_job("chatty")
    start()
    closings(api)
    assert [line["event"] for line in logged(api)[1:]] == [f"line {n}" for n in range(5000)]
    *pushes, last = api.seen(f"{OUTCOME}|.*/logs/push/.*")
    assert len(pushes) > 1 and last.line.endswith("/state")


def test_concurrency_counts_pool_slots(api, start, tmp_path):
    for _ in range(3):
        api.add_job("gated")
    api.jobs[0]["concurrency_slots"] = 2
    start(concurrency=3)
    api.wait(BEAT, lambda call: call.body["jobs_active"] == 2, count=5)
    assert [call.body["free_concurrency"] for call in api.seen(FETCH)] == [3, 1]
    (tmp_path / "gate").touch()
    assert closings(api, 3) == ["success"] * 3


def test_the_server_sets_queues_and_concurrency_and_no_queue_means_no_fetch(api, start):
    api.on(BEAT, 200, {"state": "idle", "queues": []})
    start()
    api.wait(BEAT, count=5)
    assert not api.seen(FETCH)
    api.on(BEAT, 200, {"state": "idle", "queues": ["other"], "concurrency": 2})
    body = api.wait(FETCH).body
    assert (body["queues"], body["free_concurrency"]) == (["other"], 2)


def test_the_breaker_stops_the_worker_after_heartbeats_fail_in_a_row(api, start):
    statuses = iter([500, 500, 200] * 2 + [500] * 100)
    api.on(BEAT, lambda _: next(statuses), {"state": "idle", "queues": ["tasks"]})
    worker = start(maxFailedHeartbeats=3)
    assert worker.popen.wait(120) == 1
    assert "WorkerError: 3 heartbeats failed in a row" in worker.output()
    assert len([call for call in api.seen(BEAT) if call.body["state"] != "offline"]) == 9


def test_a_worker_whose_record_was_deleted_registers_again(api, start):
    start()
    api.wait(BEAT)
    api.fail_first(BEAT, times=1, then=200, status=404)
    assert api.wait(REGISTER, count=2).body["queues"] == ["tasks"]


def test_a_drain_can_be_limited(api, start):
    api.add_job("abortable")
    worker = start(drainSeconds=0.1)
    printed(worker, "waiting")
    worker.popen.terminate()
    worker.finish()
    assert outcomes(api) == ["up_for_retry"]
    assert api.seen(BEAT)[-1].body["state"] == "offline"


def test_a_second_signal_ends_the_process(api, start):
    api.add_job("deaf")
    worker = start()
    printed(worker, "waiting")
    worker.popen.send_signal(signal.SIGINT)
    beat_in(api, "terminating")
    worker.popen.terminate()
    assert worker.popen.wait(120) == -signal.SIGTERM


def test_the_default_versions_are_those_of_the_pinned_airflow(api, start):
    start()
    sysinfo = api.wait(REGISTER).body["sysinfo"]
    assert sysinfo["airflow_version"] == PINS["apache-airflow"]
    assert sysinfo["edge_provider_version"] == PINS["apache-airflow-providers-edge3"]


@pytest.mark.parametrize(
    ("env", "options", "words"),
    [
        ({}, {"queues": []}, "needs `queues`"),
        ({"AIRFLOW__API_AUTH__JWT_SECRET": ""}, {}, "or AIRFLOW__API_AUTH__JWT_SECRET"),
        ({"AIRFLOW__EDGE__WORKER_CONCURRENCY": "many"}, {}, "must be a positive whole number"),
        ({}, {}, "HTTP 400 (too old). Set AIRFLOW_VERSION"),
    ],
)
def test_a_worker_that_cannot_start_says_why(api, start, env, options, words):
    api.on(REGISTER, 400, {"detail": "too old"})
    worker = start(env, **options)
    assert worker.popen.wait(120) == 1
    assert words in worker.output()
    assert api.settings["AIRFLOW__API_AUTH__JWT_SECRET"] not in worker.output()
