# SPDX-License-Identifier: Apache-2.0

"""Putting each SDK's example in front of Airflow, as an Edge worker or as a bundle."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sdkloom.airflow.conformance.dags import dag_file
from sdkloom.airflow.conformance.scenarios import Scenario
from sdkloom.airflow.coordinators.classes import BUNDLE_KWARG
from sdkloom.airflow.coordinators.declaring import as_environment, settings_for
from sdkloom.airflow.processes import Process
from sdkloom.airflow.server import LocalAirflow
from sdkloom.config.conformance import SubjectConfig

_ARTIFACT_SUFFIXES = {"executable": "", "java": ".jar", "node": ".mjs"}
_LOCAL_BUNDLE = "airflow.dag_processing.bundles.local.LocalDagBundle"
# A short task spends longer starting the JVM than running in it.
_QUICK_START: dict[str, Any] = {"jvm_args": ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]}


@dataclass(frozen=True)
class Subject:
    sdk: str
    config: SubjectConfig
    scenarios: Sequence[Scenario]

    def environment(self, out: Path) -> dict[str, str]:
        """For its commands. They find `sdkloom` on the path, even if we were not started so."""
        stubs = (scenario.dag for scenario in self.scenarios if "tasks" in scenario.content())
        return {
            "CONFORMANCE_OUT": str(out),
            "CONFORMANCE_DAGS": " ".join(stubs),
            "CONFORMANCE_QUEUE": self.sdk,
            "PATH": os.pathsep.join((str(Path(sys.executable).parent), *os.get_exec_path())),
        }

    def coordinators(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Declarations as `sdkloom airflow render` reads them, each named after its one queue."""
        if not (runtime := self.config.coordinator):
            return
        common = {"runtime": runtime, BUNDLE_KWARG: self.sdk, "task_startup_timeout": 120}
        common |= _QUICK_START if runtime == "java" else {}
        yield self.sdk, {**common, "queues": [self.sdk], "parses": [self.sdk]}
        for scenario in self.scenarios:
            for name, kwargs in scenario.content().get("coordinators", {}).items():
                yield scenario.queue(name), {**common, **kwargs, "queues": [scenario.queue(name)]}


@contextmanager
def staged(
    subjects: Sequence[Subject], root: Path, home: Path
) -> Iterator[tuple[LocalAirflow, dict[str, Process]]]:
    """A running Airflow with the scenarios' Dags, and the worker that serves each SDK."""
    declared = {name: table for subject in subjects for name, table in subject.coordinators()}
    bundled = [subject.sdk for subject in subjects if subject.config.coordinator]
    settings = as_environment(settings_for(declared, lambda *_: None)) | _bundles(home, bundled)
    airflow = LocalAirflow(root / "build" / "tools", home, settings)
    scenarios = [scenario for subject in subjects for scenario in subject.scenarios]
    airflow.add_dag_file("conformance.py", dag_file(scenarios, airflow.url))
    with ExitStack() as stack:
        builds, workers = [], {}
        environments = {s.sdk: s.environment(home / "built" / s.sdk) for s in subjects}
        for subject in subjects:
            (home / "built" / subject.sdk).mkdir(parents=True)
            if command := subject.config.build:
                name = f"{subject.sdk}-build"
                builds.append(airflow.start(name, command, environments[subject.sdk], root))
                stack.callback(builds[-1].stop)
        stack.enter_context(airflow)
        if any("deferred" in scenario.text for scenario in scenarios):
            airflow.start_triggerer()
        if bundled:
            workers = dict.fromkeys(bundled, airflow.start_python_worker("coordinators", declared))
        for build in builds:
            build.finish(1800)
        for subject in subjects:
            if runtime := subject.config.coordinator:
                _deploy(home, subject.sdk, _ARTIFACT_SUFFIXES[runtime])
            else:
                env = airflow.worker_settings | environments[subject.sdk]
                workers[subject.sdk] = airflow.start(subject.sdk, subject.config.worker, env, root)
                stack.callback(workers[subject.sdk].stop)
        yield airflow, workers


def _bundles(home: Path, sdks: Sequence[str]) -> dict[str, str]:
    folders = {"dags-folder": home / "dags"} | {sdk: home / "deployed" / sdk for sdk in sdks}
    for folder in folders.values():
        folder.mkdir(parents=True)
    bundles = [
        {"name": name, "classpath": _LOCAL_BUNDLE, "kwargs": {"path": str(folder)}}
        for name, folder in folders.items()
    ]
    return {"AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST": json.dumps(bundles)}


def _deploy(home: Path, sdk: str, suffix: str) -> None:
    """Only the artifacts go in, all at once: a bundle that needs a file beside it has to fail."""
    draft = home / "built" / f"{sdk}.artifacts"
    draft.mkdir()
    for file in (home / "built" / sdk).iterdir():
        if file.is_file() and file.suffix == suffix:
            shutil.copy(file, draft)
    draft.rename(home / "deployed" / sdk)
