# SPDX-License-Identifier: Apache-2.0

"""Views of operations. A method only describes its call: the runtime makes it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from sdkloom import ir
from sdkloom.targets.java.models import View
from sdkloom.targets.java.spelling import (
    Types,
    component,
    indented,
    javadoc,
    listed,
    literal,
    local,
    method,
    prose,
    route,
)

_RAW_RESULTS = {"text": "String", "binary": "InputStream", "none": "Void"}
_MAX_STEPS = 50  # javac recurses on each call of a chain, and overflows after some hundreds.


@dataclass(frozen=True)
class Overload:
    """Java has no optional arguments, so an optional body and params each double the methods."""

    operation: ir.Operation
    params_class: str
    has_body: bool
    has_params: bool


def client_views(types: Types) -> Iterator[View]:
    api = types.api
    named = [group for group in api.groups if group.name]
    for group in named:
        about = {"name": types.groups[group.name], "doc": javadoc(prose(group.description))}
        yield "client.java.jinja", about | {"service": "", "groups": []} | _methods(types, [group])
    about = {
        "name": types.client,
        "doc": javadoc(prose(f"{api.title}\n\n{api.description}")),
        "service": _chain(_service(api), 8),
    }
    groups = [(method(group.name), types.groups[group.name]) for group in named]
    own = _methods(types, [group for group in api.groups if not group.name])
    yield "client.java.jinja", about | {"groups": groups} | own


def _service(api: ir.Api) -> list[str]:
    steps = [_step("Transport.service", api.server.url)]
    steps += [_step("variable", *variable) for variable in api.server.variables]
    if api.version_header:
        steps.append(f"header({literal(api.version_header)}, ApiVersion.VALUE)")
    if api.token_url:
        steps.append(_step("tokenUrl", api.token_url))
    steps += [
        _step("scheme", s.name, s.credential, s.place, s.wire_name, s.prefix) for s in api.schemes
    ]
    return steps


def _methods(types: Types, groups: list[ir.Group]) -> dict[str, list[str]]:
    plain: list[str] = []
    raw: list[str] = []
    for group in groups:
        for operation in group.operations:
            overloads = _overloads(operation, types.params.get((group.name, operation.name), ""))
            for overload in overloads:
                about = prose(operation.doc if overload is overloads[0] else operation.summary)
                doc = [*about, "", f"<p>{route(operation)}"] if about else [route(operation)]
                plain.append(_plain_method(types, overload, doc))
                raw.append(_raw_method(types, overload))
            if paging := operation.pagination:
                doc = [f"The items of every page of {route(operation)}."]
                plain += [_paged_method(types, overload, paging, doc) for overload in overloads]
    return {
        "methods": [indented(text, 2) for text in plain],
        "raw": [indented(text, 4) for text in raw],
    }


def _overloads(operation: ir.Operation, params_class: str) -> list[Overload]:
    def choices(exists: bool, required: bool) -> list[bool]:
        return [True, False] if exists and not required else [exists]

    bodies = choices(bool(operation.body), bool(operation.body and operation.body.required))
    params = choices(bool(params_class), any(p.required for p in operation.named_parameters))
    return [Overload(operation, params_class, *pair) for pair in product(bodies, params)]


def _arguments(types: Types, overload: Overload) -> dict[str, str]:
    """Types by name."""
    operation = overload.operation
    arguments = {local(p.name): types.plain(p.type) for p in operation.path_parameters}
    if overload.has_body and operation.body:
        arguments["body"] = types.plain(operation.body.type)
    return arguments | ({"params": overload.params_class} if overload.has_params else {})


def _method(
    types: Types,
    overload: Overload,
    returns: str,
    name: str,
    statement: str,
    doc: Sequence[str] = (),
) -> str:
    operation = overload.operation
    signature = [f"{type_} {argument}" for argument, type_ in _arguments(types, overload).items()]
    head = listed(f"public {returns} {method(name)}(", signature, ") {", 4)
    described = [
        (f"@param {local(p.name)}", prose(p.description)) for p in operation.path_parameters
    ]
    comment = javadoc(doc, described) if doc else ""
    comment += "@Deprecated\n" * operation.deprecated
    return f"{comment}{head}\n{indented(statement, 2)}\n}}"


def is_optional(result: ir.Result) -> bool:
    return result.encoding == "json" and (result.optional or isinstance(result.type, ir.Nullable))


def _result_type(types: Types, result: ir.Result) -> str:
    if result.encoding in _RAW_RESULTS:
        return _RAW_RESULTS[result.encoding]
    type_ = result.type or ir.Scalar.STRING
    if result.encoding == "events":
        return f"EventStream<{types.boxed(type_)}>"
    value = types.boxed(ir.non_null(type_))
    return f"Optional<{value}>" if is_optional(result) else value


def _plain_method(types: Types, overload: Overload, doc: list[str]) -> str:
    operation, result = overload.operation, overload.operation.result
    call = f"raw.{method(operation.name)}("
    arguments = list(_arguments(types, overload))
    if result.encoding == "none":
        return _method(
            types, overload, "void", operation.name, listed(call, arguments, ");", 4), doc
        )
    is_bare = result.encoding == "json" and not is_optional(result)
    returns = types.plain(result.type) if is_bare and result.type else _result_type(types, result)
    statement = listed(f"return {call}", arguments, ").value();", 4)
    return _method(types, overload, returns, operation.name, statement, doc)


def _raw_method(types: Types, overload: Overload) -> str:
    operation, result = overload.operation, overload.operation.result
    verb = "optionalJson" if is_optional(result) else result.encoding
    has_codec = result.type and result.encoding in ("json", "events")
    last = f"{verb}({types.codec(result.type) if has_codec and result.type else ''})"
    statement = _statement(types, overload, operation.name, "transport", [last])
    return _method(
        types, overload, f"ApiResponse<{_result_type(types, result)}>", operation.name, statement
    )


def _paged_method(types: Types, overload: Overload, paging: ir.Pagination, doc: list[str]) -> str:
    def pointer(path: Sequence[str]) -> str:
        return "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in path)

    operation = overload.operation
    paths = {"next": paging.next, "total": paging.total, "more": paging.more}
    codecs = ", ".join(map(types.codec, filter(None, (paging.item_type, operation.result.type))))
    steps = [
        _step("paged", paging.style, paging.parameter.wire_name, paging.first),
        *(
            _step(name, pointer(path))
            for name, path in paths.items()
            if path or (name, paging.style) == ("next", "cursor")
        ),
        f"items({literal(pointer(paging.items))}, {codecs})",
    ]
    statement = _statement(types, overload, operation.pages_name, "raw.transport", steps)
    returns = f"PagedItems<{types.boxed(paging.item_type)}>"
    return _method(types, overload, returns, operation.pages_name, statement, doc)


def _statement(
    types: Types, overload: Overload, name: str, transport: str, ending: list[str]
) -> str:
    if overload.params_class and not overload.has_params:
        arguments = [*_arguments(types, overload), f"{overload.params_class}.builder().build()"]
        return listed(f"return {method(name)}(", arguments, ");", 6)
    steps = list(_description(types, overload))
    *first, last = (steps[i : i + _MAX_STEPS] for i in range(0, len(steps), _MAX_STEPS))
    statements: list[str] = []
    receiver = transport
    for run in first:
        target = "call" if statements else "var call"
        statements.append(f"{target} = {_chain([receiver, *run], 4)};")
        receiver = "call"
    return "\n".join([*statements, f"return {_chain([receiver, *last, *ending], 4)};"])


def _description(types: Types, overload: Overload) -> Iterator[str]:
    operation, result = overload.operation, overload.operation.result
    yield listed(
        "call(", [*map(literal, (operation.id, operation.method, operation.path))], ")", 11
    )
    yield from (_parameter(types, parameter) for parameter in operation.parameters)
    if overload.has_body and (body := operation.body):
        codec = [types.codec(body.type)] if body.encoding == "json" else []
        is_usual = codec and body.media_type == "application/json"
        yield f"body({', '.join(['body', *codec, *[literal(body.media_type)] * (not is_usual)])})"
    if operation.form:
        yield f"{operation.form}()"
    if operation.server:
        yield _step("server", operation.server)
    if result.accept not in ("", "application/json"):
        yield _step("accept", result.accept)
    yield from (_step("security", *schemes) for schemes in operation.security)
    if operation.idempotent:
        yield "idempotent()"
    yield from _variants(types, result)
    statuses = defaultdict(list)
    for reply in operation.errors:
        if reply.type:
            statuses[types.codec(reply.type)].append(literal(reply.status))
    yield from (f"error({', '.join([codec, *texts])})" for codec, texts in statuses.items())


def _variants(types: Types, result: ir.Result) -> Iterator[str]:
    type_ = result.type and ir.non_null(result.type)
    union = types.api.declarations[type_.name] if isinstance(type_, ir.Ref) else None
    if isinstance(union, ir.Union):
        classes = {variant.name: types.variant(union, variant) for variant in union.variants}
        yield from (f"variant({status}, {classes[name]}.class)" for status, name in result.variants)


def _parameter(types: Types, parameter: ir.Parameter) -> str:
    if parameter.place == "path":
        value = local(parameter.name)
    else:
        value = (
            f"params.{component(parameter.name)}(){'' if parameter.required else '.orElse(null)'}"
        )
    steps = [
        f"{parameter.place}({literal(parameter.wire_name)}, {value}, {types.codec(parameter.type)})"
    ]
    if parameter.unusual_style:
        steps.append(_step("style", parameter.style))
    if parameter.unusual_explode is not None:
        steps.append(_step("explode", parameter.explode))
    if parameter.allow_reserved:
        steps.append("allowReserved()")
    if parameter.content_type:
        steps.append(_step("contentType", parameter.content_type))
    return "\n.".join(steps)


def _step(name: str, *arguments: str | int) -> str:
    return f"{name}({', '.join(map(literal, arguments))})"


def _chain(steps: list[str], columns: int) -> str:
    return indented("\n.".join(steps), columns).lstrip()
