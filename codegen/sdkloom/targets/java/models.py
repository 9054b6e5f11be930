# SPDX-License-Identifier: Apache-2.0

"""Views of declarations. Annotations describe the JSON, and the runtime derives each codec."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sdkloom import ir
from sdkloom.targets.java.spelling import (
    Types,
    component,
    constant,
    fits_long,
    indented,
    javadoc,
    listed,
    literal,
    prose,
    route,
)

# A constructor takes 255 slots with `this`, and a class's initialiser holds 64 KB of code.
_MAX_SLOTS = 254
_MAX_CONSTANTS = 2000
_TWO_SLOTS = ("long", "double")
_EXTRAS = "additionalProperties"

View = tuple[str, dict[str, Any]]
"""A template and its values, whose `name` is the class's."""


@dataclass(frozen=True, slots=True)
class Member:
    """A model's field, or a parameter of a params class."""

    name: str
    wire_name: str
    type: ir.Type
    required: bool
    secret: bool
    deprecated: bool
    doc: list[str]


def declaration_views(types: Types) -> Iterator[View]:
    unions: dict[ir.Type, list[str]] = defaultdict(list)
    for declaration in types.api.declarations.values():
        for variant in declaration.variants if isinstance(declaration, ir.Union) else ():
            unions[variant.type].append(types.declared[declaration.name])
    for declaration in types.api.declarations.values():
        name, parents = types.declared[declaration.name], unions[ir.Ref(declaration.name)]
        doc = prose(declaration.description, declaration.deprecated)
        match declaration:
            case ir.Model():
                yield _model(types, declaration, doc, parents)
            case ir.Enum():
                yield from _enum(name, declaration, doc, parents)
            case ir.Union():
                yield _union(types, declaration, doc)
            case ir.Tuple(items=items):
                components = [f"{types.plain(item)} item{i}" for i, item in enumerate(items, 1)]
                head = _record_head(name, components, parents)
                yield _simple(name, f"{javadoc(doc)}@Wire.Tuple\n{head}", [_codec(name)])


def params_view(types: Types, name: str, operation: ir.Operation) -> View:
    members = []
    for p in operation.named_parameters:
        java_name = component(p.name)
        doc = prose(p.description, default=p.default)
        members.append(
            Member(
                java_name,
                java_name,
                p.type,
                p.required,
                p.sensitive,
                p.deprecated,
                doc,
            )
        )
    doc = [f"The parameters of {route(operation)}."]
    return _built(types, name, doc, members)


def _model(types: Types, model: ir.Model, doc: list[str], parents: list[str]) -> View:
    name = types.declared[model.name]
    members = [
        Member(
            component(f.name),
            f.wire_name,
            f.type,
            f.required,
            f.sensitive,
            f.deprecated,
            prose(f.description, f.deprecated, f.default),
        )
        for f in model.fields
        if f.constant is None
    ]
    statics = [_constant_field(f, f.constant) for f in model.fields if f.constant is not None]
    extra = model.extra or ir.Scalar.ANY
    template, values = _built(types, name, doc, members, extra, parents)
    annotation = "@Wire.Open\n" if model.extra else ""
    return template, values | {"statics": [*statics, _codec(name)], "annotation": annotation}


def _constant_field(field: ir.Field, value: str | int | bool) -> str:
    kinds = {str: "String", bool: "boolean", int: "long"}
    kind = kinds[type(value)] if isinstance(value, str) or fits_long(value) else "BigInteger"
    wire = literal(field.wire_name)
    arguments = wire if field.required else f"value = {wire}, required = false"
    return (
        f"@Wire.Constant({arguments})\n"
        f"  public static final {kind} {constant(field.name)} = {literal(value)};"
    )


def _built(
    types: Types,
    name: str,
    doc: list[str],
    members: list[Member],
    extra: ir.Type | None = None,
    parents: Sequence[str] = (),
) -> View:
    """A record with a builder, or a class with the same methods if a record cannot hold it."""
    held = [(member, _held_type(types, member)) for member in members]
    if extra:
        others = Member(_EXTRAS, _EXTRAS, ir.MapOf(extra), True, False, False, [])
        held.append((others, types.boxed(others.type)))
    is_wide = sum(1 + (type_ in _TWO_SLOTS) for _, type_ in held) > _MAX_SLOTS
    if is_wide:
        comment = javadoc(doc)
        head = f"public final class {name} extends WideModel{_implements(parents)} {{"
        accessors = [_accessor(member, type_, index) for index, (member, type_) in enumerate(held)]
    else:
        comment = javadoc(doc, ((f"@param {member.name}", member.doc) for member in members))
        components = [f"{_wire(member)}{type_} {member.name}" for member, type_ in held]
        head, accessors = _record_head(name, components, parents), []
    return "model.java.jinja", {
        "name": name,
        "doc": comment,
        "annotation": "",
        "head": head,
        "statics": [],
        "accessors": accessors,
        "hides_secrets": not is_wide and any(member.secret for member in members),
        "setters": [setter for member in members for setter in _setters(types, member)],
        "extra": extra and types.plain(extra),
    }


