# SPDX-License-Identifier: Apache-2.0

"""The `conformance` table."""

from dataclasses import dataclass, field
from typing import Literal

Runtime = Literal["executable", "java", "node"]


@dataclass(frozen=True)
class SubjectConfig:
    """How to put one SDK's example in front of Airflow. Commands run in the config's folder."""

    build: tuple[str, ...] = ()
    """Fills the folder that `CONFORMANCE_OUT` names."""
    worker: tuple[str, ...] = ()
    """Starts an Edge worker. An SDK has this or `coordinator`."""
    coordinator: Runtime | None = None
    """The coordinator that runs what `build` made."""


@dataclass(frozen=True)
class ConformanceConfig:
    sdks: dict[str, SubjectConfig] = field(default_factory=dict)
