# SPDX-License-Identifier: Apache-2.0

"""A throwaway Airflow on a loopback port, with SQLite and the EdgeExecutor."""

import os
import secrets
import shutil
import socket
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Self, TypeVar

from filelock import FileLock

from sdkloom.airflow.environment import PINS, airflow_python
from sdkloom.airflow.processes import Command, Process, RunFailed, wait_for
from sdkloom.airflow.rest import Rest

T = TypeVar("T")

_SETTINGS = {
    "AIRFLOW__API__HOST": "127.0.0.1",
    "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
    "AIRFLOW__CORE__EXECUTOR": "airflow.providers.edge3.executors.EdgeExecutor",
    "AIRFLOW__CORE__FERNET_KEY": "",
    "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",
    "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
    "AIRFLOW__CORE__PARALLELISM": "128",
    "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "True",
    "AIRFLOW__EDGE__API_ENABLED": "True",
    "AIRFLOW__LOGGING__COLORED_CONSOLE_LOG": "False",
    # Notice a new Dag file soon, but parse an unchanged one only once.
    "AIRFLOW__DAG_PROCESSOR__BUNDLE_REFRESH_CHECK_INTERVAL": "2",
    "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
    "AIRFLOW__DAG_PROCESSOR__PARSING_PROCESSES": "1",
    "AIRFLOW__DAG_PROCESSOR__REFRESH_INTERVAL": "2",
    # A busy machine makes a run slower, and must not make it fail.
    "AIRFLOW__API_AUTH__JWT_LEEWAY": "300",
    "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "300",
    "AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": "300",
    "AIRFLOW__TRIGGERER__RUNNER_HEALTH_CHECK_THRESHOLD": "300",
    "AIRFLOW__TRIGGERER__TRIGGERER_HEALTH_CHECK_THRESHOLD": "300",
    "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "120",
}

# Airflow's Python worker has several fetches in flight, and relies on a row lock to keep them from
# getting the same job. SQLite has none, so this makes the later fetch fail, and the worker retry.
_ONE_FETCH = """
    CREATE TRIGGER IF NOT EXISTS one_fetch BEFORE UPDATE OF last_update ON edge_job
    WHEN NEW.state = 'restarting' AND OLD.state <> 'queued'
    BEGIN SELECT RAISE(ABORT, 'already fetched'); END
"""

