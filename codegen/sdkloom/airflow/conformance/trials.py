# SPDX-License-Identifier: Apache-2.0

"""Running many scenarios at once, from one loop that asks Airflow little."""

import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sdkloom.airflow.conformance.dags import HOLD
from sdkloom.airflow.conformance.judging import differences
from sdkloom.airflow.conformance.scenarios import Scenario
from sdkloom.airflow.processes import Process, RunFailed
from sdkloom.airflow.rest import Rest, Run
from sdkloom.airflow.server import LocalAirflow

Trial = Generator[str, None, list[str]]
"""Yields what it is waiting for, and returns its faults."""

_TICK_SECONDS = 1.5


@dataclass
class _Overview:
    """What all trials wait on, fetched once for each round."""

    rest: Rest
    needed: set[str] = field(default_factory=set)
    parsed: set[str] = field(default_factory=set)
    ended: set[str] = field(default_factory=set)
    import_errors: dict[str, str] = field(default_factory=dict)
    """By Dag bundle."""

    def refresh(self) -> None:
        query = "state=success&state=failed&order_by=id"
        runs = self.rest.all("dag_runs", "dags", "~", "dagRuns", query=query)
        self.ended = {run["dag_id"] for run in runs}
        if not self.needed <= self.parsed:
            self.parsed = {dag["dag_id"] for dag in self.rest.all("dags", "dags")}
            errors = self.rest.all("import_errors", "importErrors")
            self.import_errors = {error["bundle_name"]: error["stack_trace"] for error in errors}


def run_trials(
    airflow: LocalAirflow,
    scenarios: Iterable[Scenario],
    workers: Mapping[str, Process],
    patience: float,
) -> Iterator[tuple[Scenario, list[str]]]:
    """Each scenario with its faults, as it ends. `workers` has each SDK's worker."""
    overview = _Overview(airflow.rest)
    trials = {scenario: _trial(scenario, airflow.url, overview) for scenario in scenarios}
    awaited: dict[Scenario, str] = {}
    last_progress = time.monotonic()
    while trials:
        airflow.check_alive()
        overview.refresh()
        has_stalled = time.monotonic() - last_progress > patience
        for scenario, trial in list(trials.items()):
            workers[scenario.sdk].check_alive()
            try:
                if (what := next(trial)) != awaited.get(scenario):
                    awaited[scenario], last_progress = what, time.monotonic()
                    continue
                if not has_stalled:
                    continue
                faults = [f"gave up waiting for {what}"]
            except StopIteration as end:
                faults, last_progress = end.value, time.monotonic()
            del trials[scenario]
            yield scenario, faults
        time.sleep(_TICK_SECONDS if trials else 0)


def _trial(scenario: Scenario, url: str, overview: _Overview) -> Trial:
    rest, content = overview.rest, scenario.content(url)
    target = content.get("target")
    for dag in [scenario.dag] if target is None else [scenario.dag, scenario.target]:
        overview.needed.add(dag)
        while dag not in overview.parsed:
            if error := overview.import_errors.get("dags-folder"):
                raise RunFailed(f"the scenarios' Dags cannot be imported\n{error}")
            if "tasks" not in content and (error := overview.import_errors.get(scenario.sdk)):
                return [f"the bundle cannot be imported: {error}"]
            yield f"the Dag {dag}"
    yield from _prepare(rest, scenario, content)
    run = rest.start_run(scenario.dag)
    if target and (end := target.get("end")):
        awaited = " and ".join(f"{task} to be {state}" for task, state in end["once"].items())
        while not (held := _runs_to_end(rest, run, scenario.target, end["once"])):
            if scenario.dag in overview.ended:
                return [f"the run ended while waiting for {awaited}"]
            yield awaited
        for target_run in held:
            yield from _end(target_run, end["as"])
    while scenario.dag not in overview.ended:
        yield "the run to end"
    return list(differences(rest, run, scenario, content["expect"]))


def _prepare(rest: Rest, scenario: Scenario, content: dict[str, Any]) -> Iterator[str]:
    given = content.get("given", {})
    for key, value in given.get("variables", {}).items():
        rest.post("variables", body={"key": key, "value": value})
    for name, fields in given.get("connections", {}).items():
        rest.post("connections", body={"connection_id": name, **fields})
    for fields in content.get("target", {}).get("runs", ()):
        state = fields.pop("state", None)
        run = rest.start_run(scenario.target, **fields)
        if state:
            yield from _end(run, state)


def _runs_to_end(rest: Rest, run: Run, target: str, once: dict[str, str]) -> list[Run]:
    """The target's runs, once the tasks have come far enough."""
    if any((run.task(task) or {}).get("state") != state for task, state in once.items()):
        return []
    if "deferred" in once.values():
        # Airflow's Python worker closes its job after a deferral, and would close an early resume.
        jobs = rest.call("GET", f"/edge_worker/ui/jobs?dag_id_pattern={run.dag}&state=running")
        if any(job["dag_id"] == run.dag and job["task_id"] in once for job in jobs["jobs"]):
            return []
    runs = rest.all("dag_runs", "dags", target, "dagRuns")
    return [Run(rest, target, found["dag_run_id"]) for found in runs]


def _end(run: Run, state: str) -> Iterator[str]:
    """Through its task, once that is at rest, or the scheduler could overwrite the state."""
    while (run.task(HOLD) or {}).get("state") != "queued":
        yield "the target's run to start"
    run.mark(HOLD, state)
    while not run.has_ended():
        yield "the target's run to end"
