# SPDX-License-Identifier: Apache-2.0

"""Every SDK's `trigger` handler against capabilities/trigger-dag-run.yaml, without Airflow."""

import os
import re
import time
from datetime import UTC, datetime

import pytest
import yaml

from sdkloom.airflow.conformance.judging import same_json
from sdkloom.airflow.processes import Process
from tests.airflow import messages
from tests.airflow.examples import TOOLCHAINS, built_example
from tests.airflow.fake_api import EDGE, FakeApi
from tests.airflow.fake_supervisor import InErrorSlot, run_task
from tests.toolchains import ROOT

pytestmark = pytest.mark.slow

TABLE = yaml.safe_load((ROOT / "capabilities/trigger-dag-run.yaml").read_text(encoding="utf-8"))
XCOM_STEPS = {"_link_TriggerDagRunLink": "link", "trigger_run_id": "run_id"}
WILDCARDS = {"NOW": r"([-\d]{10}T[:\d]{8}(?:\.\d{6})?\+00:00)", "RANDOM": "[A-Za-z0-9]{8}"}


class Target:
    """The Dag `target` in a case's state, and the steps that were taken against it."""

    def __init__(self, paused=False, missing=False, exists=False, states=()):
        self.paused, self.missing, self.exists, self.states = paused, missing, exists, list(states)
        self.steps, self.times, self.xcoms = [], [], {}
        self.run_id = self.sent = None

    def take(self, step):
        self.steps.append(step)
        self.times.append(time.monotonic())

    def get_dag(self, dag_id):
        self.take("get_dag")
        return messages.dag(dag_id, self.paused)

    def set_xcom(self, key, value):
        self.take(XCOM_STEPS.get(key, key))
        self.xcoms[XCOM_STEPS.get(key)] = value

    def trigger(self, dag_id, run_id, fields):
        """The HTTP status."""
        self.take("trigger" if dag_id == "target" else f"trigger {dag_id}")
        self.run_id, self.sent = run_id, fields
        return 404 if self.missing else 409 if self.exists else 204

    def poll(self, dag_id, run_id):
        self.take("poll" if (dag_id, run_id) == ("target", self.run_id) else f"poll {run_id}")
        return {"state": self.states.pop(0)}


def run_under_supervisor(example, target, args, settings, context, _):
    def answer(request):
        match request["type"]:
            case "GetDag":
                return {"type": "DagResult", **target.get_dag(request["dag_id"])}
            case "SetXCom":
                return target.set_xcom(request["key"], request["value"])
            case "GetDagRunState":
                state = target.poll(request["dag_id"], request["run_id"])
                return {"type": "DagRunStateResult", **state}
        assert request["type"] == "TriggerDagRun"
        status = target.trigger(request["dag_id"], request["run_id"], request)
        if status == 404:
            error = {"error": "API_SERVER_ERROR", "detail": {"status_code": 404}}
            return InErrorSlot({"type": "ErrorResponse", **error})
        if status == 409 and not request.get("reset_dag_run"):
            return {"type": "ErrorResponse", "error": "DAGRUN_ALREADY_EXISTS", "detail": None}
        if status == 409:
            target.take("clear")
        return {"type": "OKResponse", "ok": True}

    outcome = run_task(example.command, "trigger", args, answer, settings, **context).outcome
    implied = {"SucceedTask": "success", "RetryTask": "up_for_retry", "DeferTask": "deferred"}
    return {"state": implied.get(outcome["type"]), **outcome}


def run_in_worker(example, target, args, settings, context, folder):
    def ids(call):
        return call.line.split("/")[3:]

    with FakeApi() as api:
        runs = "/execution/dag-runs/[^/]+/[^/]+"
        api.on("GET /execution/dags/.*", 200, lambda call: target.get_dag(*ids(call)))
        api.on("POST /execution/xcoms/.*", 201, lambda c: target.set_xcom(ids(c)[3], c.body))
        api.on(f"POST {runs}", lambda call: target.trigger(*ids(call), call.body), {"detail": ""})
        api.on(f"POST {runs}/clear", 204, lambda _: target.take("clear"))
        api.on(f"GET {runs}/state", 200, lambda call: target.poll(*ids(call)[:2]))
        api.add_job("trigger", args, **context)
        env = {**os.environ, **example.env, **api.settings, **settings}
        worker = Process(example.command, folder / "worker.log", env, ROOT)
        try:
            outcome = api.wait("PATCH /execution/task-instances/.*/state").body
            api.wait(f"PATCH {EDGE}/jobs/state/.*(?<!running)")
            return outcome
        finally:
            worker.stop(grace=0)


@pytest.mark.parametrize("name", TABLE["cases"])
@pytest.mark.parametrize(
    "sdk",
    [pytest.param(sdk, marks=pytest.mark.xdist_group(f"example-{sdk}")) for sdk in TOOLCHAINS],
)
def test_a_trigger_task_follows_the_operators_rules(sdk, name, tmp_path):
    case, example = TABLE["cases"][name], built_example(sdk)
    options = {"dag_id": "target", **case.get("options", {})}
    target = Target(**case.get("airflow", {}))
    run = run_in_worker if example.is_worker else run_under_supervisor
    started = datetime.now(UTC).replace(microsecond=0)
    given = ({"options": options}, case.get("settings", {}), case.get("context", {}))
    outcome = run(example, target, *given, tmp_path)

    def is_now(moment):
        return started <= instant(moment) <= datetime.now(UTC)

    allowed = case.get("outcome", "success")
    assert outcome["state"] in (allowed if isinstance(allowed, list) else [allowed])
    assert target.steps == case.get("steps", ["link", "trigger", "run_id"])
    if "link" in target.steps:
        assert target.xcoms["link"] == f"{messages.BASE_URL}dags/target/runs/{target.run_id}"
        assert target.xcoms.get("run_id", target.run_id) == target.run_id
    if "run_id" in case:
        pattern = re.sub("NOW|RANDOM", lambda word: WILDCARDS[word[0]], re.escape(case["run_id"]))
        assert (match := re.fullmatch(pattern, target.run_id)), target.run_id
        assert all(map(is_now, match.groups()))
    if "sent" in case:
        assert_sent(case["sent"], target.sent, is_now)
    for index in (index for index, step in enumerate(target.steps) if step == "poll"):
        assert target.times[index] - target.times[index - 1] > options["poke_interval"] * 0.8
    if "deferral" in case:
        assert_deferral(dict(case["deferral"]), outcome, target.run_id)


def assert_sent(wanted, sent, is_now):
    for field in ("logical_date", "run_after"):
        if wanted.get(field) == "NOW":
            assert is_now(sent[field])
        else:
            assert instant(sent.get(field)) == instant(wanted.get(field)), field
    assert same_json(sent.get("conf") or {}, wanted.get("conf", {}))
    assert sent.get("note") == wanted.get("note")


def assert_deferral(wanted, outcome, run_id):
    module = "airflow.providers.standard.triggers.external_task"
    assert outcome["classpath"] == f"{module}.DagStateTrigger"
    assert outcome["next_method"] == "execute_complete"
    assert outcome.get("queue") == wanted.pop("queue", None)
    assert outcome.get("trigger_timeout") is None
    kwargs = {"execution_dates": None, **outcome["trigger_kwargs"]}
    assert kwargs == {"dag_id": "target", "run_ids": [run_id], "execution_dates": None, **wanted}


def instant(moment):
    return datetime.fromisoformat(moment) if isinstance(moment, str) else moment
