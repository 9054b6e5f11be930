# SPDX-License-Identifier: Apache-2.0

"""The last step: decisions that need the whole API, such as which way each model travels."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sdkloom import ir
from sdkloom.ir import graph
from sdkloom.ir.names import member_names
from sdkloom.lowering.drafts import FieldDraft, ModelDraft, UnionDraft
from sdkloom.lowering.types import TypeLowering, about
from sdkloom.lowering.unions import settle_union, unspoken_tags
from sdkloom.spec.parsing import as_text

_CONSTANT_TYPES = {str: ir.Scalar.STRING, bool: ir.Scalar.BOOLEAN}


def settle(types: TypeLowering, operations: Sequence[ir.Operation]) -> dict[str, ir.Declaration]:
    types.drain()
    drafts = types.drafts
    unions = {n: settle_union(n, d, types) for n, d in drafts.items() if isinstance(d, UnionDraft)}
    tags = _tag_fields(unions, types)
    sent = _reach(types, (type_ for op in operations for type_ in graph.sent_types(op)))
    received = _reach(types, (type_ for op in operations for type_ in graph.received_types(op)))
    # What no operation mentions is there for callers, who may do either with it.
    idle = [
        ir.Ref(n)
        for n, d in drafts.items()
        if n not in sent and n not in received and not isinstance(d, ir.Alias)
    ]
    either = _reach(types, idle)
    sent, received = sent | either, received | either

    settled: dict[str, ir.Declaration] = dict(unions)
    for name, draft in list(drafts.items()):
        if isinstance(draft, ModelDraft):
            settled[name] = _model(
                name, draft, types, tags.get(name, {}), name in sent, name in received
            )
    types.drain()
    settled |= {n: d for n, d in drafts.items() if not isinstance(d, ModelDraft | UnionDraft)}

    late_uses = (
        type_ for name in received if name in settled for type_ in graph.parts(settled[name])
    )
    received |= set(graph.names_in(late_uses))
    for name, declaration in settled.items():
        if isinstance(declaration, ir.Enum) and name not in received and declaration.exhaustive:
            settled[name] = replace(declaration, closed=True)
    return dict(sorted(settled.items()))


def _reach(types: TypeLowering, roots: Iterable[ir.Type]) -> set[str]:
    found: set[str] = set()
    pending = list(roots)
    while pending:
        type_ = graph.innermost(pending.pop())
        if isinstance(type_, ir.Ref) and type_.name not in found:
            found.add(type_.name)
            match types.drafts.get(type_.name):
                case ModelDraft(fields=fields, extra=extra):
                    pending += [field.type for field in fields.values()] + (
                        [extra] if extra else []
                    )
                    listed = (field.alternatives for field in fields.values() if field.alternatives)
                    found.update(values.owner.name for values in listed if values.owner.is_named)
                case UnionDraft(variants=variants):
                    pending += [variant for variant, _ in variants]
                case ir.Tuple(items=items):
                    pending += items
    return found


def _tag_fields(
    unions: dict[str, ir.Union], types: TypeLowering
) -> dict[str, dict[str, str | None]]:
    """For each model, its fields that serve as tags, with the value that inheritance fixes."""
    found: dict[str, dict[str, str | None]] = {}
    for name, union in unions.items():
        draft = types.drafts[name]
        assert isinstance(draft, UnionDraft)
        heirs = {
            type_ for type_, case in draft.variants if case and case.tag and case.tag.is_inherited
        }
        for model_name, wire_name in unspoken_tags(union, types):
            found.setdefault(model_name, {}).setdefault(wire_name, None)
        for variant in union.variants:
            if union.tag and variant.tags and isinstance(variant.type, ir.Ref):
                fields = found.setdefault(variant.type.name, {})
                is_fixed = variant.type in heirs and len(variant.tags) == 1
                fields[union.tag] = variant.tags[0] if is_fixed else fields.get(union.tag)
    return found


def _model(
    name: str,
    draft: ModelDraft,
    types: TypeLowering,
    tags: dict[str, str | None],
    is_sent: bool,
    is_received: bool,
) -> ir.Model:
    fields = []
    required = set(draft.case.required())
    for field_name, (wire_name, field) in zip(
        member_names(draft.fields), draft.fields.items(), strict=True
    ):
        read_only = field.notes.get("readOnly") is True
        write_only = field.notes.get("writeOnly") is True
        is_required = wire_name in required
        constant = tags.get(wire_name) or _constant(
            field, is_required, wire_name in tags, is_received
        )
        type_ = field.type
        if constant is not None:
            type_ = _CONSTANT_TYPES.get(type(constant), ir.Scalar.INTEGER)
        elif field.alternatives:
            type_ = types.of_alternatives(field.alternatives)
        is_one_way = (read_only and is_sent) or (write_only and is_received)
        fields.append(
            ir.Field(
                name=field_name,
                wire_name=wire_name,
                type=type_,
                required=is_required and not is_one_way,
                required_one_way=is_required and is_one_way,
                limits=field.limits,
                constant=constant,
                default=default_of(field.notes),
                read_only=read_only,
                write_only=write_only,
                marked_secret=field.notes.get("format") == "password",
                description=_description(field, type_),
                deprecated=field.notes.get("deprecated") is True,
                source=field.node.location,
            )
        )
    is_sealed = False in draft.case.keyword("additionalProperties") and draft.extra is None
    return ir.Model(
        name=name,
        fields=tuple(fields),
        extra=draft.extra,
        closed=is_sealed and not is_received,
        **about(draft.case.owner),
    )


def _constant(field: FieldDraft, is_required: bool, is_tag: bool, is_received: bool) -> Any:
    """A one-value enum is a constant only where a newer server cannot add to it."""
    if len(field.values) != 1 or not field.alternatives or field.alternatives.nullable:
        return None
    is_const = bool(field.alternatives.cases[0].keyword("const"))
    is_default = field.notes.get("default") == field.values[0]
    is_fixed = (
        (is_const or is_default or not is_received) if is_required else (is_const and is_default)
    )
    return field.values[0] if is_fixed or is_tag else None


def _description(field: FieldDraft, type_: ir.Type) -> str:
    """Text that only repeats the named type's own is left to that type."""
    text = field.notes.get("description")
    is_borrowed = isinstance(field.node.value, dict) and "description" not in field.node
    if text is None or (
        is_borrowed and "$ref" in field.node and isinstance(ir.non_null(type_), ir.Ref)
    ):
        return ""
    return as_text(text)


def default_of(notes: Any) -> str | None:
    return json.dumps(notes["default"], ensure_ascii=False) if "default" in notes else None
