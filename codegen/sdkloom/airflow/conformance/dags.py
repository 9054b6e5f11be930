# SPDX-License-Identifier: Apache-2.0

"""The Python file that declares scenarios' stub Dags, and the Dags that they trigger."""

from collections.abc import Iterable, Iterator
from typing import Any

from sdkloom.airflow.conformance.scenarios import Scenario

# Nobody serves this queue, so a target's run lasts until the harness ends it.
_UNSERVED = "unserved"
HOLD = "hold"


def dag_file(scenarios: Iterable[Scenario], url: str) -> str:
    lines = ["from airflow.sdk import DAG, task"]
    for scenario in scenarios:
        content = scenario.content(url)
        if "tasks" in content:
            lines.append(f"with DAG({scenario.dag!r}):")
            lines.append("    tasks = {}")
            for name, task in content["tasks"].items():
                lines += _stub(name, task, scenario.queue(task.get("coordinator")))
        if "target" in content:
            paused = content["target"].get("paused", False)
            lines.append(f"with DAG({scenario.target!r}, is_paused_upon_creation={paused}):")
            lines += ["    tasks = {}", *_stub(HOLD, {}, _UNSERVED)]
    return "\n".join(lines) + "\n"


def _stub(name: str, task: dict[str, Any], queue: str) -> Iterator[str]:
    arguments = {key: repr(value) for key, value in task.get("args", {}).items()}
    arguments |= {key: f"tasks[{source!r}]" for key, source in task.get("results", {}).items()}
    call = ", ".join(f"{key}={value}" for key, value in arguments.items())
    retries = int(task.get("retries") or 0)
    yield f"    @task.stub(task_id={name!r}, queue={queue!r}, retries={retries}, retry_delay=1)"
    yield f"    def stub({', '.join(arguments)}): ..."
    yield f"    tasks[{name!r}] = stub({call})"
    for upstream in task.get("after", ()):
        yield f"    tasks[{upstream!r}] >> tasks[{name!r}]"
