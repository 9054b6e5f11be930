# SPDX-License-Identifier: Apache-2.0

"""Changing a manifest's entries in its text, so that comments and layout stay."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any

import yaml

from sdkloom.capabilities import Manifest

Edit = tuple[int, int, str]


def with_claims(
    text: str, manifest: Manifest, wanted: Mapping[str, bool], versions: Mapping[str, str]
) -> str:
    """A new claim gets `versions`, and a withdrawn one loses them."""
    root = yaml.compose(text, yaml.SafeLoader)
    edits: set[Edit] = set()
    for key, supported in wanted.items():
        if (claim := manifest.claims[key]).supported != supported:
            entry = reduce(lambda node, step: _pairs(node)[step][1], claim.term.path, root)
            edits.update(_edits(text, entry, supported, versions))
    for start, end, replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def _edits(text: str, entry: Any, supported: bool, versions: Mapping[str, str]) -> Iterator[Edit]:
    pairs = _pairs(entry)
    flag_key, flag = pairs["supported"]
    yield flag.start_mark.index, flag.end_mark.index, str(supported).lower()
    for name in ("since", "sdk_version"):
        if name in pairs and not supported:
            yield _removal(text, *pairs[name])
        elif name in pairs and name in versions:
            key, value = pairs[name]
            yield key.start_mark.index, value.end_mark.index, f'{name}: "{versions[name]}"'
    added = [f'{name}: "{value}"' for name, value in versions.items() if name not in pairs]
    if supported:
        at, separator = flag.end_mark.index, ", "
        if not entry.flow_style:
            at += len(re.split(r"[\r\n]", text[at:], maxsplit=1)[0])
            separator = ("\r\n" if "\r\n" in text else "\n") + " " * flag_key.start_mark.column
        yield at, at, "".join(separator + pair for pair in added)


def _removal(text: str, key: Any, value: Any) -> Edit:
    """A line that holds anything else, such as a comment, keeps the key with a null."""
    start, end = key.start_mark.index, value.end_mark.index
    line_start = text.rfind("\n", 0, start) + 1
    rest = re.match(r" *(\r?\n|\Z)", text[end:])
    if rest and not text[line_start:start].strip():
        return line_start, end + rest.end(), ""
    return start, end, f"{key.value}: null"


def _pairs(node: Any) -> dict[str, tuple[Any, Any]]:
    return {key.value: (key, value) for key, value in node.value}
