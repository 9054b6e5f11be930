# SPDX-License-Identifier: Apache-2.0

"""The `apis` and `sdks` tables: what to read, and which packages to make of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, get_args

TargetName: TypeAlias = Literal["python", "go", "typescript", "java"]
TARGETS: tuple[TargetName, ...] = get_args(TargetName)


@dataclass(frozen=True)
class ApiConfig:
    spec: Path
    overlays: tuple[Path, ...] = ()
    targets: tuple[TargetName, ...] = TARGETS
    history: str = ""
    """A glob of this API's older specs, for the docs."""


@dataclass(frozen=True)
class SdkConfig:
    out: Path
    package: str = ""
    """The Python import name, Go module path, npm name or Java package."""
    version: str = "0.1.0"
    description: str = ""
    license: str = ""
    """An SPDX expression."""
    include: tuple[Path, ...] = ()
    """Files to copy into the package, such as LICENSE and NOTICE."""
    readme: bool = True
    """False where the package has a hand-written README."""
