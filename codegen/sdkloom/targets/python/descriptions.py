# SPDX-License-Identifier: Apache-2.0

"""What the runtime is told of an API and of each operation."""

from sdkloom import ir
from sdkloom.ir.graph import innermost
from sdkloom.targets.python.spelling import Types, literal

_spell = Types("m.").annotation


def service(api: ir.Api) -> str:
    schemes = (
        f"{literal(s.name)}: "
        + _call(
            "Scheme", *map(literal, filter(None, (s.credential, s.place, s.wire_name, s.prefix)))
        )
        for s in api.schemes
    )
    return _call(
        "Service",
        server=_unless_empty(api.server.url),
        server_variables=_unless_empty(dict(api.server.variables)),
        headers=api.version_header and f"{{{literal(api.version_header)}: m.API_VERSION}}",
        token_url=_unless_empty(api.token_url),
        schemes=f"{{{', '.join(schemes)}}}" if api.schemes else "",
    )


def description(api: ir.Api, operation: ir.Operation) -> str:
    accept = operation.result.accept
    errors = ", ".join(
        f"{reply.status if reply.status.isdigit() else literal(reply.status)}: {_spell(reply.type)}"
        for reply in operation.errors
        if reply.type
    )
    parameters = ", ".join(map(_parameter, operation.parameters))
    return _call(
        "Operation",
        literal(operation.id),
        literal(f"{operation.method} {operation.path}"),
        _result(api, operation.result),
        parameters=parameters and f"[{parameters}]",
        body=_body(operation.body) if operation.body else "",
        form=_unless_empty(operation.form),
        server=_unless_empty(operation.server),
        accept=_unless_empty(accept != "application/json" and accept),
        security=_unless_empty(operation.security),
        idempotent=_unless_empty(operation.idempotent),
        errors=errors and f"{{{errors}}}",
        paging=_paging(operation, operation.pagination) if operation.pagination else "",
    )


def _call(name: str, /, *arguments: str, **keywords: str) -> str:
    """Empty keywords are left out."""
    given = (f"{keyword}={value}" for keyword, value in keywords.items() if value)
    return f"rt.{name}({', '.join([*arguments, *given])})"


def _unless_empty(value: object) -> str:
    return literal(value) if value else ""


def _result(api: ir.Api, result: ir.Result) -> str:
    if result.type is None or result.encoding not in ("json", "events"):
        return _call("Text" if result.encoding in ("text", "events") else "Nothing")
    arguments = [_spell(result.type)]
    union = api.declarations.get(getattr(ir.non_null(result.type), "name", ""))
    if result.variants and isinstance(union, ir.Union):
        types = {variant.name: _spell(variant.type) for variant in union.variants}
        by_status = (f"{status}: {types[name]}" for status, name in result.variants)
        arguments.append(f"{{{', '.join(by_status)}}}")
    if not result.optional or result.encoding != "json":
        return _call("Json", *arguments)
    # mypy cannot infer a type that holds None already.
    holds_none = result.type is ir.Scalar.ANY or isinstance(result.type, ir.Nullable)
    return _call(f"OptionalJson[{arguments[0]}]" if holds_none else "OptionalJson", *arguments)


def _body(body: ir.Body) -> str:
    media_type = [] if body.media_type == "application/json" else [literal(body.media_type)]
    return _call("Body", _spell(body.type) if body.encoding == "json" else "rt.File", *media_type)


def _parameter(parameter: ir.Parameter) -> str:
    is_file = innermost(parameter.type) is ir.Scalar.FILE
    return _call(
        parameter.place,
        literal(parameter.wire_name),
        "rt.File" if is_file else _spell(parameter.type),
        required=_unless_empty(parameter.required and parameter.place != "path"),
        style=_unless_empty(parameter.unusual_style),
        explode="" if parameter.unusual_explode is None else literal(parameter.explode),
        allow_reserved=_unless_empty(parameter.allow_reserved),
        content_type=_unless_empty(parameter.content_type),
    )


def _paging(operation: ir.Operation, paging: ir.Pagination) -> str:
    return _call(
        "Paging",
        literal(paging.style),
        parameter=literal(operation.parameters.index(paging.parameter)),
        first=literal(paging.first),
        **{
            name: _unless_empty(getattr(paging, name))
            for name in ("items", "next", "total", "more")
        },
    )
