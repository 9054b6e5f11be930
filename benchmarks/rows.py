# SPDX-License-Identifier: Apache-2.0

"""Rows of the table, and their targets."""

from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.timing import Contender, Sample


@dataclass(frozen=True)
class Target:
    """Judged on median wall time."""

    text: str
    most: float | None
    """The largest share of the other side's time. None sets no target."""

    def also(self, text: str) -> "Target":
        return Target(f"{self.text}, {text}", self.most)


NO_TARGET = Target("none", None)
NO_SLOWER = Target("no slower", 1)


def faster(times: float) -> Target:
    return Target(f"{times:g}x faster", 1 / times)


def within(times: float) -> Target:
    return Target(f"within {times:g}x", times)


@dataclass(frozen=True)
class Row:
    work: str
    ours: Contender | None = None
    peer: Contender | None = None
    target: Target = NO_TARGET
    holds: bool = True
    """Whether the part of the target that is not about time is met."""
    note: str = ""
    """For a row with nothing measured, the reason."""

    @property
    def met(self) -> bool | None:
        if not self.ours or not self.peer or self.peer.failure or self.target.most is None:
            return None
        return self.holds and self.ours.median.wall <= self.target.most * self.peer.median.wall


def table(rows: Iterable[Row]) -> str:
    head = ["Work", "Ours", "Beside", "Theirs", "Ratio", "Target", "Met", "Note"]
    lines = [head, ["---"] * len(head), *map(_cells, rows)]
    return "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)


def _cells(row: Row) -> list[str]:
    if not row.ours or not row.peer:
        return [row.work, *[""] * 6, row.note]
    start = [row.work, _figures(row.ours.median), row.peer.name]
    if summary := row.peer.failure.partition(":")[0]:  # The raw figures have the rest.
        return [*start, "fails", "", "", "", f"The peer {summary}."]
    ours, theirs = row.ours.median, row.peer.median
    ratio = f"{_ratio(ours.wall, theirs.wall)} (CPU {_ratio(ours.cpu, theirs.cpu)})"
    met = {True: "yes", False: "**no**", None: ""}[row.met]
    return [*start, _figures(theirs), ratio, row.target.text, met, f"{row.note} {row.peer.note}"]


def _ratio(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.2f}x faster" if ours < theirs else f"{ours / theirs:.2f}x slower"


def _figures(sample: Sample) -> str:
    return f"{_duration(sample.wall)} / {_duration(sample.cpu)} / {sample.mib:.0f} MiB"


def _duration(seconds: float) -> str:
    if seconds < 0.001:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _escaped(cell: str) -> str:
    return " ".join(cell.split()).replace("|", r"\|")
