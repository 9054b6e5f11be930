# SPDX-License-Identifier: Apache-2.0

"""JSON or YAML text to plain values, within the stated limits."""

import json
import re
from itertools import accumulate
from typing import Any

from sdkloom.diagnostics import Location, UnusableInput, unusable

MAX_DEPTH = 200
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes: +1 and -1.
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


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


def json_as_yaml(text: str) -> str:
    """Blanks what JSON allows and libyaml refuses, and moves nothing."""
    return re.sub(r"\\u[dD][89a-fA-F]..|[\t\x7f-\x9f\u2028\u2029]", lambda m: " " * len(m[0]), text)


def _parse_yaml(text: str, file: str) -> Any:
    from sdkloom.spec.yaml12 import parse_yaml

    return parse_yaml(text, file)


def _parse_json(text: str, file: str) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            _parse_yaml(json_as_yaml(text), file)  # Raises the same fault with its line.
        return members

    if _json_depth(text) > MAX_DEPTH:
        raise too_deep(Location(file, line=1))
    try:
        document = json.loads(text, object_pairs_hook=unique)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(document, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except json.JSONDecodeError as error:
        at = Location(file, line=error.lineno, column=error.colno)
        raise unusable("syntax", f"not valid JSON: {error.msg}", "Mend the syntax.", at) from None
    except ValueError as error:
        at = Location(file, line=1)
        raise unusable("syntax", f"not usable JSON: {error}", "Mend that value.", at) from None
    return document


def _json_depth(text: str) -> int:
    """Measured before parsing, since the C parser would recurse until the stack ran out."""
    outside_strings = text.replace("\\\\", "").replace('\\"', "").split('"')[::2]
    steps = "".join(outside_strings).encode().translate(_STEPS, _NOT_BRACKETS)
    return max(accumulate(memoryview(steps).cast("b")), default=0)
