# SPDX-License-Identifier: Apache-2.0

"""The whole result of a run in memory. `generate` applies it and `check` compares it."""

from dataclasses import dataclass, field

from sdkloom.diagnostics import Diagnostic


@dataclass(frozen=True)
class Region:
    """Lines that we keep up to date between two marker lines in a person's file."""

    path: str
    begin: str
    end: str
    text: str
    """It is indented like the `begin` marker."""
    lead: str | None = None
    """If given, a file without the markers gets them at its end, after these lines."""


@dataclass
class Output:
    """What one job makes. Paths are POSIX and relative to the config's folder."""

    files: dict[str, str] = field(default_factory=dict)
    """Sources and pages. They get the generated marker and licence header, if they take comments."""
    copies: dict[str, str] = field(default_factory=dict)
    """Written as they are."""
    regions: list[Region] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


@dataclass
class Plan:
    files: dict[str, bytes] = field(default_factory=dict)
    owners: dict[str, str] = field(default_factory=dict)
    """The owner of each file."""
    regions: list[Region] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    selected: frozenset[str] = frozenset()
    """The owners that were asked for. Empty means all."""
    hindered: set[str] = field(default_factory=set)
    """Owners with an error among their findings, whose files may be lacking."""
    failed: bool = False
    """Some job could not use its input, so files are lacking."""

    def speaks_for(self, owner: str) -> bool:
        """Whether a file of this owner that is not planned is an orphan."""
        return owner not in self.hindered and (owner in self.selected or not self.selected)
