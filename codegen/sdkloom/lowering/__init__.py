# SPDX-License-Identifier: Apache-2.0

"""From a spec to the IR. Every decision that more than one target needs is made here."""

import sys

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput, has_errors, unusable
from sdkloom.lowering.declarations import settle
from sdkloom.lowering.findings import Findings
from sdkloom.lowering.operations import OperationLowering
from sdkloom.lowering.security import Security, server_of
from sdkloom.lowering.types import TypeLowering
from sdkloom.spec.documents import Node, Spec

_SCHEMA_KEYS = {"$schema", "$defs", "definitions", "type", "properties", "oneOf", "anyOf", "allOf"}


def lower(spec: Spec, name: str) -> ir.Api:
    """The IR of a spec, or `UnusableInput` with every fault that was found."""
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10_000_000)  # A chain of `$ref`s is bounded only by the spec's size.
    try:
        return _lower(spec, name)
    finally:
        sys.setrecursionlimit(usual_limit)


def _lower(spec: Spec, name: str) -> ir.Api:
    root, findings = spec.root, Findings()
    is_openapi = _is_openapi(root)
    named = (
        dict(root["components"]["schemas"].members()) if is_openapi else _definitions(root, name)
    )
    types = TypeLowering(spec, named, findings)
    schemas = types.lower_named()

    about = root["info"] if is_openapi else root
    version = about.text("version") or about.text("api_version")
    security = Security(spec, findings)
    operations = OperationLowering(spec, types, security, findings, version)
    groups = operations.lower_all() if is_openapi else ()
    declarations = settle(types, [operation for group in groups for operation in group.operations])
    if has_errors(findings.diagnostics):
        raise UnusableInput(*findings.diagnostics)
    return ir.Api(
        name=name,
        title=about.text("title") or name,
        description=about.text("description"),
        version=version,
        version_header=operations.version_header,
        server=server_of(root),
        schemes=security.used_schemes(),
        token_url=security.token_url,
        groups=groups,
        declarations=declarations,
        schemas=schemas,
        warnings=tuple(findings.diagnostics),
    )


def _is_openapi(root: Node) -> bool:
    keys = root.value.keys() if isinstance(root.value, dict) else set()
    if "swagger" in keys:
        message, at = "this is Swagger 2.0, which sdkloom does not read", root["swagger"].location
        raise unusable("swagger-2", message, "Convert it to OpenAPI 3.", at)
    if "openapi" in keys:
        version = root.text("openapi")
        if version.split(".")[:2] not in (["3", "0"], ["3", "1"]):
            message, at = f"OpenAPI `{version}` is not supported", root["openapi"].location
            raise unusable("openapi-version", message, "Use OpenAPI 3.0 or 3.1.", at)
        return True
    if not keys & _SCHEMA_KEYS:
        message = "this is neither an OpenAPI document nor a JSON Schema"
        raise unusable(
            "not-a-spec", message, "Give it an `openapi` or `$schema` key.", root.location
        )
    return False


def _definitions(root: Node, name: str) -> dict[str, Node]:
    named = dict(root["definitions"].members()) | dict(root["$defs"].members())
    if root.mapping.keys() & (_SCHEMA_KEYS - {"$schema", "$defs", "definitions"}):
        title = root.text("title") or name
        named[f"{title} root" if title in named else title] = root
    return named
