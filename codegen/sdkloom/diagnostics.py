# SPDX-License-Identifier: Apache-2.0

"""Findings as values, so that one run can report all of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Location(NamedTuple):
    """A place in a file. Given only a JSON pointer, the line is looked up when it is printed."""

    file: str
    pointer: str | None = None
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True, slots=True)
class Diagnostic:
    code: str
    message: str
    remedy: str
    location: Location | None = None
    severity: Literal["error", "warning"] = "error"
    detail: str = ""


class UnusableInput(Exception):
    """The run cannot go on. The command line prints the diagnostics and exits with 2."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "; ".join(diagnostic.message for diagnostic in self.diagnostics)


def unusable(code: str, message: str, remedy: str, location: Location | None) -> UnusableInput:
    return UnusableInput(Diagnostic(code, message, remedy, location))


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    """A remedy that names the nearest known word, if one is near."""
    import difflib

    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f"Did you mean `{by_folded[nearest[0]]}`?" if nearest else otherwise
