# SPDX-License-Identifier: Apache-2.0

"""The `capabilities` and `docs` tables."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class ManifestConfig:
    manifest: Path
    title: str = ""
    readme: Path | None = None
    """Gets this SDK's table between its markers."""
    schema_version_file: Path | None = None
    """The source file with the SDK's supervisor schema version."""


@dataclass(frozen=True)
class CapabilitiesConfig:
    vocabulary: Path
    sdks: dict[str, ManifestConfig] = field(default_factory=dict)
    scenarios: Path | None = None
    matrices: tuple[Path, ...] = ()
    """Central tables, each in the format that its suffix names."""


@dataclass(frozen=True)
class DocsConfig:
    reference: Path
    """The folder for the API reference."""
