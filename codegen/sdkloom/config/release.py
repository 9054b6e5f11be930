# SPDX-License-Identifier: Apache-2.0

"""The `release` table."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReleaseConfig:
    changelog: Path | None = None
