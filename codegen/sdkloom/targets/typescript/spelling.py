# SPDX-License-Identifier: Apache-2.0

"""TypeScript's names, literals, comments and type expressions."""

import json
import re
from dataclasses import dataclass
from typing import Any

from sdkloom import ir
from sdkloom.ir.names import camel, pascal
from sdkloom.targets.text import bracketed, comment_lines, unreserved

_KEYWORDS = frozenset(
    """arguments await break case catch class const continue debugger default delete do else enum
    eval export extends false finally for function if implements import in instanceof interface let
    new null package private protected public return static super switch this throw true try typeof
    undefined var void while with yield""".split()
)
_LOCALS = _KEYWORDS | {"body", "params", "options", "m", "rt"}
# `then` would make a client look like a promise.
_MEMBERS = frozenset(("constructor", "then"))
_EXPORTS = frozenset(
    """ApiError ArgumentError CallOptions ClientOptions DecodeError JsonValue SdkError
    TransportError UnknownVariant""".split()
)
_SCALARS = {
    ir.Scalar.STRING: ("string", "string"),
    ir.Scalar.DATE_TIME: ("string", "dateTime"),
    ir.Scalar.DATE: ("string", "date"),
    ir.Scalar.UUID: ("string", "string"),
    ir.Scalar.INTEGER: ("number", "integer"),
    ir.Scalar.INT32: ("number", "integer"),
    ir.Scalar.INT64: ("number | bigint", "int64"),
    ir.Scalar.UINT64: ("number | bigint", "int64"),
    ir.Scalar.NUMBER: ("number", "number"),
    ir.Scalar.BOOLEAN: ("boolean", "boolean"),
    ir.Scalar.ANY: ("rt.JsonValue", "json"),
    ir.Scalar.FILE: ("rt.Upload", "upload"),
}
_IDENTIFIER = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")


def literal(value: Any) -> str:
    if isinstance(value, dict):
        return braces([f"{value_key(name)}: {literal(member)}" for name, member in value.items()])
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    is_unsafe = isinstance(value, int) and abs(value) >= 2**53
    return f"{value}n" if is_unsafe else json.dumps(value)


def braces(members: list[str], column: int = 30) -> str:
    return bracketed("{ ", members, " }", column=column, step="  ") if members else "{}"


def key(wire_name: str) -> str:
    return wire_name if _IDENTIFIER.fullmatch(wire_name) else literal(wire_name)


def value_key(wire_name: str) -> str:
    """In an object literal, a plain `__proto__` would set the prototype."""
    return '["__proto__"]' if wire_name == "__proto__" else key(wire_name)


def local(name: str) -> str:
    return unreserved(camel(name), _LOCALS)


def member(name: str) -> str:
    return unreserved(camel(name), _MEMBERS)


def client_name(api: ir.Api) -> str:
    return f"{pascal(api.name)}Client"


def doc(text: str, deprecated: bool = False, default: str | None = None) -> str:
    """A whole JSDoc comment with its final newline, or nothing."""
    lines = comment_lines(re.sub(r"(?<!\w)@", r"\\@", text) if "@" in text else text)
    lines += comment_lines(f"@defaultValue `{default}`") if default not in (None, "null") else []
    lines += ["@deprecated"] if deprecated else []
    lines = [line.replace("*/", r"*\/") for line in lines]
    if len(lines) > 1:
        return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"
    return f"/** {lines[0]} */\n" if lines else ""


@dataclass(frozen=True)
class Types:
    """Spells the types of one API, as seen from one file."""

    client_name: str
    qualifier: str = ""

    def name(self, declared: str) -> str:
        is_taken = declared in _EXPORTS or declared == self.client_name
        return self.qualifier + declared + "_" * is_taken

    def annotation(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name):
                return self.name(name)
            case ir.Nullable(inner):
                return f"{self.annotation(inner)} | null"
            case ir.MapOf(value):
                return f"{{ [key: string]: {self.annotation(value)} }}"
            case ir.ListOf(item):
                inner_text = self.annotation(item)
                return f"({inner_text})[]" if " | " in inner_text else f"{inner_text}[]"
        return _SCALARS[type_][0]

    def codec(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name):
                return self.name(name)
            case ir.Nullable(inner):
                return f"rt.nullable({self.codec(inner)})"
            case ir.MapOf(value):
                return f"rt.map({self.codec(value)})"
            case ir.ListOf(item):
                return f"rt.list({self.codec(item)})"
        return f"rt.{_SCALARS[type_][1]}"
