# SPDX-License-Identifier: Apache-2.0

"""Airflow's coordinator classes, and the keyword arguments that each takes."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sdkloom.diagnostics import suggest

CLASSPATHS = {
    "executable": "airflow.sdk.coordinators.executable.ExecutableCoordinator",
    "java": "airflow.sdk.coordinators.java.JavaCoordinator",
    "node": "airflow.sdk.coordinators.node.NodeCoordinator",
}
BUNDLE_KWARG = "task_handler_bundle_name"

_COMMON = {"task_startup_timeout": "a positive number", BUNDLE_KWARG: "text or null"}
KWARGS = {
    "executable": _COMMON,
    "java": _COMMON
    | {"java_executable": "text", "jvm_args": "a list of text", "main_class": "text"},
    "node": _COMMON | {"node_executable": "text"},
}


def is_text_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


_FITS: dict[str, Callable[[Any], bool]] = {
    "a positive number": lambda value: type(value) in (int, float) and 0 < value < float("inf"),
    "a list of text": is_text_list,
    "text": lambda value: isinstance(value, str),
    "text or null": lambda value: isinstance(value, str | None),
}


def kwarg_faults(runtime: str, kwargs: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """The name, fault and remedy for each argument that the class would not take."""
    known, title = KWARGS[runtime], CLASSPATHS[runtime].rpartition(".")[2]
    for name, value in kwargs.items():
        if name.endswith("_root"):
            remedy = (
                "Put the files in a Dag bundle of `[dag_processor] dag_bundle_config_list`, "
                f"and name that bundle in `{BUNDLE_KWARG}`."
            )
            yield name, f"`{name}` is gone in Airflow 3.4", remedy
        elif name not in known:
            remedy = suggest(name, known, f"Use only {', '.join(known)}.")
            yield name, f"{title} takes no `{name}`", remedy
        elif not _FITS[known[name]](value):
            yield name, f"`{name}` must be {known[name]}", "Replace its value."
