# SPDX-License-Identifier: Apache-2.0

"""A document against the JSON Schema of its standard, with each flaw told at its deepest place."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

import jsonschema_rs

from sdkloom.diagnostics import Diagnostic, Location
from sdkloom.lint.bundle import Bundle


def flaw(message: str, at: Location) -> Diagnostic:
    if len(message) > 240:  # Validators quote the whole value, then give the cause.
        message = f"{message[:80]} ... {message[-150:]}"
    remedy = "Mend the spec, or correct it with an overlay."
    return Diagnostic("invalid-spec", " ".join(message.split()), remedy, at)


def json_schema_flaws(bundle: Bundle) -> Iterator[Diagnostic]:
    dialect = bundle.document.get("$schema", "")
    for known in ("draft-04", "draft-06", "draft-07"):
        if known in dialect:
            return shape_flaws(bundle, {"$ref": f"http://json-schema.org/{known}/schema#"})
    year = "2019-09" if "2019-09" in dialect else "2020-12"
    return shape_flaws(bundle, {"$ref": f"https://json-schema.org/draft/{year}/schema"})


def shape_flaws(bundle: Bundle, schema: dict[str, Any]) -> Iterator[Diagnostic]:
    validator = jsonschema_rs.validator_for(schema, validate_formats=False, retriever=refuse)
    try:
        errors = list(_causes(validator.iter_errors(bundle.document)))
    except ValueError as cause:
        yield unchecked(cause, bundle.locate(bundle.document))
        return
    # A member that fails its own schema also counts as unevaluated, which says nothing new.
    explained = {
        tuple(error.instance_path[:length])
        for error in errors
        for length in range(len(error.instance_path) + (not _is_unevaluated(error)))
    }
    for error in errors:
        if not (_is_unevaluated(error) and tuple(error.instance_path) in explained):
            yield flaw(_message(error), bundle.locate(bundle.document, error.instance_path))


def unchecked(cause: Exception, at: Location) -> Diagnostic:
    reason = textwrap.shorten(f"{type(cause).__name__}: {cause}", 120)
    message = f"the validator could not finish here ({reason})"
    return Diagnostic("not-validated", message, "Look over this part by hand.", at, "warning")


def refuse(uri: str) -> Any:
    """Stands wherever a validator would fetch something."""
    raise LookupError(f"sdkloom does not fetch {uri}")


def _is_unevaluated(error: jsonschema_rs.ValidationError) -> bool:
    return error.schema_path[-1:] == ["unevaluatedProperties"]


def _message(error: jsonschema_rs.ValidationError) -> str:
    if error.schema_path[-1:] == ["not"]:
        required = getattr(error.kind, "schema", {}).get("required", [])
        if len(required) > 1:
            return " and ".join(f"`{key}`" for key in required) + " cannot be used together"
    return error.message


def _causes(
    errors: Iterable[jsonschema_rs.ValidationError],
) -> Iterator[jsonschema_rs.ValidationError]:
    """In place of "no alternative fits", what is wrong with the alternative that was meant."""
    for error in errors:
        branches = [list(_causes(branch)) for branch in getattr(error.kind, "context", [])]
        meant = [
            b for b in branches if b and not any('"$ref" is a required' in e.message for e in b)
        ]
        if not meant or not all(branches):
            yield error
            continue
        meant.sort(key=lambda branch: (-max(len(e.instance_path) for e in branch), len(branch)))
        yield from meant[0]
