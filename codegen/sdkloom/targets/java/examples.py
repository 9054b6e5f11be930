# SPDX-License-Identifier: Apache-2.0

"""Java expressions for the sample values that docs show."""

import json
from typing import Any

from sdkloom import ir
from sdkloom.ir.samples import sample, sample_variant
from sdkloom.targets.java.spelling import (
    Types,
    component,
    constant,
    indented,
    listed,
    literal,
    method,
)

_FACTORIES = {
    ir.Scalar.DATE_TIME: "OffsetDateTime.parse",
    ir.Scalar.DATE: "LocalDate.parse",
    ir.Scalar.UUID: "UUID.fromString",
    ir.Scalar.UINT64: "BigInteger.valueOf",
    ir.Scalar.ANY: "Json.of",
    ir.Scalar.FILE: "Upload.of",
}


def call_example(types: Types, group: ir.Group, operation: ir.Operation) -> str:
    def argument(type_: ir.Type, label: str) -> str:
        return _expression(types, type_, sample(types.api, type_, label))

    arguments = [argument(p.type, p.name) for p in operation.path_parameters]
    if operation.body and operation.body.required:
        arguments.append(argument(operation.body.type, "text"))
    if setters := [
        f"{component(p.name)}({argument(p.type, p.name)})"
        for p in operation.named_parameters
        if p.required
    ]:
        arguments.append(_built(types.params[group.name, operation.name], setters))
    holder = f"client.{method(group.name)}()" if group.name else "client"
    call = listed(f"{holder}.{method(operation.name)}(", arguments, ")", 24)
    match operation.result.encoding:
        case "none":
            return f"{call};"
        case "events":
            loop = "for (var event : events) {\n  System.out.println(event.data());\n}"
            return f"try (var events = {call}) {{\n{indented(loop, 2)}\n}}"
    return f"var result = {call};\nSystem.out.println(result);"


def _expression(types: Types, type_: ir.Type, value: Any) -> str:
    match type_:
        case _ if value is None:
            return "null"
        case ir.Nullable(inner):
            return _expression(types, inner, value)
        case ir.ListOf():
            return "List.of()"
        case ir.MapOf():
            return "Map.of()"
        case ir.Ref(name):
            return _declared(types, types.api.declarations[name], value)
    text = json.dumps(value)
    return f"{_FACTORIES[type_]}({text})" if type_ in _FACTORIES else text


def _declared(types: Types, declaration: ir.Declaration, value: Any) -> str:
    name = types.declared[declaration.name]
    match declaration:
        case ir.Enum(members=members):
            known = [f"{name}.{constant(m.name)}" for m in members if m.value == value]
            return known[0] if known else f"new {name}({literal(value)})"
        case ir.Tuple(items=items):
            parts = [_expression(types, *pair) for pair in zip(items, value, strict=True)]
            return listed(f"new {name}(", parts, ")", 24)
        case ir.Union():
            variant = sample_variant(types.api, declaration)
            inner = _expression(types, variant.type, value)
            is_wrapped = types.is_wrapped(variant)
            return f"new {types.variant(declaration, variant)}({inner})" if is_wrapped else inner
        case ir.Model(fields=fields, extra=extra):
            setters = [
                f"{component(f.name)}({_expression(types, f.type, value[f.wire_name])})"
                for f in fields
                if f.wire_name in value and f.constant is None
            ]
            setters += [
                f"additionalProperty({literal(key)}, {_expression(types, extra or ir.Scalar.ANY, value[key])})"
                for key in sorted(value.keys() - {f.wire_name for f in fields})
            ]
            return _built(name, setters)
    raise AssertionError("an alias is never referred to")


def _built(name: str, setters: list[str]) -> str:
    steps = [f"{name}.builder()", *setters, "build()"]
    flat = ".".join(steps)
    return flat if len(flat) <= 72 and "\n" not in flat else indented("\n.".join(steps), 4).lstrip()
