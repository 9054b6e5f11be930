# SPDX-License-Identifier: Apache-2.0

"""The rows of the table: how one is run, chosen and printed."""

import json
import textwrap
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from sdkloom.diagnostics import UnusableInput, suggest, unusable

FORMAT_VERSION = 1
Status = Literal["pass", "fail", "unknown"]


class Failed(Exception):
    status: Status = "fail"

    def __init__(self, cause: str, detail: str | Iterable[str] = "") -> None:
        super().__init__(cause)
        self.detail = detail if isinstance(detail, str) else "\n".join(detail)


class CannotTell(Failed):
    status = "unknown"


@dataclass(frozen=True)
class Outcome:
    row: str
    status: Status
    summary: str
    detail: str
    seconds: float


@dataclass(frozen=True)
class Row:
    name: str
    """`kind`, or `kind:subject`."""
    check: Callable[[], str]
    """Returns what it found, or raises `Failed`."""
    lane: str = ""
    """Rows of one lane share their work and run in order. Lanes run side by side."""

    def run(self) -> Outcome:
        status: Status = "fail"
        start, detail = time.monotonic(), ""
        try:
            status, summary = "pass", self.check()
        except Failed as failure:
            status, summary, detail = failure.status, str(failure), failure.detail
        except UnusableInput as error:
            summary = error.diagnostics[0].message
            detail = "\n".join(
                f"{fault.location.file if fault.location else 'sdkloom'}: {fault.message}. {fault.remedy}"
                for fault in error.diagnostics
            )
        except OSError as error:
            summary = str(error)
        return Outcome(self.name, status, summary, detail, round(time.monotonic() - start, 1))


def chosen(rows: Sequence[Row], only: Sequence[str], skip: Sequence[str]) -> list[Row]:
    """A word picks rows by their whole name, their kind or their subject."""
    words = {row.name: {row.name, *row.name.split(":", 1)} for row in rows}
    known = set().union(*words.values())
    for word in (*only, *skip):
        if word not in known:
            remedy = suggest(word, sorted(known), f"Use one of {', '.join(words)}.")
            raise unusable("unknown-row", f"no row is called `{word}`", remedy, None)
    picked = [row for row in rows if not only or words[row.name].intersection(only)]
    if picked := [row for row in picked if words[row.name].isdisjoint(skip)]:
        return picked
    raise unusable("unknown-row", "no row is left to run", "Skip fewer.", None)


def as_table(outcomes: Sequence[Outcome], left_out: int) -> str:
    width = max(len(outcome.row) for outcome in outcomes)
    failures = [outcome for outcome in outcomes if outcome.status != "pass"]
    table = "\n".join(
        f"{o.row:{width}}  {o.status if o.status == 'pass' else o.status.upper():7}  {o.summary}"
        for o in outcomes
    )
    details = [
        f"{o.row}: {o.summary}\n{textwrap.indent(o.detail, '  ')}" for o in failures if o.detail
    ]
    total = f"{len(outcomes) - len(failures)} of {len(outcomes)} rows pass"
    return "\n\n".join([*details, table, total + (f"; {left_out} not run" if left_out else "")])


def as_json(outcomes: Sequence[Outcome]) -> str:
    return json.dumps({"format": FORMAT_VERSION, "rows": [*map(asdict, outcomes)]}, indent=2)
