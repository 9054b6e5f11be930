# SPDX-License-Identifier: Apache-2.0

"""How each union decodes: its tag, and its variants' names and order."""

from collections.abc import Mapping
from typing import Any

from sdkloom import ir
from sdkloom.ir.names import Scope, snake
from sdkloom.lowering.cases import Case
from sdkloom.lowering.drafts import FieldDraft, ModelDraft, UnionDraft
from sdkloom.lowering.types import TypeLowering, about

_SCALAR_KINDS: dict[ir.Scalar, ir.JsonKind] = {
    ir.Scalar.BOOLEAN: "boolean",
    **dict.fromkeys(
        (ir.Scalar.INTEGER, ir.Scalar.INT32, ir.Scalar.INT64, ir.Scalar.UINT64), "number"
    ),
    ir.Scalar.NUMBER: "number",
}


def variant_names(union_name: str, types: list[ir.Type]) -> list[str]:
    labels = [_label(type_, union_name) for type_ in types]
    wishes = [(snake(label), repr(type_)) for label, type_ in zip(labels, types, strict=True)]
    return Scope(["unknown"]).claim_all(wishes)


def _label(type_: ir.Type, union_name: str) -> str:
    match type_:
        case ir.Ref(name):
            rest = name.removeprefix(union_name)
            return rest if rest[:1].isupper() and rest != "Unknown" else name
        case ir.ListOf(item):
            return f"{_label(item, union_name)} list"
        case ir.MapOf(value):
            return f"{_label(value, union_name)} map"
        case ir.Nullable(inner):
            return _label(inner, union_name)
    return type_.value


def settle_union(name: str, draft: UnionDraft, types: TypeLowering) -> ir.Union:
    cases = dict(reversed(draft.variants))
    members = list(dict.fromkeys(type_ for type_, _ in draft.variants))
    models = {
        type_: model
        for type_ in members
        if isinstance(type_, ir.Ref)
        and isinstance(model := types.drafts.get(type_.name), ModelDraft)
    }
    declared = [case.tag.wire_name for case in cases.values() if case and case.tag]
    tag = declared[0] if declared else _inferred_tag(list(models.values()))
    variants = [
        ir.Variant(
            variant_name,
            type_,
            _kind(type_, types.drafts),
            _tags(tag, type_, cases[type_], types.drafts) if tag else (),
        )
        for variant_name, type_ in zip(variant_names(name, members), members, strict=True)
    ]
    variants.sort(key=_looseness)
    is_tagged = any(variant.tags for variant in variants)
    return ir.Union(
        name=name, variants=tuple(variants), tag=tag if is_tagged else None, **about(draft.owner)
    )


def _looseness(variant: ir.Variant) -> tuple[bool, bool]:
    """Variants that accept more go later: numbers after integers, maps after models."""
    inner = variant.type.item if isinstance(variant.type, ir.ListOf) else variant.type
    return isinstance(inner, ir.MapOf) or inner in (ir.Scalar.NUMBER, ir.Scalar.ANY), len(
        variant.tags
    ) > 1


def _kind(type_: ir.Type, drafts: Mapping[str, Any]) -> ir.JsonKind:
    if isinstance(type_, ir.Scalar):
        return _SCALAR_KINDS.get(type_, "string")
    draft = drafts.get(type_.name) if isinstance(type_, ir.Ref) else None
    if isinstance(draft, ir.Enum):
        return _kind(draft.base, drafts)
    return "array" if isinstance(type_, ir.ListOf) or isinstance(draft, ir.Tuple) else "object"


def _strings(model: ModelDraft | None, wire_name: str) -> tuple[str, ...]:
    field = model.fields.get(wire_name) if model else None
    return (
        tuple(field.values) if field and field.values and isinstance(field.values[0], str) else ()
    )


def _may_be_text(field: FieldDraft, drafts: Mapping[str, Any]) -> bool:
    """Specs do name a number or a list as their discriminator. It then chooses nothing."""
    if field.values:
        return isinstance(field.values[0], str)
    type_ = ir.non_null(field.type)
    is_union = isinstance(type_, ir.Ref) and isinstance(drafts.get(type_.name), UnionDraft)
    return is_union or _kind(type_, drafts) == "string"


def _tags(
    tag: str, variant: ir.Type, case: Case | None, drafts: Mapping[str, Any]
) -> tuple[str, ...]:
    draft = drafts.get(variant.name) if isinstance(variant, ir.Ref) else None
    model = draft if isinstance(draft, ModelDraft) else None
    listed = _strings(model, tag)
    if not (case and case.tag and case.tag.wire_name == tag):
        return listed
    if model and tag in model.fields and not _may_be_text(model.fields[tag], drafts):
        return ()
    mapped, name = case.tag.mapped, case.tag.schema_name
    if len(listed) == 1:
        return listed
    if mapped:
        return mapped
    return (name,) if name and (name in listed or not listed) else listed


def _inferred_tag(models: list[ModelDraft]) -> str | None:
    """The property whose listed values best tell the models apart."""
    best, best_count = None, 1
    listed = (name for model in models for name, field in model.fields.items() if field.values)
    for wire_name in dict.fromkeys(listed):
        lists = [_strings(model, wire_name) for model in models if wire_name in model.fields]
        is_plausible = all(lists) and (len(lists) == len(models) or all(len(v) == 1 for v in lists))
        has_fixed_values = any(len(values) == 1 for values in lists)
        is_disjoint = sum(map(len, lists)) == len({value for values in lists for value in values})
        if is_plausible and (has_fixed_values or is_disjoint) and len(set(lists)) > best_count:
            best, best_count = wire_name, len(set(lists))
    return best


def unspoken_tags(union: ir.Union, types: TypeLowering) -> list[tuple[str, str]]:
    """Models and wire names of fixed numbers and booleans that differ between variants.

    Only a string can be a union's `tag`, but as constants these choose the variant by trial.
    """
    values: dict[str, dict[str, Any]] = {}
    for name in (
        variant.type.name for variant in union.variants if isinstance(variant.type, ir.Ref)
    ):
        if isinstance(model := types.drafts.get(name), ModelDraft):
            for wire_name, field in model.fields.items():
                is_fixed = len(field.values) == 1 and not isinstance(field.values[0], str)
                if is_fixed and wire_name in model.case.required():
                    values.setdefault(wire_name, {})[name] = field.values[0]
    return [
        (name, wire_name)
        for wire_name, by_model in values.items()
        if len(set(by_model.values())) > 1
        for name in by_model
    ]
