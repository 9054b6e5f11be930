# SPDX-License-Identifier: Apache-2.0

"""The only module that knows datamodel-code-generator, which writes the fields of models.

It is given a flat schema in which every type already has its name, so chunks of that schema do
not depend on each other. Its time goes by the field, so fields that are alike are given once.
"""

import ast
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from datamodel_code_generator.parser.jsonschema import JsonSchemaObject, JsonSchemaParser
from datamodel_code_generator.types import DataType

from sdkloom import ir
from sdkloom.ir.graph import names_in
from sdkloom.parallel import parallel_map
from sdkloom.targets.python.layout import STRING
from sdkloom.targets.python.spelling import Types, field_name, literal

_CHUNK_SIZE = 250
_NATIVE = {ir.Scalar.STRING: "string", ir.Scalar.NUMBER: "number", ir.Scalar.BOOLEAN: "boolean"}


class Shape(NamedTuple):
    """All that a field's annotation depends on."""

    type: ir.Type
    required: bool
    constant: str
    """As a literal, since True equals 1."""
    alias: str | None
    sensitive: bool
    deferred: frozenset[str]

    @classmethod
    def of(cls, field: ir.Field, deferred: frozenset[str]) -> "Shape":
        constant = "" if field.constant is None else literal(field.constant)
        alias = None if field_name(field) == field.wire_name else field.wire_name
        required = field.required or bool(constant)
        deferred = deferred and deferred.intersection(names_in([field.type]))
        return cls(field.type, required, constant, alias, field.sensitive, deferred)


class _Parser(JsonSchemaParser):
    def get_data_type(self, obj: JsonSchemaObject) -> DataType:
        """Here a `format` is the name of a generated type, or of one in the runtime."""
        if obj.format:
            return self.data_type(type=obj.format, is_optional=isinstance(obj.type, list))
        return super().get_data_type(obj)


def warm_up() -> None:
    """The library imports and builds much of itself on first use."""
    _write([Shape(ir.MapOf(ir.ListOf(ir.Scalar.STRING)), False, "", "alias", False, frozenset())])


def annotations(shapes: Iterable[Shape]) -> dict[Shape, str]:
    distinct = list(dict.fromkeys(shapes))
    chunks = [distinct[i : i + _CHUNK_SIZE] for i in range(0, len(distinct), _CHUNK_SIZE)]
    written = (text for chunk in parallel_map(_write, chunks) for text in chunk)
    return dict(zip(distinct, written, strict=True))


def _write(shapes: Sequence[Shape]) -> list[str]:
    properties = {f"f{index}": _property(shape) for index, shape in enumerate(shapes)}
    required = [name for name, shape in zip(properties, shapes, strict=True) if shape.required]
    schema: Any = {"type": "object", "properties": properties, "required": required}
    parser = _Parser(
        schema,
        class_name="Fields",
        field_constraints=True,
        field_extra_keys={"repr"},
        formatters=[],
        keep_null_of_nullable_items=True,
        strict_nullable=True,
        use_annotated=True,
        use_missing_sentinel=True,
        use_standard_collections=True,
        use_typed_nullable_map_values=True,
        use_union_operator=True,
    )
    parser.parse_raw()
    (model,) = parser.results
    written = []
    for field, shape in zip(model.fields, shapes, strict=True):
        field.alias = shape.alias
        written.append(re.sub(STRING, _requoted, field.annotated or field.type_hint))
    return written


def _requoted(string: re.Match[str]) -> str:
    return literal(ast.literal_eval(string[0]))


def _property(shape: Shape) -> dict[str, Any]:
    if not shape.constant:
        schema = _schema(shape.type, Types(deferred=shape.deferred))
    elif isinstance(value := ast.literal_eval(shape.constant), str):
        schema = {"const": value}
    else:
        schema = {"type": "string", "format": f"rt.Exactly[Literal[{value}]]"}
    return schema | {"repr": False} if shape.sensitive else schema


def _schema(type_: ir.Type, types: Types) -> dict[str, Any]:
    match type_:
        case ir.Nullable(inner):
            schema = _schema(inner, types)
            return schema | {"type": [schema["type"], "null"]}
        case ir.ListOf(item):
            return {"type": "array", "items": _schema(item, types)}
        case ir.MapOf(value):
            return {"type": "object", "additionalProperties": _schema(value, types)}
        case ir.Scalar() if type_ in _NATIVE:
            return {"type": _NATIVE[type_]}
    return {"type": "string", "format": types.annotation(type_)}
