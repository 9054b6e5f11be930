# SPDX-License-Identifier: Apache-2.0

"""The `headers` and `exclusions` tables."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class HeadersConfig:
    file: Path
    """The header as plain text."""
    exclude: tuple[str, ...] = ()
    """Gitignore patterns."""
    generated: bool = True
    """Whether generated files get the header too."""


@dataclass(frozen=True)
class ExclusionsConfig:
    """Which tools are told what is generated."""

    gitattributes: bool = False
    pre_commit: bool = False
    prettierignore: bool = False
    rat_excludes: bool = False
