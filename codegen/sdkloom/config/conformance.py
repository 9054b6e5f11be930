# SPDX-License-Identifier: Apache-2.0

"""The `conformance` table."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SubjectConfig:
    """How to put one SDK's example in front of Airflow. Commands run in the config's folder."""

    build: tuple[str, ...] = ()
    worker: tuple[str, ...] = ()


@dataclass(frozen=True)
class ConformanceConfig:
    sdks: dict[str, SubjectConfig] = field(default_factory=dict)