# The worker forks for each task. What it loads first, it need not load again in every fork.
_WARM_START = """
from airflow.__main__ import main
import airflow.sdk.coordinators.executable, airflow.sdk.coordinators.java
from airflow.sdk.execution_time.schema.migrator import get_schema_version_migrator
get_schema_version_migrator()
main()
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class LocalAirflow:
    """
    A context manager that starts the API server, scheduler and Dag processor in `home`.

    Leaving it stops those and whatever else `start` started. Their logs stay in `home/output`.
    `settings` are environment variables for Airflow's own processes.
    """

    def __init__(self, tools: Path, home: Path, settings: Mapping[str, str] | None = None) -> None:
        self.python = airflow_python(tools)
        self.home = home
        self.dags = home / "dags"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.rest = Rest(self.port)
        self._settings = {
            **_SETTINGS,
            "AIRFLOW_HOME": str(home),
            "AIRFLOW__API__BASE_URL": self.url,
            "AIRFLOW__API__PORT": str(self.port),
            "AIRFLOW__API_AUTH__JWT_SECRET": secrets.token_hex(48),
            "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_STORAGE_PATH": str(home / "bundles"),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{home}/airflow.db?timeout=120",
            "AIRFLOW__EDGE__API_URL": f"{self.url}/edge_worker/v1/rpcapi",
            **(settings or {}),
        }
        self._services: dict[str, Process] = {}
        self._started: list[Process] = []
        for folder in (self.dags, home / "output"):
            folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        try:
            self._create_database()
            self._serve("scheduler", "--skip-serve-logs")
            self._serve("dag-processor")
            self.start_api_server()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        # Airflow's state is thrown away, so its services need no orderly end. Workers get one,
        # since only they know the groups that their tasks run in.
        for process in reversed(self._started):
            process.stop(grace=0 if process in self._services.values() else 10)

    @property
    def worker_settings(self) -> dict[str, str]:
        """All that an Edge worker in any language needs to know."""
        shared = ("AIRFLOW__API__BASE_URL", "AIRFLOW__EDGE__API_URL", "AIRFLOW__API_AUTH__JWT_")
        return {
            **{key: value for key, value in self._settings.items() if key.startswith(shared)},
            "AIRFLOW__EDGE__JOB_POLL_INTERVAL": "1",
            "AIRFLOW_VERSION": PINS["apache-airflow"],
            "AIRFLOW_EDGE_PROVIDER_VERSION": PINS["apache-airflow-providers-edge3"],
        }

    def start(
        self, name: str, command: Command, env: Mapping[str, str], cwd: Path | None = None
    ) -> Process:
        """Start a process, with `env` in place of any Airflow settings that we inherited."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("AIRFLOW")}
        direct = {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        log = self.home / "output" / f"{name}.log"
        self._started.append(Process(command, log, {**inherited, **direct, **env}, cwd))
        return self._started[-1]

    def add_dag_file(self, name: str, source: str) -> None:
        """The file appears whole, since the Dag processor reads it only once."""
        draft = self.home / name
        draft.write_text(source, encoding="utf-8")
        draft.rename(self.dags / name)

    def start_api_server(self) -> None:
        self._serve("api-server")
        self.wait_for("the API server", self._is_healthy)

    def stop_api_server(self) -> None:
        self._services.pop("api-server").stop(grace=0)

    def start_triggerer(self) -> None:
        """Only deferrals need it. It is started once, and not waited for."""
        if "triggerer" not in self._services:
            self._serve("triggerer", "--skip-serve-logs")

    def start_python_worker(
        self, name: str, queues: Iterable[str], settings: Mapping[str, str] | None = None
    ) -> Process:
        """Airflow's own Edge worker, which hosts the coordinators that the settings name."""
        with closing(sqlite3.connect(self.home / "airflow.db", timeout=120)) as database:
            database.execute(_ONE_FETCH)
        options = ("--edge-hostname", name, "--queues", ",".join(queues))
        pid_file = ("--pid", str(self.home / f"{name}.pid"))
        command = (str(self.python), "-c", _WARM_START, "edge", "worker", *options, *pid_file)
        # In the server's folder it would read back the logs that it pushed, and push them again.
        logs = {"AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(self.home / f"{name}-logs")}
        env = {**self._settings, **self.worker_settings, **logs, **(settings or {})}
        return self.start(name, command, env, self.home)

    def check_alive(self) -> None:
        for service in tuple(self._services.values()):
            service.check_alive()

    def wait_for(self, what: str, probe: Callable[[], T | None], seconds: float = 600) -> T:
        """Like `processes.wait_for`, but it fails at once if one of Airflow's services ends."""

        def checked() -> T | None:
            self.check_alive()
            return probe()

        return wait_for(what, checked, seconds)

    def wait_for_dags(self, *dags: str) -> None:
        """Wait until each Dag is parsed. An import error in any file ends the wait."""

        def parsed(dag: str) -> bool:
            if self.rest.get("dags", dag):
                return True
            for error in self.rest.all("import_errors", "importErrors"):
                raise RunFailed(f"cannot import {error['filename']}\n{error['stack_trace']}")
            return False

        for dag in dags:
            self.wait_for(f"the Dag {dag}", partial(parsed, dag))

    def _is_healthy(self) -> bool:
        try:
            return bool(self.rest.call("GET", "/edge_worker/v1/health"))
        except ConnectionError:
            return False

    def _airflow(self, *arguments: str) -> Process:
        command: list[str | Path] = [self.python, "-m", "airflow", *arguments]
        return self.start(arguments[0], command, self._settings, self.home)

    def _serve(self, service: str, *options: str) -> None:
        self._services[service] = self._airflow(service, *options)

    def _create_database(self) -> None:
        """Migrating takes as long as all the rest, so an empty database is kept beside Airflow."""
        empty, ours = self.python.parent.parent / "empty.db", self.home / "airflow.db"
        with FileLock(f"{empty}.lock"):
            if empty.exists():
                shutil.copyfile(empty, ours)
                return
            self._airflow("db", "migrate").finish()
            draft = empty.with_suffix(".draft")
            with closing(sqlite3.connect(ours)) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
            draft.rename(empty)
