# SPDX-License-Identifier: Apache-2.0

"""Scalar cases: their formats, their listed values, and which of them are really one."""

from collections.abc import Sequence
from typing import Any

from sdkloom.ir import Scalar
from sdkloom.lowering.cases import Alternatives, Case, kind_of
from sdkloom.spec.parsing import as_text

_PLAIN = {
    "string": Scalar.STRING,
    "integer": Scalar.INTEGER,
    "number": Scalar.NUMBER,
    "boolean": Scalar.BOOLEAN,
}
_FORMATTED = {
    ("string", "date-time"): Scalar.DATE_TIME,
    ("string", "date"): Scalar.DATE,
    ("string", "uuid"): Scalar.UUID,
    ("integer", "int32"): Scalar.INT32,
    ("integer", "int64"): Scalar.INT64,
    ("integer", "uint64"): Scalar.UINT64,
}


def is_any_json(cases: Sequence[Case]) -> bool:
    """True for a schema that says nothing, or that lists every kind and says no more."""
    if not cases or any(case.kind == "any" for case in cases):
        return True
    if len(cases) < 5:
        return False
    free = {case.kind for case in cases if _is_free(case)}
    return free >= {"string", "number", "boolean", "array", "object"}


def _is_free(case: Case) -> bool:
    keywords = ("properties", "additionalProperties", "items", "prefixItems", "enum", "required")
    return all(value in (True, {}, []) for keyword in keywords for value in case.keyword(keyword))


def merge_by_kind(cases: Sequence[Case]) -> list[list[Case]]:
    """Nothing on the wire tells two kinds of string apart, so they make one variant."""
    groups: dict[object, list[Case]] = {}
    for index, case in enumerate(cases):
        groups.setdefault(case.kind if case.kind in _PLAIN else index, []).append(case)
    return list(groups.values())


def scalar_of(group: Sequence[Case]) -> Scalar:
    kind = group[0].kind
    found = {_FORMATTED.get((kind, str((case.keyword("format") or [""])[-1]))) for case in group}
    if formatted := found.pop() if len(found) == 1 else None:
        return formatted
    return Scalar.UINT64 if kind == "integer" and all(map(_needs_uint64, group)) else _PLAIN[kind]


def is_past_int64(value: object) -> bool:
    return isinstance(value, int | float) and value >= 2**63


def _needs_uint64(case: Case) -> bool:
    """With no format to go by: the schema shows a value that only an unsigned integer holds."""
    floors = [value for value in case.keyword("minimum") if isinstance(value, int | float)]
    shown = case.keyword("default") + case.keyword("example")
    shown += case.keyword("maximum") if floors else []
    return any(map(is_past_int64, shown)) and all(floor >= 0 for floor in floors)


def _values(case: Case) -> list[Any]:
    values = [value for value in case.values() or () if value is not None]
    is_only_string = case.kind == "string" and "string" in case.keyword("type")
    if is_only_string:  # `enum: [1.10, true]` under `type: string` means the text.
        return [as_text(value) for value in values if not isinstance(value, dict | list)]
    return [
        int(value) if case.kind == "integer" else value
        for value in values
        if kind_of(value) == case.kind
    ]


def enum_values(group: Sequence[Case]) -> list[Any]:
    """Members for an enum. Beside a plain string they are suggestions, which open enums allow."""
    if group[0].kind not in ("string", "integer"):
        return []
    values = list(dict.fromkeys(value for case in group for value in _values(case)))
    fits = group[0].kind == "string" or all(-(2**63) <= value < 2**63 for value in values)
    return values if fits else []


def is_exhaustive(cases: Sequence[Case]) -> bool:
    return all(case.values() for case in cases)


def listed_values(alternatives: Alternatives) -> list[Any]:
    """All the values of a schema that allows only some strings, integers or booleans."""
    cases = alternatives.cases
    if not cases or cases[0].kind not in ("string", "integer", "boolean"):
        return []
    if not is_exhaustive(cases) or any(case.kind != cases[0].kind for case in cases):
        return []
    return list(dict.fromkeys(value for case in cases for value in _values(case)))


def is_file(case: Case) -> bool:
    if case.kind not in ("string", "any") or case.keyword("contentEncoding"):
        return False
    media_types = case.keyword("contentMediaType")
    return "binary" in case.keyword("format") or any("json" not in str(m) for m in media_types)
