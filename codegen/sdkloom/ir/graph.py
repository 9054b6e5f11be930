# SPDX-License-Identifier: Apache-2.0

"""Which declarations a type or an operation leads to."""

from collections.abc import Iterable, Iterator, Mapping

from sdkloom.ir.operations import Operation
from sdkloom.ir.types import (
    Alias,
    Declaration,
    ListOf,
    MapOf,
    Model,
    Nullable,
    Ref,
    Scalar,
    Tuple,
    Type,
    Union,
)
from sdkloom.ir.walks import neighbours, reached


def innermost(type_: Type) -> Scalar | Ref:
    """What is left without lists, maps and nullability."""
    while True:
        if isinstance(type_, Nullable):
            type_ = type_.inner
        elif isinstance(type_, ListOf):
            type_ = type_.item
        elif isinstance(type_, MapOf):
            type_ = type_.value
        else:
            return type_


def parts(declaration: Declaration) -> list[Type]:
    """The types that a declaration is made of."""
    match declaration:
        case Model(fields=fields, extra=extra):
            return [field.type for field in fields] + ([extra] if extra else [])
        case Union(variants=variants):
            return [variant.type for variant in variants]
        case Tuple(items=items):
            return list(items)
        case Alias(type=type_):
            return [type_]
    return []


def names_in(types: Iterable[Type]) -> list[str]:
    """The declarations that these types name, without looking into them."""
    return [type_.name for type_ in map(innermost, types) if isinstance(type_, Ref)]


def uses(declarations: Mapping[str, Declaration]) -> dict[str, list[str]]:
    return {name: names_in(parts(item)) for name, item in declarations.items()}


def leading_to(names: Iterable[str], declarations: Mapping[str, Declaration]) -> set[str]:
    """These declarations, and all that hold one of them at any depth."""
    holders = neighbours((used, name) for name, held in uses(declarations).items() for used in held)
    return reached(names, holders)


def reachable(roots: Iterable[Type], declarations: Mapping[str, Declaration]) -> set[str]:
    return reached(names_in(roots), uses(declarations))


def sent_types(operation: Operation) -> Iterator[Type]:
    yield from (parameter.type for parameter in operation.parameters)
    if operation.body:
        yield operation.body.type


def received_types(operation: Operation) -> Iterator[Type]:
    replies = (*operation.successes, *operation.errors)
    yield from filter(None, (operation.result.type, *(reply.type for reply in replies)))
