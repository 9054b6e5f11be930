# SPDX-License-Identifier: Apache-2.0

"""Views of declarations: each is a type, and a codec of the same name."""

from dataclasses import dataclass

from sdkloom import ir
from sdkloom.targets.text import WIDTH, bracketed
from sdkloom.targets.typescript.spelling import Types, braces, doc, key, literal, value_key

_INHERITED = frozenset(
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf".split()
)


@dataclass(frozen=True)
class DeclarationView:
    name: str
    doc: str
    codec: str
    members: list[str] | None = None
    """Of an interface."""
    definition: str = ""
    """Of a type alias: all that follows its `=`."""


def declaration_view(api: ir.Api, types: Types, declaration: ir.Declaration) -> DeclarationView:
    name, comment = (
        types.name(declaration.name),
        doc(declaration.description, declaration.deprecated),
    )
    column = 32 + 2 * len(name)
    match declaration:
        case ir.Model():
            return DeclarationView(
                name,
                comment,
                _model_codec(types, declaration, column),
                _members(types, declaration),
            )
        case ir.Enum(members=members, base=base, closed=closed):
            is_big = any(
                isinstance(member.value, int) and abs(member.value) >= 2**53 for member in members
            )
            options = [literal(member.value) for member in members]
            options += [] if closed else [f"({types.annotation(base)} & {{}})"]
            codec = f"rt.enumOf({'rt.int64' if is_big else types.codec(base)})"
        case ir.Tuple(items=items):
            options = [f"[{', '.join(map(types.annotation, items))}]"]
            codec = f"rt.tuple(() => [{', '.join(map(types.codec, items))}])"
        case ir.Union(variants=variants, tag=tag):
            options = list(
                dict.fromkeys(_variant_type(api, types, tag, variant) for variant in variants)
            )
            options += [f"rt.UnknownVariant<{literal(tag)}>"] if tag else []
            entries = [
                f"[{', '.join([literal(v.name), types.codec(v.type), *map(literal, v.tags)])}]"
                for v in variants
            ]
            closing = f"], {literal(tag)})" if tag else "])"
            codec = bracketed("rt.union(() => [", entries, closing, column=column, step="  ")
        case ir.Alias(type=type_):
            options, codec = [types.annotation(type_)], f"rt.alias(() => {types.codec(type_)})"
    flat = " " + " | ".join(options)
    definition = (
        flat if len(name + flat) + 15 <= WIDTH else "".join(f"\n  | {option}" for option in options)
    )
    return DeclarationView(name, comment, codec, definition=definition)


def _variant_type(api: ir.Api, types: Types, tag: str | None, variant: ir.Variant) -> str:
    """A tag that the model leaves open is narrowed here, or comparing it would tell nothing."""
    annotation = types.annotation(variant.type)
    model = api.declarations[variant.type.name] if isinstance(variant.type, ir.Ref) else None
    fields = model.fields if isinstance(model, ir.Model) else ()
    if not (tag and variant.tags) or any(
        f.wire_name == tag and f.constant is not None for f in fields
    ):
        return annotation
    return f"({annotation} & {{ {key(tag)}: {' | '.join(map(literal, variant.tags))} }})"


def _field_type(types: Types, field: ir.Field) -> str:
    if field.constant is not None:
        return literal(field.constant)
    if field.wire_name in _INHERITED and not field.required:  # Absent, it reads as Object's.
        return (
            f"{types.annotation(field.type)} | typeof globalThis.Object.prototype.{field.wire_name}"
        )
    return types.annotation(field.type)


def _members(types: Types, model: ir.Model) -> list[str]:
    members = []
    for field in model.fields:
        is_constant = field.constant is not None
        comment = doc(field.description, field.deprecated, None if is_constant else field.default)
        mark = "" if field.required or is_constant else "?"
        members.append(f"{comment}{key(field.wire_name)}{mark}: {_field_type(types, field)};")
    if model.extra is ir.Scalar.ANY or not (model.extra or model.fields):
        members.append("[key: string]: unknown;")
    elif model.extra:
        # An index signature has to admit the declared fields too.
        admitted = [
            types.annotation(model.extra),
            *(_field_type(types, field) for field in model.fields),
        ]
        admitted += ["undefined"] if not all(field.required for field in model.fields) else []
        members.append(f"[key: string]: {' | '.join(dict.fromkeys(admitted))};")
    return members


def _model_codec(types: Types, model: ir.Model, column: int) -> str:
    def rule(field: ir.Field) -> str:
        codec = (
            types.codec(field.type)
            if field.constant is None
            else f"rt.constant({literal(field.constant)})"
        )
        return (
            f"{value_key(field.wire_name)}: {codec if field.required else f'rt.optional({codec})'}"
        )

    fields = braces([rule(field) for field in model.fields], column + 18)
    return (
        f"rt.model(() => ({fields}){f', () => {types.codec(model.extra)}' if model.extra else ''})"
    )
