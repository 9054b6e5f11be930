# SPDX-License-Identifier: Apache-2.0

"""Writes Airflow's contracts into a folder. It runs in Airflow's environment, without sdkloom."""

import hashlib
import json
import sys
from collections.abc import Iterator
from importlib.metadata import distribution, version
from pathlib import Path
from typing import NamedTuple

_SHIPPED = {
    "edge.yaml": (
        "apache-airflow-providers-edge3",
        "airflow/providers/edge3/worker_api/v2-edge-generated.yaml",
    ),
    "supervisor.json": ("apache-airflow-task-sdk", "airflow/sdk/execution_time/schema/schema.json"),
    "dag.json": ("apache-airflow-core", "airflow/serialization/schema.json"),
}


class Export(NamedTuple):
    name: str
    package: str
    origin: str
    content: bytes


def _exports() -> Iterator[Export]:
    from airflow.api_fastapi.execution_api.app import create_task_execution_api_app
    from airflow.api_fastapi.execution_api.versions import bundle
    from fastapi.testclient import TestClient

    with TestClient(create_task_execution_api_app()) as client:
        for date in sorted(str(entry.value) for entry in bundle.versions):
            route = f"/openapi.json?version={date}"
            document = client.get(route).raise_for_status().json()
            content = json.dumps(document, indent=2, ensure_ascii=False) + "\n"
            yield Export(
                f"execution/{date}.json",
                "apache-airflow-core",
                f"GET /execution{route}",
                content.encode(),
            )
    for name, (package, path) in _SHIPPED.items():
        yield Export(
            name, package, path, Path(str(distribution(package).locate_file(path))).read_bytes()
        )


def main(folder: Path) -> None:
    record = {}
    for name, package, origin, content in list(_exports()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        digest = hashlib.sha256(content).hexdigest()
        record[name] = {
            "package": package,
            "version": version(package),
            "origin": origin,
            "sha256": digest,
        }
    (folder / "SOURCES.json").write_text(json.dumps(record, indent=2) + "\n", newline="\n")
    print(f"{len(record)} contracts exported to {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
