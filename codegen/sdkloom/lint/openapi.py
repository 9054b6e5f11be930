# SPDX-License-Identifier: Apache-2.0

"""openapi-spec-validator, kept offline, and made to say where each flaw is."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, ClassVar

from openapi_spec_validator import OpenAPIV30SpecValidator, OpenAPIV31SpecValidator, schemas

from sdkloom.diagnostics import Diagnostic
from sdkloom.lint.bundle import Bundle
from sdkloom.lint.shapes import flaw, refuse, shape_flaws, unchecked

_RECURSION_LIMIT = 3000


def openapi_flaws(bundle: Bundle, version: str) -> Iterator[Diagnostic]:
    is_31 = version == "3.1"
    shapes = list(shape_flaws(bundle, _schema_31() if is_31 else dict(schemas.schema_v30)))
    rules = _rule_flaws(bundle, OpenAPIV31SpecValidator if is_31 else OpenAPIV30SpecValidator)
    told = {found.location for found in shapes}
    yield from shapes
    # The rules assume a right shape and followed `$ref`s, so they stumble where those are lacking.
    has_cause = bool(shapes or bundle.diagnostics)
    for found in rules:
        if found.location not in told and not (has_cause and found.code == "not-validated"):
            yield found


def _schema_31() -> dict[str, Any]:
    """The validator's schema, with the corrections that the OpenAPI Initiative has made since."""
    schema: dict[str, Any] = deepcopy(dict(schemas.schema_v31))
    parts = schema["$defs"]
    link = parts["link"]["properties"]
    link["server"] = link.pop("body", None) or link["server"]
    parts["examples"]["not"] = {"required": ["example", "examples"]}
    cookie = parts["parameter"]["dependentSchemas"]["schema"]["$defs"]["styles-for-cookie"]
    cookie["then"]["properties"]["allowReserved"] = {"type": "boolean"}
    return schema


class _EveryScheme(defaultdict[str, Any]):
    """For a scheme without a handler, the validator would fall back on urlopen."""

    def __contains__(self, scheme: object) -> bool:
        return True


class _Seen(set[object]):
    """Stands in for the lists in which the validator looks up each schema, in quadratic time."""

    append = set.add


def _rule_flaws(bundle: Bundle, base: Any) -> list[Diagnostic]:
    """What a schema cannot say: defaults fit their types, ids are unique, parameters are declared."""
    flaws: list[Diagnostic] = []

    def reporting(rule: Any) -> type:
        class Reporting(rule):  # type: ignore[misc]
            def __init__(self, registry: Any) -> None:
                super().__init__(registry)
                self.visited_schema_ids, self.meta_checked_schema_ids = _Seen(), _Seen()
                self.operation_ids_registry = _Seen()
                self.collecting: set[int] = set()

            def __call__(self, *arguments: Any, **options: Any) -> Iterator[Any]:
                place = next(item for item in arguments if hasattr(item, "read_value"))
                try:
                    for error in super().__call__(*arguments, **options):
                        # A default's error has a path into the default, not into the schema.
                        steps = ["default"] if "Value" in rule.__name__ else error.path
                        start = place.read_value()
                        if not isinstance(start, dict | list):
                            start, steps = bundle.document, place.parts
                        flaws.append(flaw(error.message, bundle.locate(start, steps)))
                except Exception as error:
                    flaws.append(unchecked(error, bundle.locate(bundle.document, place.parts)))
                return iter(())

            def _collect_properties(self, schema: Any) -> Any:
                """The validator's own never returns from a recursive schema."""
                key = id(schema.read_value())
                if key in self.collecting:
                    return set()
                self.collecting.add(key)
                try:
                    return super()._collect_properties(schema)
                finally:
                    self.collecting.remove(key)

        return Reporting

    class Validator(base):  # type: ignore[misc]
        resolver_handlers = _EveryScheme(lambda: refuse)
        keyword_validators: ClassVar = {
            name: reporting(rule) for name, rule in base.keyword_validators.items()
        }

    # Lowering lifts the limit, but these generators recurse on the C stack.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        validator = Validator(bundle.document)
        validator.root_validator(validator.schema_path)
    finally:
        sys.setrecursionlimit(limit)
    return flaws
