# SPDX-License-Identifier: Apache-2.0

"""Views of operations. A method only describes its call: the runtime makes it."""

from dataclasses import dataclass

from sdkloom import ir
from sdkloom.ir.names import pascal
from sdkloom.targets.text import bracketed
from sdkloom.targets.typescript.spelling import (
    Types,
    braces,
    doc,
    key,
    literal,
    local,
    member,
    value_key,
)

_RETURNS = {"text": "Promise<string>", "binary": "Promise<Response>", "none": "Promise<void>"}


@dataclass(frozen=True)
class MethodView:
    doc: str
    signature: str
    call: str


@dataclass(frozen=True)
class GroupView:
    attribute: str
    class_name: str
    doc: str
    methods: list[MethodView]


def group_view(types: Types, group: ir.Group) -> GroupView:
    methods = [view for operation in group.operations for view in _methods(types, operation)]
    return GroupView(
        group.name and member(group.name),
        f"{pascal(group.name)}Operations",
        doc(group.description),
        methods,
    )


def service(api: ir.Api) -> str:
    """What the transport needs to know of the whole API."""
    members = [f"server: {literal(api.server.url)}"]
    if api.server.variables:
        members.append(f"serverVariables: {literal(dict(api.server.variables))}")
    if api.version_header:
        members.append(f"headers: {{ {value_key(api.version_header)}: m.API_VERSION }}")
    if api.token_url:
        members.append(f"tokenUrl: {literal(api.token_url)}")
    schemes = {
        s.name: {"credential": s.credential, "in": s.place, "name": s.wire_name, "prefix": s.prefix}
        for s in api.schemes
    }
    return braces([*members, f"schemes: {literal(schemes)}"])


def argument_keys(operation: ir.Operation) -> dict[str, ir.Parameter]:
    """Wire names, as in models, unless two places use the same one."""
    named = operation.named_parameters
    wire_names = [parameter.wire_name for parameter in named]
    are_distinct = len(set(wire_names)) == len(named) and "" not in wire_names
    return {
        parameter.wire_name if are_distinct else parameter.name: parameter for parameter in named
    }


def _methods(types: Types, operation: ir.Operation) -> list[MethodView]:
    result, route = operation.result, f"`{operation.method} {operation.path}`"
    value = types.annotation(result.type) if result.type else "string"
    arguments = [_description(types, operation), "options"]
    if result.encoding == "events":
        returns = f"AsyncGenerator<rt.ServerEvent<{value}>>"
    else:
        returns = (
            _RETURNS.get(result.encoding) or f"Promise<{value}{' | undefined' * result.optional}>"
        )
    codec = [types.codec(result.type)] if result.type else []
    verb: str = "optionalJson" if result.optional else result.encoding
    forms = [(operation.name, f"{operation.doc}\n\n{route}", returns, verb, codec)]
    if paging := operation.pagination:
        walk = {
            "style": paging.style,
            "parameter": paging.parameter.wire_name,
            "first": paging.first,
            "items": paging.items,
        }
        walk |= {
            name: path for name in ("next", "total", "more") if (path := getattr(paging, name))
        }
        returns = f"AsyncGenerator<{types.annotation(paging.item_type)}>"
        forms.append(
            (
                operation.pages_name,
                f"The items of every page of {route}.",
                returns,
                "pages",
                [*codec, literal(walk)],
            )
        )
    return [
        MethodView(
            doc(text, operation.deprecated),
            bracketed(
                f"{member(name)}(",
                _signature(types, operation),
                f"): {returns}",
                column=4,
                step="  ",
            ),
            f"this.#transport.{verb}({', '.join(arguments + extra)})",
        )
        for name, text, returns, verb, extra in forms
    ]


def _signature(types: Types, operation: ir.Operation) -> list[str]:
    signature = [f"{local(p.name)}: {types.annotation(p.type)}" for p in operation.path_parameters]
    needs_params = any(parameter.required for parameter in operation.named_parameters)
    if body := operation.body:
        annotation = types.annotation(body.type)
        optional = f"body: {annotation} | undefined" if needs_params else f"body?: {annotation}"
        signature.append(f"body: {annotation}" if body.required else optional)
    if members := [
        f"{doc(p.description, p.deprecated, p.default)}{key(name)}"
        + (
            f": {types.annotation(p.type)}"
            if p.required
            else f"?: {types.annotation(p.type)} | undefined"
        )
        for name, p in argument_keys(operation).items()
    ]:
        signature.append(f"params: {braces(members)}{'' if needs_params else ' = {}'}")
    return [*signature, "options?: rt.CallOptions"]


def _description(types: Types, operation: ir.Operation) -> str:
    members = [
        f"id: {literal(operation.id)}",
        f"method: {literal(operation.method)}",
        f"path: {literal(operation.path)}",
    ]
    sent = [_parameter(types, p, local(p.name)) for p in operation.path_parameters]
    for name, parameter in argument_keys(operation).items():
        access = f"params.{name}" if key(name) == name else f"params[{literal(name)}]"
        sent.append(_parameter(types, parameter, access))
    if sent:
        members.append(bracketed("parameters: [", sent, "]", column=8, step="  "))
    if body := operation.body:
        codec = f", {types.codec(body.type)}" if body.encoding == "json" else ""
        media_type = (
            f", {literal(body.media_type)}" if body.media_type != "application/json" else ""
        )
        members.append(f"body: rt.{'jsonBody' if codec else 'rawBody'}(body{codec}{media_type})")
    result = operation.result
    settings = {
        "form": operation.form,
        "server": operation.server,
        "accept": result.accept != "application/json" and result.accept,
        "variants": {str(status): variant for status, variant in result.variants},
        "security": operation.security,
        "idempotent": operation.idempotent,
    }
    members += [f"{name}: {literal(value)}" for name, value in settings.items() if value]
    errors = [
        f"{reply.status if reply.status.isdigit() else key(reply.status)}: {types.codec(reply.type)}"
        for reply in operation.errors
        if reply.type
    ]
    return braces(members + ([f"errors: {braces(errors, 16)}"] if errors else []), 60)


def _parameter(types: Types, parameter: ir.Parameter, value: str) -> str:
    unusual = {
        "style": parameter.unusual_style,
        "explode": parameter.unusual_explode,
        "allowReserved": parameter.allow_reserved or None,
        "contentType": parameter.content_type or None,
    }
    options = {name: setting for name, setting in unusual.items() if setting is not None}
    codec = types.codec(parameter.type)
    arguments = [
        literal(parameter.wire_name),
        value,
        codec if parameter.required else f"rt.optional({codec})",
    ]
    return f"rt.{parameter.place}({', '.join(arguments + ([literal(options)] if options else []))})"
