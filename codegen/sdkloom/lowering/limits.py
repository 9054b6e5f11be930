# SPDX-License-Identifier: Apache-2.0

"""The validation keywords of a field or parameter, and of its items."""

from typing import Any

from sdkloom.ir.types import Limits
from sdkloom.lowering.cases import Alternatives, Cases
from sdkloom.lowering.conjunctions import LIMIT_KEYWORDS, Conjunction, Conjunctions


def limits_of(
    conjunction: Conjunction, found: Alternatives, conjunctions: Conjunctions, cases: Cases
) -> Limits:
    limits = _own(conjunction, found)
    for case in found.cases:
        if case.kind == "array" and (sites := case.subschemas("items", "item")):
            items = conjunctions.of_all(sites)
            limits |= {f"items.{key}": value for key, value in _own(items, cases.of(items)).items()}
    return tuple(sorted(limits.items()))


def _own(conjunction: Conjunction, found: Alternatives) -> dict[str, Any]:
    holders = [facet.keywords for case in found.cases for facet in case.facets.values()]
    limits = {
        key: holder[key]
        for holder in (*holders, conjunction.notes)
        for key in LIMIT_KEYWORDS.intersection(holder)
        if isinstance(holder[key], int | float | str) and holder[key] is not False
    }
    for bound, flag in (("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")):
        if limits.get(flag) is True:  # OpenAPI 3.0's spelling.
            del limits[flag]
            if bound in limits:
                limits[flag] = limits.pop(bound)
    return limits
