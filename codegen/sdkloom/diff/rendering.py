# SPDX-License-Identifier: Apache-2.0

"""Changes as text, Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence

from sdkloom.diff.changes import IMPACTS, Change, Impact, printable, span

FORMAT_VERSION = 1
_TITLES: dict[Impact, str] = {
    "wire": "Breaks deployed clients",
    "source": "Breaks source code only",
    "compatible": "Compatible",
}
_ROUTES_SHOWN = 3


def as_text(changes: Sequence[Change]) -> str:
    blocks = [
        "\n".join([f"{title} ({len(group)})", *(f"  {line(change)}" for change in group)])
        for title, group in _sections(changes)
    ]
    return "\n\n".join(blocks or ["No changes."]) + "\n"


def line(change: Change) -> str:
    return f"{printable(change.subject)}: {change.message}{_reach(change)} [{change.code}]"


def as_markdown(changes: Sequence[Change], level: int = 3) -> str:
    """A list for each impact, under headings of that level."""
    blocks = [
        f"{'#' * level} {title}\n\n"
        + "\n".join(f"- {span(c.subject)}: {c.message}{_reach(c)}" for c in group)
        for title, group in _sections(changes)
    ]
    return "\n\n".join(blocks or ["No changes."]) + "\n"


def as_json(changes: Sequence[Change]) -> str:
    listed = [
        {
            "impact": change.impact,
            "code": change.code,
            "subject": change.subject,
            "message": change.message,
            "in_contract": change.in_contract,
            "flows": change.flows,
            "operations": change.operations,
            "file": change.location and change.location.file,
            "pointer": change.location and change.location.pointer,
        }
        for change in changes
    ]
    return json.dumps({"format": FORMAT_VERSION, "changes": listed}, indent=2) + "\n"


def _sections(changes: Sequence[Change]) -> Iterator[tuple[str, list[Change]]]:
    for impact in IMPACTS:
        if group := [change for change in changes if change.impact == impact]:
            yield _TITLES[impact], group


def _reach(change: Change) -> str:
    if not change.operations:
        return ""
    routes = ", ".join(map(span, change.operations[:_ROUTES_SHOWN]))
    rest = len(change.operations) - _ROUTES_SHOWN
    flows = " and ".join(f"{flow}s" for flow in change.flows)
    return f" (in {flows} of {routes}{f' and {rest} more' if rest > 0 else ''})"
