# SPDX-License-Identifier: Apache-2.0

"""The smallest JSON value of a type, for the calls that docs show."""

from typing import Any

from sdkloom.ir.api import Api
from sdkloom.ir.types import (
    Enum,
    ListOf,
    MapOf,
    Model,
    Nullable,
    Scalar,
    Tuple,
    Type,
    Union,
    Variant,
)

_SCALARS: dict[Scalar, Any] = {
    Scalar.DATE_TIME: "2030-01-02T03:04:05Z",
    Scalar.DATE: "2030-01-02",
    Scalar.UUID: "01234567-89ab-7def-8123-456789abcdef",
    Scalar.NUMBER: 1.5,
    Scalar.BOOLEAN: True,
    **dict.fromkeys((Scalar.INTEGER, Scalar.INT32, Scalar.INT64, Scalar.UINT64), 1),
}


def sample(api: Api, type_: Type, label: str, within: tuple[str, ...] = ()) -> Any:
    """Required fields only, empty collections, and `label` for any text.

    A union's sample is of its `sample_variant`. None stands where a type requires itself.
    """
    if isinstance(type_, Scalar):
        return _SCALARS.get(type_, label)
    if isinstance(type_, ListOf):
        return []
    if isinstance(type_, MapOf):
        return {}
    if isinstance(type_, Nullable):
        return sample(api, type_.inner, label, within)
    if type_.name in within:
        return None
    within = (*within, type_.name)
    match api.declarations[type_.name]:
        case Enum(members=members):
            return members[0].value
        case Tuple(items=items):
            return [sample(api, item, label, within) for item in items]
        case Union() as union:
            variant = sample_variant(api, union)
            value = sample(api, variant.type, label, within)
            return value | {union.tag: variant.tags[0]} if variant.tags and value else value
        case Model(fields=fields):
            return {
                field.wire_name: sample(api, field.type, field.name, within)
                if field.constant is None
                else field.constant
                for field in fields
                if field.required or field.constant is not None
            }
    raise AssertionError("an alias is never referred to")


def sample_variant(api: Api, union: Union) -> Variant:
    """The first variant that does not need the union itself."""

    def needs_union(type_: Type, seen: set[str]) -> bool:
        name = getattr(type_, "name", None) if not isinstance(type_, Scalar) else None
        if name is None or name in seen:
            return name == union.name
        seen.add(name)
        declaration = api.declarations[name]
        if isinstance(declaration, Model):
            return any(needs_union(f.type, seen) for f in declaration.fields if f.required)
        return False

    finite = (variant for variant in union.variants if not needs_union(variant.type, {union.name}))
    return next(finite, union.variants[0])
