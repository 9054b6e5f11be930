# SPDX-License-Identifier: Apache-2.0

"""Layout and comment text that every target needs."""

import re
import textwrap
from collections.abc import Container, Sequence
from functools import cache

WIDTH = 100
# Controls, bidirectional overrides and stray surrogates: compilers refuse or misread them.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u180e\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Linters refuse these, and formatters disagree on whether they indent.
_ODD_SPACE = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")


def comment_lines(text: str, width: int = WIDTH - 12) -> list[str]:
    """Prose as wrapped lines with no control characters. The target escapes its own syntax."""
    lines: list[str] = []
    for line in text.strip().splitlines():
        if not line.isprintable():
            line = _ODD_SPACE.sub(" ", _UNPRINTABLE.sub("", line)).expandtabs(4)
        line = line.rstrip()
        if len(line) > width:
            lines += _filled_line(width).findall(line)
        elif line or (lines and lines[-1]):
            lines.append(line)
    return lines


@cache
def _filled_line(width: int) -> re.Pattern[str]:
    """As many words as fit, or one that is too long. `textwrap` is far slower."""
    return re.compile(rf"(?:^|(?=[^ ])).{{1,{width}}}(?<! )(?= |$)|[^ ]+")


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
