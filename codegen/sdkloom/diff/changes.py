# SPDX-License-Identifier: Apache-2.0

"""One difference between two APIs, and whom it hurts."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias, get_args

from sdkloom import ir
from sdkloom.diagnostics import Location

Impact: TypeAlias = Literal["wire", "source", "compatible"]
"""`wire` breaks a deployed client, and `source` only code built against a regenerated one."""
IMPACTS: tuple[Impact, ...] = get_args(Impact)
Flow: TypeAlias = Literal["request", "response"]
BOTH: tuple[Flow, ...] = get_args(Flow)


@dataclass(frozen=True, slots=True)
class Change:
    impact: Impact
    code: str
    subject: str
    """Plain text: an operation, a type, or a part of one."""
    message: str
    """Inline Markdown, in which all that comes from a spec is a code span."""
    in_contract: bool
    """It concerns what travels, not only what things are called."""
    location: Location | None
    flows: tuple[Flow, ...] = ()
    """The ways in which a wire break bites."""
    operations: tuple[str, ...] = ()
    """Those that a wire break inside a type reaches, as `METHOD /path`."""


class Place(NamedTuple):
    subject: str
    location: Location | None = None

    def within(self, suffix: str) -> "Place":
        return Place(self.subject + suffix, self.location)


class Pair(NamedTuple):
    """An old and a new declaration that stand in the same place."""

    old: str
    new: str
    flow: Flow


class Doubt(NamedTuple):
    """A lost variant breaks nothing on the wire if another variant takes its values."""

    change: Change
    otherwise: Impact
    substitutes: list[tuple[ir.Type, ir.Type]]


@dataclass(eq=False, slots=True)
class Step:
    """What one comparison found, without looking inside the declarations that it met."""

    flow: Flow
    changes: list[Change] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def changed(
        self, code: str, at: Place, message: str, *breaks: Flow, source: bool = False
    ) -> None:
        """A change to the contract. `breaks` lists the flows in which it breaks the wire."""
        impact: Impact = "wire" if self.flow in breaks else "source" if source else "compatible"
        flows = (self.flow,) if impact == "wire" else ()
        self.changes.append(Change(impact, code, at.subject, message, True, at.location, flows))

    def respelled(self, code: str, at: Place, message: str, *, source: bool = True) -> None:
        """A change that no server can see."""
        impact: Impact = "source" if source else "compatible"
        self.changes.append(Change(impact, code, at.subject, message, False, at.location))


def off_the_wire(change: Change, impact: Impact = "source") -> Change:
    return replace(change, impact=impact, flows=()) if change.impact == "wire" else change


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def span(value: object) -> str:
    """A code span that no text can break out of."""
    text = printable(str(value)) or '""'
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def became(old: object, new: object) -> str:
    return f"changed from {span(old) if old else 'none'} to {span(new) if new else 'none'}"
