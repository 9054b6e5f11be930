# SPDX-License-Identifier: Apache-2.0

"""Users' text as reStructuredText that stays text."""

import re
from collections.abc import Iterable, Sequence

from sdkloom.pages.markdown import one_line

_SYNTAX = re.compile(r"[\\*`|_:@{}<]")
_PLAIN_START = re.compile(r"[^\W_](\S*[^\W_])?( |$)")


def text(raw: str) -> str:
    """On one line. An escaped space, which shows as nothing, keeps it from opening a block."""
    line = _SYNTAX.sub(r"\\\g<0>", one_line(raw))
    return line if not line or _PLAIN_START.match(line) else f"\\ {line}"


def list_table(title: str, widths: Sequence[int], rows: Iterable[Sequence[str]]) -> str:
    """The first row is the header."""
    lines = [
        f".. list-table:: {title}",
        "   :header-rows: 1",
        f"   :widths: {' '.join(map(str, widths))}",
        "",
    ]
    for row in rows:
        lines += [f"   {' ' if at else '*'} - {cell}".rstrip() for at, cell in enumerate(row)]
    return "\n".join(lines)
