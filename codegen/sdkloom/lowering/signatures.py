# SPDX-License-Identifier: Apache-2.0

"""Telling cheaply that two schemas lower alike."""

from collections.abc import Hashable

from sdkloom.lowering.conjunctions import LIMIT_KEYWORDS
from sdkloom.lowering.scalars import is_past_int64

PROSE = ("description", "default")
_WITHOUT_EFFECT = frozenset(("title", "example", "examples", *PROSE))
_PLAIN = LIMIT_KEYWORDS | {
    "type",
    "format",
    "$ref",
    "nullable",
    "readOnly",
    "writeOnly",
    "deprecated",
}


def plain_signature(schema: object) -> Hashable | None:
    """None for a schema that may declare a type or raise a warning, since those depend on place."""
    if type(schema) is not dict:
        return None
    signature: list[object] = [word for word in PROSE if word in schema]
    for keyword, value in schema.items():
        if keyword in _WITHOUT_EFFECT or keyword.startswith("x-"):
            if type(value) is not str and is_past_int64(value):  # It changes the type.
                return None
            continue
        if keyword in _PLAIN and not isinstance(value, dict | list):
            signature.append((keyword, type(value), value))
            continue
        if keyword == "anyOf" and type(value) is list and value[1:] == [{"type": "null"}]:
            value = value[0]
        elif keyword != "items":
            return None
        if (inner := plain_signature(value)) is None:
            return None
        signature.append((keyword, inner))
    has_two_sources = ("$ref" in schema or "anyOf" in schema) and any(
        keyword in schema for keyword in ("type", "format", "items")
    )
    return None if has_two_sources or ("$ref" in schema and "anyOf" in schema) else tuple(signature)
