# SPDX-License-Identifier: Apache-2.0

"""Running commands in turn, so that a machine's slow minute costs each of them alike."""

import json
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.tools import Unmeasured, Word, run

_SPAWN = (sys.executable, "-I", "-S", Path(__file__).with_name("spawn.py"))


class Sample(NamedTuple):
    wall: float
    cpu: float
    """User and system seconds, children included."""
    mib: float
    """The peak of the largest process."""


@dataclass
class Contender:
    name: str
    command: list[Word]
    cwd: Path
    verify: Callable[[str], object]
    """Gets what a run printed, and raises `Unmeasured` unless the work was done."""
    before: Callable[[], object] = lambda: None
    env: Mapping[str, Word] = field(default_factory=dict)
    divisor: int = 0
    """If set, it prints JSON with its own `wall` and `cpu` seconds, for this many times the work."""
    may_fail: bool = False
    failure: str = ""
    note: str = ""
    samples: list[Sample] = field(default_factory=list)

    def measure(self) -> None:
        self.before()
        with tempfile.NamedTemporaryFile("r") as result:
            printed = run(*_SPAWN, result.name, *self.command, cwd=self.cwd, env=self.env)
            sample = Sample(*map(float, result.read().split()))
        self.verify(printed)
        if self.divisor:
            own = json.loads(printed)
            sample = Sample(own["wall"] / self.divisor, own["cpu"] / self.divisor, sample.mib)
        self.samples.append(sample)

    @property
    def median(self) -> Sample:
        return Sample(*map(median, zip(*self.samples, strict=True)))


def race(runs: int, *contenders: Contender) -> None:
    """Each round starts one place further on, so that nobody always follows the same tool."""
    for turn in range(runs):
        first = turn % len(contenders)
        for contender in contenders[first:] + contenders[:first]:
            try:
                if not contender.failure:
                    contender.measure()
            except Unmeasured as error:
                if not contender.may_fail:
                    raise Unmeasured(f"{contender.name}: {error}") from error
                contender.failure = str(error)


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmeasured(otherwise)


def prints(text: str) -> Callable[[str], None]:
    return lambda printed: expect(text in printed, f"printed {printed[-200:]!r}, not {text!r}")