def _held_type(types: Types, member: Member) -> str:
    if member.required:
        return types.plain(member.type)
    holder = "OptNull" if isinstance(member.type, ir.Nullable) else "Opt"
    return f"{holder}<{types.boxed(ir.non_null(member.type))}>"


def _wire(member: Member) -> str:
    if member.secret:
        return f"@Wire(value = {literal(member.wire_name)}, secret = true) "
    return "" if member.wire_name == member.name else f"@Wire({literal(member.wire_name)}) "


def _accessor(member: Member, type_: str, index: int) -> str:
    secret = ", secret = true" * member.secret
    return indented(
        f"{javadoc(member.doc)}@Wire(value = {literal(member.wire_name)}, index = {index}{secret})\n"
        f"public {type_} {member.name}() {{\n  return valueAt({index});\n}}",
        2,
    )


def _setters(types: Types, member: Member) -> list[str]:
    """A nullable long or double gets a second one, or the literal `1` would not compile."""
    name, primitive = member.name, types.plain(ir.non_null(member.type))
    accepted = [types.plain(member.type)]
    accepted += [primitive] if primitive in _TWO_SLOTS and primitive not in accepted else []
    above = javadoc(member.doc) + "@Deprecated\n" * (member.deprecated and not member.required)
    return [
        indented(
            f'{above}public Builder {name}({type_} {name}) {{\n  return setMember("{name}", {name});\n}}',
            4,
        )
        for type_ in accepted
    ]


def _enum(name: str, enum: ir.Enum, doc: list[str], parents: list[str]) -> Iterator[View]:
    is_big = any(isinstance(m.value, int) and not fits_long(m.value) for m in enum.members)
    kind = "String" if enum.base is ir.Scalar.STRING else "BigInteger" if is_big else "long"
    constants = [
        f"{name} {constant(m.name)} = new {name}"
        + (f'(new BigInteger("{m.value}"));' if is_big else f"({literal(m.value)});")
        for m in enum.members
    ]
    parents, statics = ["OpenEnum", *parents], [_codec(name)]
    if len(constants) <= _MAX_CONSTANTS:
        statics.insert(0, "\n  ".join(f"public static final {text}" for text in constants))
    else:
        for number, start in enumerate(range(0, len(constants), _MAX_CONSTANTS), 1):
            parents.append(part := f"{name}_{number}")
            head = f"/** Constants that {{@link {name}}} inherits. */\npublic interface {part} {{"
            yield _simple(part, head, ["\n  ".join(constants[start : start + _MAX_CONSTANTS])])
    yield _simple(name, javadoc(doc) + _record_head(name, [f"{kind} value"], parents), statics)


def _union(types: Types, union: ir.Union, doc: list[str]) -> View:
    name = types.declared[union.name]
    permitted = [types.variant(union, variant) for variant in union.variants]
    lines = [
        listed(f"@Wire.Variant(type = {type_}.class, tags = {{", [*map(literal, v.tags)], "})", 0)
        if v.tags
        else f"@Wire.Variant(type = {type_}.class)"
        for type_, v in zip(permitted, union.variants, strict=True)
    ]
    nested = [
        f"@Wire.Unwrapped\n  record {types.wrapper(v)}({types.plain(v.type)} value) implements {name} {{}}"
        for v in union.variants
        if types.is_wrapped(v)
    ]
    if union.tag:
        permitted.append(f"{name}.Unknown")
        lines.insert(0, f"@Wire.Tag(value = {literal(union.tag)}, unknown = {name}.Unknown.class)")
        nested.append(
            "/** A variant that a newer server sent. Sending it back writes it unchanged. */\n"
            f"  @Wire.Unwrapped\n  record Unknown(JsonNode raw) implements {name} {{}}"
        )
    head = listed(f"public sealed interface {name} permits ", permitted, " {", 0)
    codec = _codec(name).removeprefix("public static final ")
    return _simple(name, javadoc(doc) + "\n".join([*lines, head]), [codec, *nested])


def _simple(name: str, head: str, members: list[str]) -> View:
    return "type.java.jinja", {"name": name, "head": head, "members": members}


def _record_head(name: str, components: list[str], parents: Sequence[str]) -> str:
    return listed(f"public record {name}(", components, f"){_implements(parents)} {{", 0)


def _implements(parents: Sequence[str]) -> str:
    return f" implements {', '.join(parents)}" if parents else ""


def _codec(name: str) -> str:
    declared, value = f"public static final Codec<{name}> CODEC =", f"Codecs.of({name}.class);"
    return f"{declared} {value}" if len(declared + value) < 98 else f"{declared}\n      {value}"
