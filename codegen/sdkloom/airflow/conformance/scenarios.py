# SPDX-License-Identifier: Apache-2.0

"""Scenario files: a Dag, what exists before it runs, and what Airflow must show afterwards."""

import json
import keyword
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from sdkloom.airflow.coordinators.classes import kwarg_faults
from sdkloom.capabilities.nodes import Node, reading
from sdkloom.diagnostics import suggest
from sdkloom.sources import Sources

_KEYS = ("about", "sdks", "coordinators", "given", "target", "tasks")
_TASK_KEYS = ("args", "results", "after", "retries", "coordinator")
_EXPECT_KEYS = ("definitions", "variables", "target_runs", "linked_to_target")


@dataclass(frozen=True)
class Scenario:
    """One file, as one SDK runs it."""

    path: Path
    sdk: str
    text: str
    """The file's content as JSON, with its placeholders still in it."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def dag(self) -> str:
        return f"{self.sdk}_{self.name}"

    @property
    def target(self) -> str:
        return f"{self.dag}_target"

    def content(self, url: str = "") -> dict[str, Any]:
        names = {"sdk": self.sdk, "dag": self.dag, "target": self.target, "url": url}
        return dict(json.loads(Template(self.text).safe_substitute(names)))

    def queue(self, coordinator: str | None) -> str:
        return f"{self.dag}_{coordinator}" if coordinator else self.sdk


def read_scenario(sources: Sources, path: Path, sdk: str, runtime: str | None) -> Scenario:
    """`runtime` is that of the SDK's coordinator, if it has one."""
    with reading(sources.read_text(path), str(path)) as root:
        if not f"{sdk}_{path.stem}".replace("-", "_").isidentifier():
            remedy = "Use letters, digits, `_` and `-` in the names of the file and the SDK."
            root.fault("scenario", f"`{sdk}_{path.stem}` cannot name a Dag", remedy)
        root.expect_keys(("proves", "expect"), _KEYS)
        _check_coordinators(root["coordinators"], sdk, runtime)
        _check_given(root["given"])
        _check_target(root["target"])
        _check_tasks(root["tasks"], root["coordinators"].names())
        _check_expect(root["expect"])
    return Scenario(path, sdk, json.dumps(root.value))


def _check_coordinators(coordinators: Node, sdk: str, runtime: str | None) -> None:
    for name in coordinators.names():
        kwargs = coordinators[name]
        if runtime is None:
            kwargs.fault("scenario", f"`{sdk}` has a worker", "Leave it out with `sdks`.")
        elif kwargs.names():
            for key, message, remedy in kwarg_faults(runtime, json.loads(json.dumps(kwargs.value))):
                kwargs[key].fault("scenario", message, remedy)


def _check_given(given: Node) -> None:
    given.expect_keys((), ("variables", "connections"))
    for key in given["variables"].names():
        given["variables"][key].text()
    for name in given["connections"].names():
        given["connections"][name].names()


def _check_target(target: Node) -> None:
    target.expect_keys((), ("paused", "runs", "end"))
    target["paused"].flag()
    target["end"].expect_keys(("as", "once"))
    target["end"]["once"].names()
    for run in target["runs"].items():
        run.names()


def _check_tasks(tasks: Node, coordinators: list[str]) -> None:
    """Names become Python in the Dag file, so they have to be identifiers."""
    earlier: list[str] = []
    for name in tasks.names():
        task = tasks[name]
        task.expect_keys((), _TASK_KEYS)
        results = task["results"].names()
        for word in (name, *task["args"].names(), *results):
            if not word.isidentifier() or keyword.iskeyword(word):
                task.fault("scenario", f"`{word}` is not an identifier", "Rename it.")
        for upstream in (*task["after"].items(), *(task["results"][key] for key in results)):
            _check_choice(upstream, earlier, "an earlier task")
        if task["coordinator"].present:
            _check_choice(task["coordinator"], coordinators, "one of the `coordinators`")
        if task["retries"].present and not task["retries"].text().isdecimal():
            task["retries"].fault("scenario", "`retries` must be a whole number", "Replace it.")
        earlier.append(name)


def _check_choice(node: Node, known: list[str], what: str) -> None:
    if (word := node.text()) not in known:
        node.fault("scenario", f"`{word}` is not {what}", suggest(word, known, "Declare it above."))


def _check_expect(expect: Node) -> None:
    expect.expect_keys(("tasks",), _EXPECT_KEYS)
    expect["variables"].names()
    expect["target_runs"].items()
    expect["definitions"].names()
    if expect["tasks"].value == {}:
        expect["tasks"].fault("scenario", "nothing is expected", "Give a task's `state`.")
    for name in expect["tasks"].names():
        task = expect["tasks"][name]
        task.names()
        task.require("state")
        task["xcoms"].names()
        task["log_has"].items()
        task["log_lacks"].items()
