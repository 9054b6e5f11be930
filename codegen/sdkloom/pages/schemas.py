# SPDX-License-Identifier: Apache-2.0

"""Types and declarations as the reference shows them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sdkloom import ir
from sdkloom.pages.history import Part
from sdkloom.pages.markdown import cell, code, compact_table

SCHEMAS_PAGE = "schemas.md"
_SCALARS = {ir.Scalar.ANY: "any JSON"}


@dataclass(frozen=True)
class Schemas:
    api: ir.Api
    since: Mapping[Part, str]
    """Version labels, as Markdown."""
    page: str
    """The way to the schemas from the page that is being written."""

    def link(self, name: str) -> str:
        return f"[{name}]({self.page}#{name.lower()})"

    def type(self, type_: ir.Type) -> str:
        match type_:
            case ir.Ref(name):
                return self.link(name)
            case ir.Nullable(inner):
                comma = "," if isinstance(inner, ir.ListOf | ir.MapOf) else ""
                return f"{self.type(inner)}{comma} or null"
            case ir.ListOf(item):
                return f"list of {self._nested(item)}"
            case ir.MapOf(value):
                return f"map of {self._nested(value)}"
        return _SCALARS.get(type_, type_.value)

    def shape(self, declaration: ir.Declaration) -> str:
        """What kind of thing it is, and the table of its members."""
        match declaration:
            case ir.Model():
                blocks = [self._fields(declaration), self._other_members(declaration)]
            case ir.Enum():
                blocks = self._enum(declaration)
            case ir.Union():
                blocks = self._union(declaration)
            case ir.Tuple(items=items):
                rows = ([str(index), self.type(item)] for index, item in enumerate(items))
                blocks = ["An array of these items:", compact_table(["Index", "Type"], rows)]
            case ir.Alias(type=type_):
                blocks = [f"Another name for {self.type(type_)}."]
        return "\n\n".join(filter(None, blocks))

    def shape_of(self, type_: ir.Type | None) -> str:
        """The shape of a body, to save the reader a click."""
        named = type_ and ir.non_null(type_)
        return self.shape(self.api.declarations[named.name]) if isinstance(named, ir.Ref) else ""

    def _nested(self, type_: ir.Type) -> str:
        return f"({self.type(type_)})" if isinstance(type_, ir.Nullable) else self.type(type_)

    def _fields(self, model: ir.Model) -> str:
        rows = (
            [
                code(field.wire_name),
                self.type(field.type),
                "yes" if field.required or field.required_one_way else "no",
                self.since.get((model.name, field.wire_name), ""),
                about(field, _field_facts(field)),
            ]
            for field in model.fields
        )
        return compact_table(["Field", "Type", "Required", "Since", "Description"], rows)

    def _other_members(self, model: ir.Model) -> str:
        if model.extra:
            return f"Any other member is of the type {self.type(model.extra)}."
        return "" if model.fields else "An object with no declared fields."

    def _enum(self, enum: ir.Enum) -> list[str]:
        rows = (
            [literal(member.value), self.since.get((enum.name, member.value), "")]
            for member in enum.members
        )
        others = "" if enum.exhaustive else f", or any other {enum.base.value}"
        if not self.since:
            return [f"One of {', '.join(value for value, _ in rows)}{others}."]
        return [f"One of these values{others}:", compact_table(["Value", "Since"], rows)]

    def _union(self, union: ir.Union) -> list[str]:
        rows = (
            [
                self.type(variant.type),
                ", ".join(map(literal, variant.tags)),
                self.since.get((union.name, variant.name), ""),
            ]
            for variant in union.variants
        )
        tag = code(union.tag) if union.tag else ""
        lead = f"One of these types, chosen by {tag}:" if tag else "One of these types:"
        return [lead, compact_table(["Type", tag, "Since"], rows)]


def about(member: ir.Field | ir.Parameter, facts: Iterable[str]) -> str:
    """Its description, then what else the spec says of it."""
    sentences = list(facts)
    if limits := [code(f"{name}: {value}") for name, value in member.limits]:
        sentences.append(f"Limits: {', '.join(limits)}.")
    if member.default is not None and getattr(member, "constant", None) is None:
        sentences.append(f"Default: {code(member.default)}.")
    deprecated = "**Deprecated.**" if member.deprecated else ""
    return "<br>".join(filter(None, (deprecated, cell(member.description), " ".join(sentences))))


def literal(value: object) -> str:
    return code(json.dumps(value, ensure_ascii=False))


def _field_facts(field: ir.Field) -> Iterator[str]:
    if field.constant is not None:
        yield f"Always {literal(field.constant)}."
    if field.read_only:
        yield "Read-only."
    if field.write_only:
        yield "Write-only."
