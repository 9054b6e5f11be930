# SPDX-License-Identifier: Apache-2.0

"""Users' text as Markdown that CommonMark and Python-Markdown both show as text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sdkloom.targets.text import comment_lines

NONE = "\N{EN DASH}"

# Python-Markdown knows no backslash escape for these.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
_SYNTAX = re.compile(r"[&<>~$\\`*\[\]{}|]|#$|(?<![^\W_])_|_(?![^\W_])")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_CODE_SPAN = re.compile(r"(?<!`)(``?)(?!`)([^`]+)\1(?!`)")
_UNSAFE_IN_SPAN = re.compile(r"[`|\\<]|\{[{%#]")
_FENCE = re.compile(r"(`{3,}|~{3,}) *([\w+-]*)")
_ITEM = re.compile(r"(?:[-*+]|(\d{1,9})[.)]) +(.*)")


def one_line(raw: str) -> str:
    return " ".join(" ".join(_lines(raw)).split())


def text(raw: str) -> str:
    """Every character as it is, on one line."""
    return _no_block(_escaped(one_line(raw)))


def code(raw: str) -> str:
    """A code span. The two dialects differ on pipes and backticks in one, so those get HTML."""
    line = one_line(raw)
    if line and not _UNSAFE_IN_SPAN.search(line):
        return f"`{line}`"
    return f"<code>{_escaped(line)}</code>"


def phrase(raw: str) -> str:
    """A description on one line, with its code spans."""
    pieces = _CODE_SPAN.split(one_line(raw))
    words, spans = pieces[::3], [*map(code, pieces[2::3]), ""]
    return _no_block("".join(_escaped(w) + span for w, span in zip(words, spans, strict=True)))


def cell(raw: str) -> str:
    """A description in a table."""
    return "<br>".join(phrase(line) for line in _unwrapped(_lines(raw)) if line)


def prose(raw: str) -> str:
    """A description with its paragraphs, lists and code. All other markup stays text."""
    return "\n\n".join(_blocks(iter(_lines(raw))))


def fenced(source: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}{language}\n{source}\n{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [_row(header), "|" + "---|" * len(header), *map(_row, rows)]
    return "\n".join(lines)


def compact_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Without the columns that no row fills, and empty with no rows."""
    body = list(rows)
    used = [column for column in range(len(header)) if any(row[column] for row in body)]
    kept = [[row[column] for column in used] for row in (header, *body)]
    return table(kept[0], kept[1:]) if body else ""


def _row(cells: Sequence[str]) -> str:
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def _lines(raw: str) -> list[str]:
    return comment_lines(raw, width=4 * len(raw))


def _escaped(line: str) -> str:
    return _SYNTAX.sub(lambda match: _ENTITIES.get(match[0]) or f"\\{match[0]}", line)


def _no_block(line: str) -> str:
    """Keep the start of a line from opening a heading, list, rule, tab or admonition."""
    if line.startswith(tuple("#+-=/:!?")):
        return f"&#{ord(line[0])};{line[1:]}"
    return _NUMBERED.sub(r"\1\\\2", line)


def _blocks(lines: Iterator[str]) -> Iterator[str]:
    loose: list[str] = []
    for line in lines:
        if opening := _FENCE.fullmatch(line.strip()):
            yield from _paragraphs(loose)
            loose = []
            source = []
            for inner in lines:
                if inner.strip() == opening[1]:
                    break
                source.append(inner)
            yield fenced(textwrap.dedent("\n".join(source)), opening[2])
        else:
            loose.append(line)
    yield from _paragraphs(loose)


def _paragraphs(lines: list[str]) -> Iterator[str]:
    def kind(line: str) -> str:
        item = _ITEM.fullmatch(line)
        return ("numbers" if item[1] else "bullets") if item else "words" if line else ""

    def item(line: str) -> str:
        number, words = _ITEM.findall(line)[0]
        return f"{number}. {phrase(words)}" if number else f"- {phrase(words)}"

    for name, run in groupby(_unwrapped(lines), kind):
        joint, spell = ("<br>\n", phrase) if name == "words" else ("\n", item)
        if name:
            yield joint.join(map(spell, run))


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines that were broken only to fit an editor."""
    joined: list[list[str]] = []
    for line in lines:
        words = line.strip()
        last = joined[-1] if joined else [""]
        if words and last[0] and not _ITEM.fullmatch(words):
            within_item = line != words and _ITEM.fullmatch(last[0])
            if within_item or not (last[-1][-1] in ".:!?" or words[0] in ":|#"):
                last.append(words)
                continue
        joined.append([words])
    return [" ".join(words) for words in joined]
