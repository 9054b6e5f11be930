# SPDX-License-Identifier: Apache-2.0

"""What the comments at the top of a file say."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Literal

from sdkloom.config.guard import HeadersConfig, Style
from sdkloom.headers import MARKER
from sdkloom.headers.styles import BOM, built_in_styles, split_prolog

Verdict = Literal["present", "missing", "differs", "restyled", "generated"]

HEAD_BYTES = 16 * 1024
"""How far into a file we look at first, beyond the header's own length."""

_EARLY_LINES = 10
_YEARS = r"\b(?:19|20)\d\d\b(?: ?[-,\u2013] ?(?:(?:19|20)\d\d|present)\b)*"
_LEGAL = (
    r"(?im)^\W*copyright\b|\u00a9|\bcopyright (?:\(c\)|YEAR)|\bspdx-(?:license|filecopyright)"
    r"|\blicen[sc]ed (?:to|under)\b|all rights reserved|^\W*licen[sc]e:|@license\b"
    r"|\bgeneral public license\b|\bsubject to the terms of\b|\bgoverned by .{0,30}license"
)
_GENERATED = r"(?im)@generated\b|^\W*(?:this (?:file|code) [a-z ]*|code )?(?:auto-?)?generated\b.*\bdo not edit\b"
_DOCSTRING = Style(open='"""', close='"""')


def has_marker(data: bytes) -> bool:
    """Whether our marker is among the file's first comments. Further down it is only quoted."""
    start = data.find(MARKER.encode(), 0, HEAD_BYTES)
    if start < 0 or data[start + len(MARKER) :][:1].strip():
        return False
    text, styles = _decoded(data[:HEAD_BYTES]), built_in_styles().values()
    rests = {split_prolog(style, text)[1] for style in styles}
    return any(MARKER in body.split("\n") for rest in rests for _, body in _comments(rest, styles))


def judge(head: bytes, style: Style, header: str, policy: HeadersConfig) -> Verdict:
    """How the top of a file stands to `header`."""
    text, spdx = _decoded(head), policy.spdx
    prolog, rest = split_prolog(style, text)
    comments = _comments(rest, [style, *built_in_styles().values(), _DOCSTRING])
    # Front matter may hold the header, and so may the lines above a Python coding line.
    above = _plain(re.findall(r"(?m)^#(?!!)(.*)", prolog))
    native = "\n".join([above, *(body for opener, body in comments if opener == _opener(style))])
    anywhere = "\n".join([above, *(body for _, body in comments)])
    if _holds(native, header) or (spdx and _holds(anywhere, f"SPDX-License-Identifier: {spdx}")):
        return "present"
    if policy.skip_marked and re.search(_GENERATED, anywhere):
        return "generated"
    if _holds(anywhere, header):
        return "restyled"
    prose = "\n".join([above, *(body for opener, body in comments if opener != _DOCSTRING.open)])
    if re.search(_LEGAL, prose) or _resembles(prose, header):
        return "differs"
    return "restyled" if _starts_early(text, header) else "missing"


def _decoded(head: bytes) -> str:
    return head.decode(errors="replace").removeprefix(BOM).replace("\r\n", "\n")


def _opener(style: Style) -> str:
    return (style.open or style.prefix).strip()


def _comments(text: str, styles: Iterable[Style]) -> list[tuple[str, str]]:
    """The opener and plain text of each comment before the first code, in any of these styles."""
    pattern, openers = _comment_pattern(tuple(styles))
    found, position = [], 0
    while (match := pattern.match(text, position)) and match.lastindex:
        opener, margin = openers[match.lastindex - 1]
        lines = [line.strip().removeprefix(margin) for line in match[match.lastindex].split("\n")]
        found.append((opener, _plain(lines)))
        position = match.end()
    return found


@cache
def _comment_pattern(styles: tuple[Style, ...]) -> tuple[re.Pattern[str], list[tuple[str, str]]]:
    """One group for each form of comment, and each group's opener and margin."""
    forms: dict[str, tuple[str, str]] = {}
    for style in styles:
        start, margin = re.escape(_opener(style)), style.prefix.strip()
        if style.close:
            end = re.escape(style.close.strip())
            end = re.sub(r"^\\-(?!\\-)", "-?", end)  # Jinja's dash is optional.
            forms.setdefault(rf"{start}(?:[*!-](?!/))?((?s:.*?)){end}", (_opener(style), margin))
        elif style.open:  # The comment goes on for as long as lines are indented.
            forms.setdefault(rf"{start}(?!\S)(.*(?:\n(?:[ \t].*)?$)*)", (_opener(style),) * 2)
        elif margin:
            forms.setdefault(rf"((?:[ \t]*{start}.*\n?)+)", (margin, margin))
    return re.compile(rf"\s*+(?:{'|'.join(forms)})", re.MULTILINE), list(forms.values())


def _plain(lines: Iterable[str]) -> str:
    """Lines with single spaces and any years alike, and without the blank ones."""
    text = "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
    return re.sub(_YEARS, "YEAR", text)


def _holds(comments: str, header: str) -> bool:
    return bool(_as_whole_lines(header).search(comments))


@cache
def _as_whole_lines(header: str) -> re.Pattern[str]:
    """The header's words, wrapped in any way."""
    words = map(re.escape, _plain(header.split("\n")).split())
    return re.compile("^" + r"\s+".join(words) + "$", re.MULTILINE)


def _starts_early(text: str, header: str) -> bool:
    """Whether the header begins below a little code, or in a comment that we cannot parse."""
    early = _plain(text.split("\n", _EARLY_LINES)[:_EARLY_LINES])
    first = re.escape(_plain([header.partition("\n")[0]]))
    return bool(re.search(rf"""(?m)^(?:[^\w"`\n]+|(?i:rem) ){first}[^\w\n]*$""", early))


def _resembles(comments: str, header: str) -> bool:
    """Whether most of the header's pairs of neighbouring words are there."""
    if not comments.strip():
        return False
    wanted = _word_pairs(_plain([header]))
    return bool(wanted) and len(wanted & _word_pairs(comments)) * 2 >= len(wanted)


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text.lower())))
