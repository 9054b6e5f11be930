# SPDX-License-Identifier: Apache-2.0

"""The TypeScript worker, as plain JavaScript on the packed tarball, against a real Airflow."""

import re
import time

import pytest

from tests.sdks.typescript_package import worker_command

pytestmark = pytest.mark.live


@pytest.fixture
def start(airflow, tmp_path):
    """Starts a worker for the Dag and queue `worker_<topic>`."""
    started = []

    def start(topic, suffix="", settings=None, **options):
        dag = f"worker_{topic}"
        quick = {"heartbeatSeconds": 1, "taskHeartbeatSeconds": 1, "maxFailedHeartbeats": 600}
        command = worker_command(queues=[dag], name=dag + suffix, **quick | options)
        airflow.wait_for_dags(dag)
        env = airflow.worker_settings | (settings or {})
        started.append(airflow.start(dag + suffix, command, env, tmp_path))
        return started[-1]

    yield start
    for worker in started:
        worker.stop(grace=0)


def wait_for_output(airflow, worker, text):
    airflow.wait_for(text, lambda: text in worker.output() or worker.check_alive())


def ended(airflow, run):
    airflow.wait_for("the run to end", run.has_ended)
    return {name: (task["state"], task["try_number"]) for name, task in run.tasks().items()}


def worker_state(airflow, name):
    found = airflow.rest.call("GET", f"/edge_worker/ui/worker?worker_name_pattern={name}")
    return found["workers"][0]["state"]


def test_sigterm_during_a_task_ends_in_success(airflow, start, tmp_path):
    airflow.start_triggerer()  # For a later test, so that it starts while this one waits.
    worker = start("drain")
    run = airflow.rest.start_run("worker_drain")
    wait_for_output(airflow, worker, "waiting")
    worker.popen.terminate()
    airflow.wait_for("a drain", lambda: worker_state(airflow, "worker_drain") == "terminating")
    (tmp_path / "gate").touch()
    worker.finish()
    assert ended(airflow, run) == {"gated": ("success", 1)}
    assert worker_state(airflow, "worker_drain") == "offline"


def test_a_handler_that_throws_or_is_missing_ends_in_failed(airflow, start):
    start("faults")
    run = airflow.rest.start_run("worker_faults")
    assert ended(airflow, run) == {"throws": ("failed", 1), "unknown": ("failed", 1)}
    assert "Error: outer" in run.log("throws")[-1]["event"]
    assert "No handler is registered" in run.log("unknown")[-1]["event"]


def test_clearing_a_task_aborts_it_and_it_runs_again(airflow, start):
    worker = start("clear")
    run = airflow.rest.start_run("worker_clear")
    wait_for_output(airflow, worker, "waiting")
    request = {"dag_run_id": run.id, "dry_run": False, "only_failed": False}
    airflow.rest.post("dags", run.dag, "clearTaskInstances", body=request)
    assert ended(airflow, run) == {"abortable": ("success", 2)}
    assert "aborted" in worker.output()
    assert run.xcom("abortable") == "second try"


def test_the_worker_obeys_maintenance_and_shutdown_requests(airflow, start):
    name = "worker_maintenance"
    at = f"/edge_worker/ui/worker/{name}"
    worker = start("maintenance", pollSeconds=0.2)
    wait_for_output(airflow, worker, "serves")

    def request(method, route, until):
        # SQLite locks no rows, so a heartbeat can overwrite a request that came during it.
        def ask():
            airflow.rest.call(method, f"{at}/{route}", {"maintenance_comment": "oil"})
            time.sleep(2)
            return until in worker.output()

        airflow.wait_for(until, ask)

    request("POST", "maintenance", until="enters maintenance")
    airflow.wait_for("maintenance", lambda: worker_state(airflow, name) == "maintenance mode")
    run = airflow.rest.start_run(name)
    airflow.wait_for("a queued task", lambda: run.task("quick")["state"] == "queued")
    time.sleep(1)
    assert run.task("quick")["state"] == "queued"
    request("DELETE", "maintenance", until="leaves maintenance")
    assert ended(airflow, run) == {"quick": ("success", 1)}
    request("POST", "shutdown", until="is draining")
    worker.finish()


def test_a_resumed_deferral_is_not_lost_to_a_late_acknowledgement(airflow, proxy, start):
    def hold_acknowledgements(exchange):
        """One that follows the deferral arrives at the worst time: with the resume queued."""
        if "/jobs/state/" in exchange.target and not exchange.target.endswith("/running"):
            waiting = ("deferred", "scheduled")
            time.sleep(2)
            airflow.wait_for("the resume", lambda: run.task("defers")["state"] not in waiting)

    airflow.start_triggerer()
    airflow.wait_for_dags("worker_deferral")
    run = airflow.rest.start_run("worker_deferral")
    proxy.before_forwarding = hold_acknowledgements
    start("deferral", settings=proxy.settings, concurrency=1)
    assert ended(airflow, run) == {"defers": ("success", 1)}
    assert run.xcom("defers") == "from the first leg"


def test_a_hundred_tasks_over_two_workers_each_run_once(airflow, start):
    workers = [start("hundred", suffix, concurrency=4, pollSeconds=0.3) for suffix in ("_a", "_b")]
    run = airflow.rest.start_run("worker_hundred")
    names = [f"short_{index}" for index in range(100)]
    assert ended(airflow, run) == dict.fromkeys(names, ("success", 1))
    one, other = (re.findall(r"(?m)^ran (.*)", worker.output()) for worker in workers)
    assert one and other
    assert sorted(one + other) == sorted(names)


def test_the_worker_survives_a_restart_of_the_api_server(airflow, start, tmp_path):
    worker = start("restart")
    during = airflow.rest.start_run("worker_restart")
    wait_for_output(airflow, worker, "waiting")
    airflow.stop_api_server()
    try:
        (tmp_path / "gate").touch()
        wait_for_output(airflow, worker, "passed")
        wait_for_output(airflow, worker, "missed a heartbeat")
    finally:
        airflow.start_api_server()
    after = airflow.rest.start_run("worker_restart")
    for run in (during, after):
        assert ended(airflow, run) == {"gated": ("success", 1)}
        assert run.xcom("gated", "passed") is True
