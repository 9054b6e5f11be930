# SPDX-License-Identifier: Apache-2.0

"""What Airflow shows of a finished run, against what a scenario expects."""

import json
from collections.abc import Iterator
from typing import Any

from sdkloom.airflow.conformance.scenarios import Scenario
from sdkloom.airflow.rest import Rest, Run

_NOT_FIELDS = ("xcoms", "log_has", "log_lacks")


def differences(rest: Rest, run: Run, scenario: Scenario, expect: dict[str, Any]) -> Iterator[str]:
    for name, wanted in expect["tasks"].items():
        yield from (f"{name}: {found}" for found in _task_differences(run, name, wanted))
    for name, wanted in expect.get("definitions", {}).items():
        yield from _fields(f"{name}: ", wanted, rest.get("dags", run.dag, "tasks", name))
    for key, wanted in expect.get("variables", {}).items():
        variable = rest.get("variables", key)
        yield from _value(f"the Variable {key}", wanted, variable and variable["value"])
    if "target_runs" in expect:
        runs = rest.all("dag_runs", "dags", scenario.target, "dagRuns", query="order_by=id")
        yield from _value("the count of the target's runs", len(expect["target_runs"]), len(runs))
        for wanted, found in zip(expect["target_runs"], runs, strict=False):
            yield from _fields("the target's ", wanted, found)
    if expect.get("linked_to_target"):
        graph = rest.call("GET", f"/ui/dependencies?node_id=dag:{run.dag}") or {"nodes": []}
        if not any(node["id"] == f"dag:{scenario.target}" for node in graph["nodes"]):
            yield "Airflow draws no link to the target"


def _task_differences(run: Run, name: str, wanted: dict[str, Any]) -> Iterator[str]:
    if not (task := run.task(name)):
        yield "there is no such task"
        return
    yield from _fields("", {k: v for k, v in wanted.items() if k not in _NOT_FIELDS}, task)
    for key, value in wanted.get("xcoms", {}).items():
        yield from _value(f"the XCom {key}", value, run.xcom(name, key))
    has, lacks = wanted.get("log_has", ()), wanted.get("log_lacks", ())
    log = run.log(name, task["try_number"]) if has or lacks else []
    for line in has:
        if not any(_matches(line, record) for record in log):
            yield f"the log lacks {_shown(line)}"
    for line in lacks:
        if any(_matches(line, record) for record in log):
            yield f"the log has {_shown(line)}"


def _matches(line: Any, record: dict[str, Any]) -> bool:
    """Text is found anywhere in a record. An object has to agree with the record's fields."""
    if isinstance(line, dict):
        return not any(_fields("", line, record))
    return _shown(str(line))[1:-1] in _shown(record)


def _fields(prefix: str, wanted: dict[str, Any], found: dict[str, Any] | None) -> Iterator[str]:
    for key, value in wanted.items():
        if found is None or key not in found:
            yield f"{prefix}{key} is not shown"
        else:
            yield from _value(prefix + key, value, found[key])


def _value(what: str, wanted: Any, found: Any) -> Iterator[str]:
    if not same_json(wanted, found):
        yield f"{what} is {_shown(found)}, not {_shown(wanted)}"


def same_json(one: Any, other: Any) -> bool:
    """Numbers compare by value, but `true` is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_json(one[k], other[k]) for k in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_json, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
