# SPDX-License-Identifier: Apache-2.0

"""Layout and comment text that every target needs."""

import re
import textwrap
from collections.abc import Container, Sequence

WIDTH = 100
# Controls, bidirectional overrides and stray surrogates: compilers refuse or misread them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)


def comment_lines(text: str, width: int = WIDTH - 12) -> list[str]:
    """Prose as wrapped lines with no control characters. The target escapes its own syntax."""
    lines: list[str] = []
    for raw in text.strip().splitlines():
        line = _UNPRINTABLE.sub("", raw).expandtabs(4).rstrip()
        if len(line) > width:
            lines += textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        elif line or (lines and lines[-1]):
            lines.append(line)
    return lines


def unreserved(name: str, reserved: Container[str]) -> str:
    """No name from the IR ends in an underscore, so this cannot collide."""
    return f"{name}_" if name in reserved else name


def bracketed(
    opening: str, items: Sequence[str], closing: str, *, column: int, step: str, comma: str = ","
) -> str:
    """On one line if that fits after `column`, or else an item to a line."""
    flat = f"{opening}{', '.join(items)}{closing}"
    if not items or (column + len(flat) <= WIDTH and "\n" not in flat):
        return flat
    body = textwrap.indent(",\n".join(items) + comma, step)
    return f"{opening.rstrip()}\n{body}\n{closing.lstrip()}"
