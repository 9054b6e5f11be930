# SPDX-License-Identifier: Apache-2.0

"""The `headers` and `exclusions` tables."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Style:
    """How a kind of file spells a comment. With neither `open` nor `prefix`, it has none."""

    open: str = ""
    prefix: str = ""
    """Starts each line."""
    close: str = ""
    forbids: str = ""
    """What a comment cannot hold, if that is not `close`."""
    line: str = ""
    """Starts the generated marker, where a block style has one-line comments too."""
    keep: tuple[str, ...] = ()
    """Regular expressions for what must stay above the header."""
    types: tuple[str, ...] = ()
    """File names, suffixes with their dot, and tags of the identify library."""


@dataclass(frozen=True)
class HeadersConfig:
    file: Path
    """The header as plain text."""
    exclude: tuple[str, ...] = ()
    """Gitignore patterns."""
    generated: bool = True
    """Whether generated files get the header too."""
    skip_marked: bool = True
    """Whether to pass over files that another generator has marked as its own."""
    spdx: str = ""
    """A licence whose `SPDX-License-Identifier` line is accepted in place of the header."""
    styles: dict[str, Style] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    """The name of the style for a type of file."""


@dataclass(frozen=True)
class ExclusionsConfig:
    """Which tools are told what is generated."""

    gitattributes: bool = False
    pre_commit: bool = False
    prettierignore: bool = False
    rat_excludes: bool = False
