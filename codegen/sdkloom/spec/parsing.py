# SPDX-License-Identifier: Apache-2.0

"""JSON or YAML text to plain values, within the stated limits."""

import json
from typing import Any

from sdkloom.diagnostics import Location, UnusableInput, unusable

MAX_DEPTH = 200


class Spelled:
    """A YAML number that remembers how it was typed, since `1.10` may have been meant as text."""

    text: str


class SpelledInt(Spelled, int):
    pass


class SpelledFloat(Spelled, float):
    pass


def as_text(value: object) -> str:
    """A scalar as its author typed it."""
    if isinstance(value, str):
        return value
    return value.text if isinstance(value, Spelled) else json.dumps(value)


def too_deep(at: Location) -> UnusableInput:
    message = f"the file nests deeper than {MAX_DEPTH} levels"
    return unusable("too-deep", message, "Name the inner parts and use `$ref`.", at)


def duplicate_key(key: str, at: Location) -> UnusableInput:
    return unusable("duplicate-key", f"the key `{key}` appears twice", "Keep one of them.", at)


def parse(text: str, file: str) -> Any:
    if file.lower().endswith(".json"):
        return _parse_json(text, file)
    return _parse_yaml(text, file)


def _parse_yaml(text: str, file: str) -> Any:
    from sdkloom.spec.yaml12 import parse_yaml

    return parse_yaml(text, file)


def _parse_json(text: str, file: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            _parse_yaml(text, file)  # Raises the same fault with its line.
        return members

    try:
        document = json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        at = Location(file, line=error.lineno, column=error.colno)
        raise unusable("syntax", f"not valid JSON: {error.msg}", "Mend the syntax.", at) from None
    except RecursionError:
        raise too_deep(Location(file, line=1)) from None

    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    if level:
        raise too_deep(Location(file, line=1))
    return document
