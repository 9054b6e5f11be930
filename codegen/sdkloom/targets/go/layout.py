# SPDX-License-Identifier: Apache-2.0

"""Literals, comments and columns, laid out as gofmt would leave them."""

import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from sdkloom.targets.text import comment_lines

Row = tuple[str, ...]
"""The cells of a line. A row of one cell may span lines, and ends any alignment."""

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_UNUSUAL = re.compile(r'["\\]|[^ -~]')
_FENCE = re.compile(r"\s*(```+|~~~+)[^`]*")
_LIST_ITEM = re.compile(r"\s*([-*+•]|\d+[.)])\s")
# What gofmt would turn into curly quotes, move to the end as a link, or take for a directive.
_REWRITTEN = re.compile(r"``+|''+|\]:(?=\s)|^#\s+|^(?=\+build|go:|line )")
_ONE_LINE_LIMIT = 100


def quoted(text: str) -> str:
    return f'"{_UNUSUAL.sub(lambda match: _escaped(match[0]), text)}"'


def _escaped(char: str) -> str:
    if char in _ESCAPES or char.isprintable():
        return _ESCAPES.get(char, char)
    code = 0xFFFD if "\ud800" <= char <= "\udfff" else ord(char)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def strings(values: Iterable[str]) -> str:
    return f"{{{', '.join(map(quoted, values))}}}"


def struct_tag(entries: Mapping[str, str]) -> str:
    text = " ".join(f"{key}:{quoted(value)}" for key, value in entries.items())
    return "`" + text.replace("`", "\\x60") + "`"


def aligned(rows: Sequence[Row]) -> str:
    """Indented lines. A column is as wide as its widest cell in a run of rows that go on past it."""
    lines = [row[0] for row in rows]
    for column in range(1, max(map(len, rows), default=0)):
        widths = [len(row) > column for row in rows]
        for goes_on, indices in groupby(range(len(rows)), widths.__getitem__):
            if goes_on:
                run = list(indices)
                width = max(len(lines[index]) for index in run) + 1
                for index in run:
                    lines[index] = lines[index].ljust(width) + rows[index][column]
    return "".join([indented(line) + "\n" for line in lines])


def indented(text: str) -> str:
    return "\t" + text.replace("\n", "\n\t") if text else ""


def keyed(entries: Mapping[str, str]) -> str:
    """A composite literal's braces, an entry to a line. Keys over 40 characters would realign it."""
    rows = [
        (f"{key}: {value},",) if "\n" in value else (f"{key}:", f"{value},")
        for key, value in entries.items()
    ]
    return f"{{\n{aligned(rows)}}}" if rows else "{}"


def inline(entries: Mapping[str, str]) -> str:
    return f"{{{', '.join(f'{key}: {value}' for key, value in entries.items())}}}"


def listed(items: Sequence[str]) -> str:
    """Braces around items, each on a line of its own unless they are short."""
    flat = ", ".join(items)
    if len(flat) <= 64 and "\n" not in flat:
        return f"{{{flat}}}"
    return "{\n" + "".join(f"{indented(item)},\n" for item in items) + "}"


def function(header: str, statement: str) -> str:
    if len(header) + len(statement) < _ONE_LINE_LIMIT - 4:
        return f"{header} {{ {statement} }}"
    return f"{header} {{\n\t{statement}\n}}"


def import_block(paths: Iterable[str], module: str) -> str:
    """With a blank line on each side. The standard library comes first."""
    ordered = sorted(paths, key=lambda path: (path.startswith(f"{module}/"), path))
    groups = groupby(ordered, lambda path: path.startswith(f"{module}/"))
    blocks = ["".join(f'\t"{path}"\n' for path in group) for _, group in groups]
    return "\nimport (\n" + "\n".join(blocks) + ")\n" if blocks else ""


def comment(text: str, deprecated: bool = False, default: str | None = None) -> str:
    """A whole comment with its final newline, or nothing."""
    if default not in (None, "null"):
        text += f"\n\nDefault: {default}"
    if deprecated:
        text += "\n\nDeprecated: the API marks this as deprecated."
    if not text:
        return ""
    blocks = _blocks(comment_lines(text))
    for block in blocks[1:-1]:
        # gofmt would make a heading of it.
        if (
            len(block) == 1
            and block[0][1].isupper()
            and block[0][0] == " "
            and block[0][-1].isalnum()
        ):
            block[0] += "."
    return "//\n".join("".join([f"//{line}\n" for line in block]) for block in blocks)


def _blocks(lines: list[str]) -> list[list[str]]:
    """Paragraphs, whose lines start with a space, and fenced code, whose lines start with a tab."""
    blocks: list[list[str]] = []
    pending: list[str] = []
    in_code = False
    for line in [*lines, "```"]:
        is_fence = ("```" in line or "~~~" in line) and _FENCE.fullmatch(line)
        if not is_fence and (line or in_code):
            pending += [line] if line else []
            continue
        if pending and in_code and blocks and not _LIST_ITEM.match(pending[0]):
            code = textwrap.dedent("\n".join(pending)).split("\n")
            blocks.append([f"\t{_defused(text)}" for text in code])
        elif pending:
            blocks.append([f" {_REWRITTEN.sub(_respelled, text.strip())}" for text in pending])
        pending, in_code = [], in_code != bool(is_fence)
    return blocks


def _defused(code: str) -> str:
    return re.sub(r"^(\s*)(?=\+build|go:)", r"\1\\", code)


def _respelled(match: re.Match[str]) -> str:
    return {"`": "`", "'": '"', "]": "]", "#": "# ", "": "\\"}[match[0][:1]]
