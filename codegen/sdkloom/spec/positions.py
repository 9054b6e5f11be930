# SPDX-License-Identifier: Apache-2.0

"""Lines and columns for JSON pointers. Only a run with something to report pays for them."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from sdkloom.spec.documents import escape
from sdkloom.spec.parsing import json_as_yaml


def find_positions(file: Path, pointers: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each pointer's line and column, or its nearest ancestor's if an overlay added it."""
    wanted = {ancestor for pointer in pointers for ancestor in _ancestors(pointer)}
    found = {"": (1, 1)}
    with suppress(OSError, UnicodeError, yaml.YAMLError):
        text = file.read_text("utf-8-sig")
        is_json = file.suffix.lower() == ".json"
        _scan(yaml.CSafeLoader(json_as_yaml(text) if is_json else text), wanted, found)
    return {
        pointer: next(found[ancestor] for ancestor in _ancestors(pointer) if ancestor in found)
        for pointer in pointers
    }


def _ancestors(pointer: str) -> list[str]:
    steps = pointer.split("/")
    return ["/".join(steps[:length]) for length in range(len(steps), 1, -1)] + [""]


def _scan(parser: Any, wanted: set[str], found: dict[str, tuple[int, int]]) -> None:
    def visit(event: Any, pointer: str) -> None:
        if not isinstance(event, yaml.CollectionStartEvent):
            return
        if pointer not in wanted:
            depth = 1
            while depth:
                inner = parser.get_event()
                depth += isinstance(inner, yaml.CollectionStartEvent)
                depth -= isinstance(inner, yaml.CollectionEndEvent)
            return
        is_mapping, index = isinstance(event, yaml.MappingStartEvent), 0
        while len(found) < len(wanted):
            first = parser.get_event()
            if isinstance(first, yaml.CollectionEndEvent):
                return
            child = f"{pointer}/{escape(getattr(first, 'value', '')) if is_mapping else index}"
            if child in wanted:
                found[child] = first.start_mark.line + 1, first.start_mark.column + 1
            visit(parser.get_event() if is_mapping else first, child)
            index += 1

    parser.get_event()  # The stream's start.
    parser.get_event()  # The document's start.
    visit(parser.get_event(), "")
