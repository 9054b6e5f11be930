# SPDX-License-Identifier: Apache-2.0

"""The task runtime against a fake supervisor, in the cases that a real one rarely brings."""

from datetime import datetime
from pathlib import Path

import pytest

from tests.airflow import messages
from tests.airflow.fake_supervisor import SILENCE, InErrorSlot, parse_dags, run_task
from tests.sdks.java.package import bundle_command

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("java")]


@pytest.fixture(scope="module")
def command():
    return bundle_command(Path(__file__).with_name("AwkwardBundle.java"))


def result_of(session):
    assert session.outcome["type"] == "SucceedTask", session.logs
    assert session.requests[-1]["key"] == "return_value"
    return session.requests[-1]["value"]


def answering(type_, reply):
    return lambda request: reply if request["type"] == type_ else None


def error(kind):
    return {"type": "ErrorResponse", "error": kind, "detail": None}


def test_a_dags_own_handler_wins_and_sees_timestamps_as_dates(command):
    which, run_after = result_of(run_task(command, "which"))
    assert (which, datetime.fromisoformat(run_after)) == ("this Dag's", messages.START)


@pytest.mark.parametrize("slot", [dict, InErrorSlot])
def test_a_missing_variable_is_empty_in_either_slot(command, slot):
    answer = answering("GetVariable", slot(error("VARIABLE_NOT_FOUND")))
    assert result_of(run_task(command, "variable", answer=answer)) == "absent"


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        ("variable", "GetVariable: API_SERVER_ERROR"),
        ("overflow", "StackOverflowError"),
        ("unsendable", "2^64"),
        ("unknown", "no handler for unknown of dag"),
    ],
)
def test_any_failure_is_one_outcome_with_its_reason_in_the_log(command, task, reason):
    answer = answering("GetVariable", InErrorSlot(error("API_SERVER_ERROR")))
    session = run_task(command, task, answer=answer, should_retry=False)
    assert (session.outcome["type"], session.outcome["state"]) == ("TaskState", "failed")
    assert reason in session.logs[-1]["event"]


def test_replies_are_matched_by_id_and_silence_times_out(command):
    replies = {"slow": SILENCE, "quick": {"type": "VariableResult", "key": "quick", "value": "v"}}
    impatient = [command[0], "-Dtimeout=4", *command[1:]]
    session = run_task(impatient, "overtaken", answer=lambda request: replies.get(request["key"]))
    assert result_of(session) == {"slow": "GetVariable: no answer in PT4S", "quick": "v"}


def test_a_run_that_exists_is_a_result(command):
    answer = answering("TriggerDagRun", error("DAGRUN_ALREADY_EXISTS"))
    started = result_of(run_task(command, "start", answer=answer))
    assert started == {"runId": "taken", "alreadyExisted": True}


def test_logs_follow_airflows_levels_and_leftover_threads_do_not_hold_the_task(command):
    levels = {
        "AIRFLOW__LOGGING__LOGGING_LEVEL": "warning",
        "AIRFLOW__LOGGING__NAMESPACE_LEVELS": "chatty=DEBUG, unused=ERROR",
    }
    session = run_task(command, "log", env=levels)
    assert result_of(session) == "done"
    assert [(record["level"], record["logger"], record["event"]) for record in session.logs] == [
        ("debug", "chatty.part", "detail"),
        ("error", "other", "two\nlines"),
    ]
    assert [link["exc_value"] for link in session.logs[1]["exception"]] == ["outer", "inner"]


def test_faulty_dags_are_import_errors_that_name_the_tasks(command):
    result = parse_dags(command)
    assert result["import_errors"]["bundle"].splitlines() == [
        "Dag twins: more than one task has the id same",
        'Dag borrower: the id "bad id" is not 1 to 250 letters, digits, dots, dashes or underscores',
        "Dag borrower: bad id comes after same of another Dag",
        "Dag loop: these tasks form a cycle: a -> b -> c -> a",
    ]
    [chain] = (dag["data"]["dag"] for dag in result["serialized_dags"])
    assert [task["__var"]["queue"] for task in chain["tasks"][:2]] == ["special", "usual"]
