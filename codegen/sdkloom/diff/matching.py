# SPDX-License-Identifier: Apache-2.0

"""Which old thing is which new one, when names and order cannot be trusted."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from sdkloom import ir

T = TypeVar("T")
_DEPTH = 5


@dataclass
class Matches(Generic[T]):
    both: list[tuple[T, T]]
    removed: list[T]
    added: list[T]


def match(olds: Iterable[T], news: Iterable[T], *keys: Callable[[T], Hashable]) -> Matches[T]:
    """Pair by the first key, then what is left by the next. A key of None matches nothing."""
    found = Matches[T]([], list(olds), list(news))
    for key in keys:
        if not (found.removed and found.added):
            break
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, new in enumerate(found.added):
            waiting[key(new)].append(index)
        waiting.pop(None, None)
        free, left = dict(enumerate(found.added)), []
        for old in found.removed:
            if candidates := waiting.get(key(old)):
                found.both.append((old, free.pop(candidates.popleft())))
            else:
                left.append(old)
        found.removed, found.added = left, list(free.values())
    return found


@dataclass(frozen=True, slots=True)
class Constant:
    """A field's fixed value, standing in for its type."""

    value: str | int | bool


def spelled(type_: ir.Type | Constant) -> str:
    match type_:
        case ir.Ref(name):
            return name
        case ir.ListOf(item):
            return f"list of {spelled(item)}"
        case ir.MapOf(value):
            return f"map of {spelled(value)}"
        case ir.Nullable(inner):
            return f"{spelled(inner)} or null"
        case Constant(value):
            return f"constant {json.dumps(value, ensure_ascii=False)}"
    return type_.value


class Side:
    """The types of one API."""

    def __init__(self, api: ir.Api) -> None:
        self.declarations = api.declarations
        self._shapes: dict[tuple[str, int], int] = {}

    @cached_property
    def tags(self) -> set[tuple[ir.Type, str | None, object]]:
        """Each model that a union picks by one value, with the tag's name and that value."""
        unions = (item for item in self.declarations.values() if isinstance(item, ir.Union))
        return {(v.type, u.tag, v.tags[0]) for u in unions for v in u.variants if len(v.tags) == 1}

    def resolve(self, type_: object) -> object:
        return self.declarations[type_.name] if isinstance(type_, ir.Ref) else type_

    def field_names(self, type_: ir.Type) -> set[str]:
        model = self.resolve(type_)
        return {f.wire_name for f in model.fields} if isinstance(model, ir.Model) else set()

    def shape(self, type_: ir.Type | None, depth: int = _DEPTH) -> Hashable:
        """Equal for types that look alike on the wire, down to a few levels."""
        match type_:
            case ir.ListOf(inner) | ir.MapOf(inner) | ir.Nullable(inner):
                return type(type_).__name__, self.shape(inner, depth)
            case ir.Ref(name):
                if (name, depth) not in self._shapes:
                    self._shapes[name, depth] = depth and hash(self._declared(name, depth - 1))
                return self._shapes[name, depth]
        return type_

    def _declared(self, name: str, depth: int) -> Hashable:
        match self.declarations[name]:
            case ir.Model(fields=fields, extra=extra):
                return self.shape(extra, depth), frozenset(
                    (
                        field.wire_name,
                        field.required or field.required_one_way,
                        self.shape(field.type, depth)
                        if field.constant is None
                        else hash(frozenset([field.constant])),
                    )
                    for field in fields
                )
            case ir.Enum(members=members):
                return frozenset(member.value for member in members)
            case ir.Union(variants=variants):
                return frozenset(self.shape(variant.type, depth) for variant in variants)
            case ir.Tuple(items=items):
                return tuple(self.shape(item, depth) for item in items)
            case ir.Alias(type=type_):
                return self.shape(type_, depth)
