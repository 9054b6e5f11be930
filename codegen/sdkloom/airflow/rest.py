# SPDX-License-Identifier: Apache-2.0

"""The little of Airflow's public REST API that judging a run needs."""

import json
from contextlib import closing
from http.client import HTTPConnection
from typing import Any
from urllib.parse import quote

from sdkloom.airflow.processes import RunFailed


class Rest:
    """A client for a local server on which everybody is an admin. A 404 reads as None."""

    def __init__(self, port: int) -> None:
        self._port = port

    def call(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Accept": "application/json", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=300)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            text = reply.read().decode()
        if reply.status == 404 and method == "GET":
            return None
        if reply.status >= 300:
            raise RunFailed(f"{method} {path} gave {reply.status}: {text[:1000]}")
        return json.loads(text) if text else None

    def get(self, *segments: object, query: str = "") -> Any:
        return self.call("GET", _path(*segments) + (query and f"?{query}"))

    def post(self, *segments: object, body: object) -> Any:
        return self.call("POST", _path(*segments), body)

    def patch(self, *segments: object, body: object) -> Any:
        return self.call("PATCH", _path(*segments), body)

    def all(self, key: str, *segments: object, query: str = "") -> list[Any]:
        """The items under `key` on every page of a collection."""
        items: list[Any] = []
        while page := self.get(*segments, query=f"limit=100&offset={len(items)}&{query}"):
            items += page[key]
            if not page[key] or len(items) >= page["total_entries"]:
                break
        return items

    def start_run(self, dag: str, **fields: object) -> "Run":
        created = self.post("dags", dag, "dagRuns", body={"logical_date": None, **fields})
        return Run(self, dag, created["dag_run_id"])


class Run:
    """One Dag run, read afresh by each method."""

    def __init__(self, rest: Rest, dag: str, run_id: str) -> None:
        self.dag, self.id = dag, run_id
        self._rest = rest
        self._at = ("dags", dag, "dagRuns", run_id)

    def details(self) -> Any:
        return self._rest.get(*self._at)

    def has_ended(self) -> bool:
        return self.details()["state"] in ("success", "failed")

    def mark(self, task: str, state: str) -> None:
        self._rest.patch(*self._at, "taskInstances", task, body={"new_state": state})

    def task(self, task: str) -> Any:
        return self._rest.get(*self._at, "taskInstances", task)

    def tasks(self) -> dict[str, Any]:
        found = self._rest.all("task_instances", *self._at, "taskInstances", query="order_by=id")
        return {task["task_id"]: task for task in found}

    def xcom(self, task: str, key: str = "return_value") -> Any:
        """The XCom's value, or None if there is none."""
        at = (*self._at, "taskInstances", task, "xcomEntries", key)
        entry = self._rest.get(*at, query="stringify=false")
        return entry and entry["value"]

    def log(self, task: str, try_number: int = 1) -> list[dict[str, Any]]:
        """The records that Airflow's UI shows."""
        at = (*self._at, "taskInstances", task, "logs", try_number)
        log = self._rest.get(*at, query="full_content=true")
        return list(log["content"]) if log else []


def _path(*segments: object) -> str:
    return "/api/v2/" + "/".join(quote(str(segment), safe="") for segment in segments)
