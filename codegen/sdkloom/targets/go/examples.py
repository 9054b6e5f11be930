# SPDX-License-Identifier: Apache-2.0

"""Calls for docs, with the IR's sample values as Go expressions."""

import json
import re
from datetime import datetime
from typing import Any

from sdkloom import ir
from sdkloom.ir.samples import sample, sample_variant
from sdkloom.targets.go.client import body_type, takes_params_by_value
from sdkloom.targets.go.containment import Containment
from sdkloom.targets.go.layout import keyed, quoted
from sdkloom.targets.go.spelling import (
    Names,
    Types,
    field_name,
    method_name,
    package_name,
    variant_name,
)

_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_STANDARD = {"json": "encoding/json"} | {n: n for n in "context fmt io log os strings time".split()}
_FAIL = "if err != nil {\n\tlog.Fatal(err)\n}"


def standard_imports(code: str) -> set[str]:
    used = re.findall(r"(?<![\w.])([a-z]+)\.[A-Z]", _STRING.sub("", code))
    return {_STANDARD[name] for name in used if name in _STANDARD}


class Examples:
    def __init__(self, api: ir.Api, names: Names, containment: Containment) -> None:
        self._api = api
        self._names = names
        self._containment = containment
        self._types = Types(f"{package_name(api.name)}.")

    def call(self, group: ir.Group, operation: ir.Operation) -> str:
        arguments = ["ctx"] + [
            quoted(p.name) if p.type is ir.Scalar.ANY else self._sample(p.type, p.name)
            for p in operation.path_parameters
        ]
        if operation.body:
            arguments.append(self._body(operation.body))
        if takes_params_by_value(operation):
            required = (p for p in operation.named_parameters if p.required)
            given = {field_name(p.name): self._sample(p.type, p.name) for p in required}
            params = self._names.params[group.name, operation.name]
            arguments.append(self._types.qualifier + params + keyed(given))
        elif operation.named_parameters:
            arguments.append("nil")
        method = ".".join(method_name(name) for name in (group.name, operation.name) if name)
        call = f"client.{method}({', '.join(arguments)})"
        match operation.result.encoding:
            case "none":
                return f"err := {call}\n{_FAIL}"
            case "events":
                fail = _FAIL.replace("\n", "\n\t")
                return f"for event, err := range {call} {{\n\t{fail}\n\tfmt.Println(event.Data)\n}}"
            case "binary":
                copy = f"_, err = io.Copy(os.Stdout, result)\n{_FAIL}"
                return f"result, err := {call}\n{_FAIL}\ndefer result.Close()\n{copy}"
        verb = "%s" if operation.result.type is ir.Scalar.ANY else "%+v"
        return f'result, err := {call}\n{_FAIL}\nfmt.Printf("{verb}\\n", result)'

    def _body(self, body: ir.Body) -> str:
        if not body.required:
            is_nullable = isinstance(body.type, ir.Nullable)
            return f"{body_type(self._types, body)}{{}}" if is_nullable else "nil"
        if body.encoding == "binary":
            return 'strings.NewReader("content")'
        return self._sample(body.type, "text")

    def _sample(self, type_: ir.Type, label: str) -> str:
        return self._expression(type_, sample(self._api, type_, label))

    def _expression(self, type_: ir.Type, value: Any) -> str:
        name = self._types.of(type_)
        if isinstance(type_, ir.Scalar):
            return _scalar(type_, value)
        if isinstance(type_, ir.Nullable):
            return self._pointer(type_.inner, value)
        if not isinstance(type_, ir.Ref) or value is None:
            return f"{name}{{}}"
        match self._api.declarations[type_.name]:
            case ir.Enum():
                constant = self._names.constants.get((type_.name, value))
                return self._types.qualifier + constant if constant else quoted(value)
            case ir.Union() as union:
                variant = sample_variant(self._api, union)
                return name + keyed({variant_name(variant): self._pointer(variant.type, value)})
            case ir.Tuple(items=items):
                members = [(f"Item{i}", item, value[i]) for i, item in enumerate(items)]
            case ir.Model(fields=fields):
                asked = (field for field in fields if field.required and field.constant is None)
                members = [(field_name(f.name), f.type, value[f.wire_name]) for f in asked]
        given = {
            key: self._pointer(member, item)
            if self._containment.needs_pointer(type_.name, member, True)
            else self._expression(member, item)
            for key, member, item in members
        }
        return name + keyed(given)

    def _pointer(self, type_: ir.Type, value: Any) -> str:
        if value is None:
            return "nil"
        text, name = self._expression(type_, value), self._types.of(type_)
        if text.startswith(f"{name}{{"):
            return f"&{text}"
        is_untyped = text[0].isdigit() or (text[0] == '"' and name != "string")
        return f"core.Ptr[{name}]({text})" if is_untyped else f"core.Ptr({text})"


def _scalar(scalar: ir.Scalar, value: Any) -> str:
    match scalar:
        case ir.Scalar.DATE_TIME:
            at = datetime.fromisoformat(value)
            return f"time.Date({', '.join(map(str, at.timetuple()[:6]))}, 0, time.UTC)"
        case ir.Scalar.DATE:
            at = datetime.fromisoformat(value)
            return f"core.Date{{Year: {at.year}, Month: {at.month}, Day: {at.day}}}"
        case ir.Scalar.ANY:
            return f"json.RawMessage({quoted(json.dumps(value))})"
        case ir.Scalar.FILE:
            return f'core.File{{Name: {quoted(value)}, Content: strings.NewReader("content")}}'
    return quoted(value) if isinstance(value, str) else json.dumps(value)
