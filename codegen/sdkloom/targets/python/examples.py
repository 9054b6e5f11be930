# SPDX-License-Identifier: Apache-2.0

"""The calls that docs show."""

from typing import Any

from sdkloom import ir
from sdkloom.ir.samples import sample, sample_variant
from sdkloom.targets.python import layout
from sdkloom.targets.python.layout import STEP
from sdkloom.targets.python.spelling import (
    field_name,
    import_block,
    literal,
    local,
    member,
    type_name,
)

_MAKERS = {
    ir.Scalar.DATE_TIME: "datetime.fromisoformat({})",
    ir.Scalar.DATE: "date.fromisoformat({})",
    ir.Scalar.UUID: "UUID({})",
    ir.Scalar.FILE: "b{}",
}
_IMPORTS = {
    r"\bdate\.from": "datetime:date",
    r"\bdatetime\.from": "datetime:datetime",
    r"\bUUID\(\"": "uuid:UUID",
}


def imports_for(code: str) -> str:
    """With a blank line after them, if there are any."""
    imports = import_block(code, _IMPORTS)
    return imports and f"{imports}\n"


def call(api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
    def argument(type_: ir.Type, label: str) -> str:
        return _expression(api, type_, sample(api, type_, label))

    arguments = [argument(p.type, p.name) for p in operation.path_parameters]
    if operation.body and operation.body.required:
        arguments.append(argument(operation.body.type, "text"))
    arguments += [
        f"{local(p.name)}={argument(p.type, p.name)}"
        for p in operation.named_parameters
        if p.required
    ]
    holder = f"client.{member(group.name, of_client=True)}" if group.name else "client"
    made = f"{holder}.{member(operation.name, of_client=not group.name)}({', '.join(arguments)})"
    match operation.result.encoding:
        case "events":
            loop = layout.statement(f"for event in {made}", tail=":")
            return f"{loop}\n{STEP}print(event.data)"
        case "none":
            return layout.statement(made)
        case "binary":
            return f"{layout.statement(f'download = {made}')}\nprint(download.read())"
    return f"{layout.statement(f'result = {made}')}\nprint(result)"


def _expression(api: ir.Api, type_: ir.Type, value: Any) -> str:
    if isinstance(type_, ir.Nullable):
        return "None" if value is None else _expression(api, type_.inner, value)
    if isinstance(type_, ir.Scalar):
        return _MAKERS.get(type_, "{}").format(literal(value))
    match api.declarations[type_.name] if isinstance(type_, ir.Ref) else None:
        case ir.Union() as union:
            return _expression(api, sample_variant(api, union).type, value)
        case ir.Tuple(items=items) if value is not None:
            texts = [_expression(api, *pair) for pair in zip(items, value, strict=True)]
            return f"({', '.join(texts)}{',' * (len(texts) == 1)})"
        case ir.Model(name=name) if value is None:
            return f"models.{type_name(name)}.model_construct()"
        case ir.Model(name=name, fields=fields):
            keywords = (
                f"{field_name(field)}={_expression(api, field.type, value[field.wire_name])}"
                for field in fields
                if field.wire_name in value and field.constant is None
            )
            return f"models.{type_name(name)}({', '.join(keywords)})"
    return literal(value)
