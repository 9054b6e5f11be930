# SPDX-License-Identifier: Apache-2.0

"""The `capabilities` and `docs` tables."""

from dataclasses import dataclass, field
from pathlib import Path

from sdkloom.config.sdks import TargetName


@dataclass(frozen=True)
class ManifestConfig:
    manifest: Path | None = None
    """An SDK with no manifest yet has a column of `n/p`."""
    title: str = ""
    target: TargetName | None = None
    """The entry of `sdks` that gives this SDK's version."""
    readmes: tuple[Path, ...] = ()
    """Markdown files that get this SDK's table between their markers."""
    schema_version_file: Path | None = None
    """The source file with the SDK's supervisor schema version."""
    schema_version_constant: str = "API_VERSION"


@dataclass(frozen=True)
class CapabilitiesConfig:
    vocabulary: Path
    sdks: dict[str, ManifestConfig] = field(default_factory=dict)
    scenarios: Path | None = None
    """With this folder, every claim needs a scenario in it."""
    matrices: tuple[Path, ...] = ()
    """Central tables as whole files, each in the format that its suffix names."""
    matrix_regions: tuple[Path, ...] = ()
    """People's Markdown or RST files that get the central tables between their markers."""


@dataclass(frozen=True)
class FeaturesConfig:
    cases: Path
    """A folder of test vectors."""
    page: Path


@dataclass(frozen=True)
class DocsConfig:
    reference: Path
    """The folder for the API reference."""
    features: FeaturesConfig | None = None
