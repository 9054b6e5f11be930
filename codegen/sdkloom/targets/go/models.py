# SPDX-License-Identifier: Apache-2.0

"""Views of declarations. Struct tags tell the runtime all that it needs: see its schema.go."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from sdkloom import ir
from sdkloom.targets.go.containment import Containment
from sdkloom.targets.go.layout import Row, aligned, comment, function, quoted, struct_tag
from sdkloom.targets.go.spelling import CORE, Names, Types, field_name, type_name, variant_name

# The names that encoding/json, `go vet` and staticcheck all accept in a `json` tag.
_PLAIN_NAME = re.compile(r"(?!-$)[\w$@./:+-]+", re.ASCII)


@dataclass(frozen=True)
class DeclarationView:
    name: str
    doc: str
    definition: str
    methods: Sequence[str] = ()
    constants: str = ""


def documented(row: Row, doc: str) -> list[Row]:
    return [(doc[:-1],), row] if doc else [row]


def redacting_methods(types: Types, name: str, rows: list[Row], text: str) -> list[str]:
    """What `fmt` and `slog` call to print a struct that holds a credential."""
    types.imports.add("log/slog")
    # A field and a method cannot share a name. Package fmt asks for any of these.
    choices = {
        "String": ("String() string", f"return {text}"),
        "Format": ("Format(out fmt.State, _ rune)", f"fmt.Fprint(out, {text})"),
        "Error": ("Error() string", f"return {text}"),
    }
    free = [choice for choice in choices if all(row[0] != choice for row in rows)][:1]
    types.imports.update(["fmt"] if free == ["Format"] else [])
    methods = [
        *(choices[choice] for choice in free),
        ("GoString() string", f"return {text}"),
        ("LogValue() slog.Value", f"return slog.StringValue({text})"),
    ]
    return [function(f"func (m {name}) {header}", body) for header, body in methods]


class Models:
    def __init__(self, names: Names, containment: Containment) -> None:
        self.types = Types()
        self._names = names
        self._containment = containment

    def view(self, declaration: ir.Declaration) -> DeclarationView:
        name, text = type_name(declaration.name), declaration.description
        match declaration:
            case ir.Alias(type=type_):
                doc = comment(text, declaration.deprecated)
                return DeclarationView(name, doc, f"= {self.types.of(type_)}")
            case ir.Enum():
                return self._enum(declaration)
            case ir.Model():
                rows = self._members(declaration)
            case ir.Tuple(items=items):
                rows = [("_", "core.Tuple")]
                rows += [
                    self._required(declaration, f"Item{index}", item, {})
                    for index, item in enumerate(items)
                ]
            case ir.Union():
                rows = self._variants(declaration)
                text += f"\n\nExactly one field of {name} is set."
        self.types.imports.add(CORE)
        return DeclarationView(
            name,
            comment(text, declaration.deprecated),
            f"struct {{\n{aligned(rows)}}}",
            self._methods(declaration, rows),
        )

    def _methods(self, declaration: ir.Declaration, rows: list[Row]) -> list[str]:
        name = type_name(declaration.name)
        methods = [
            function(f"func (m {name}) MarshalJSON() ([]byte, error)", "return core.Marshal(m)"),
            function(
                f"func (m *{name}) UnmarshalJSON(data []byte) error",
                "return core.Unmarshal(data, m)",
            ),
        ]
        if declaration.name in self._containment.sensitive:
            methods += redacting_methods(self.types, name, rows, "core.Redacted(m)")
        return methods

    def _enum(self, enum: ir.Enum) -> DeclarationView:
        name = type_name(enum.name)
        values = [member.value for member in enum.members]
        constants = [self._names.constants[enum.name, value] for value in values]
        rows = [
            (constant, name, f"= {quoted(value) if isinstance(value, str) else value}")
            for constant, value in zip(constants, values, strict=True)
        ]
        cases = ", ".join(constants)
        cases = cases if len(cases) <= 88 else ",\n\t\t".join(constants)
        known = (
            "// Known reports whether the spec lists e. A newer server may send other values.\n"
            f"func (e {name}) Known() bool {{\n"
            f"\tswitch e {{\n\tcase {cases}:\n\t\treturn true\n\t}}\n\treturn false\n}}"
        )
        is_huge = any(isinstance(value, int) and value >= 2**63 for value in values)
        base = self.types.of(ir.Scalar.UINT64 if is_huge else enum.base)
        doc = comment(enum.description, enum.deprecated)
        return DeclarationView(name, doc, base, [known], aligned(rows))

    def _members(self, model: ir.Model) -> list[Row]:
        rows: list[Row] = []
        for field in model.fields:
            default = field.default if field.constant is None else None
            doc = comment(field.description, field.deprecated, default)
            rows += documented(self._member(model, field), doc)
        rest = self.types.of(ir.MapOf(model.extra or ir.Scalar.ANY))
        tag = '`json:"-" open:"true"`' if model.extra else '`json:"-"`'
        return [*rows, *([("",)] if rows else []), ("AdditionalProperties", rest, tag)]

    def _member(self, model: ir.Model, field: ir.Field) -> Row:
        tags = {"wire": field.wire_name}
        if field.constant is not None:
            if isinstance(field.constant, str):
                tags["const"] = field.constant
            else:
                tags["literal"] = json.dumps(field.constant)
            return (
                "_",
                "core.Const",
                struct_tag(tags if field.required else tags | {"optional": "true"}),
            )
        if _PLAIN_NAME.fullmatch(field.wire_name):
            tags = {"json": field.wire_name if field.required else f"{field.wire_name},omitzero"}
        if field.sensitive:
            tags["sensitive"] = "true"
        if field.required:
            return self._required(model, field_name(field.name), field.type, tags)
        pointer = "*" * self._containment.needs_pointer(model.name, field.type, False)
        return field_name(field.name), self.types.optional(field.type, pointer), struct_tag(tags)

    def _required(
        self, owner: ir.Declaration, name: str, type_: ir.Type, tags: dict[str, str]
    ) -> Row:
        if self._containment.needs_pointer(owner.name, type_, True):
            return name, f"*{self.types.of(type_)}", struct_tag(tags | {"notnull": "true"})
        return (name, self.types.of(type_), *([struct_tag(tags)] if tags else []))

    def _variants(self, union: ir.Union) -> list[Row]:
        tag = [] if union.tag is None else [struct_tag({"tag": union.tag})]
        rows: list[Row] = [("_", "core.Union", *tag)]
        for variant in union.variants:
            values = ",".join(quote(value, safe=" /:", errors="replace") for value in variant.tags)
            tags = [struct_tag({"tags": values})] if variant.tags else []
            rows.append((variant_name(variant), f"*{self.types.of(variant.type)}", *tags))
        if tag:
            doc = "// Unknown holds a variant that a newer server sent.\n"
            rows += documented(("Unknown", self.types.of(ir.Scalar.ANY)), doc)
        return rows
