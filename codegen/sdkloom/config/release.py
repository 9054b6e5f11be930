# SPDX-License-Identifier: Apache-2.0

"""The `release` table."""

from dataclasses import dataclass, field
from pathlib import Path

from sdkloom.config.sdks import TargetName


@dataclass(frozen=True)
class PackageConfig:
    """An SDK's own package by its target's name, or a further one with `sdk` and `path`."""

    sdk: TargetName | None = None
    """Gives the ecosystem and the version."""
    path: Path | None = None
    allow: tuple[str, ...] = ()
    """Gitignore patterns for what its archives may hold beyond the usual."""


@dataclass(frozen=True)
class ReleaseConfig:
    changelog: Path | None = None
    """`{sdk}` in it stands for a target's name. The default is CHANGELOG.md."""
    tag: str = "v{version}"
    """What release tags look like. `{sdk}` gives each SDK tags of its own."""
    required: tuple[str, ...] = ("LICENSE", "NOTICE")
    """Files that every archive must carry."""
    packages: dict[str, PackageConfig] = field(default_factory=dict)
