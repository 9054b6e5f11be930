"""Which variant of a union a value is."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from datetime import date
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from uuid import UUID

from pydantic_core import CoreSchema, PydanticCustomError, ValidationError, core_schema

from .codec import Codec
from .models import Model, UnknownVariant, layout

_KINDS: dict[type, str] = {
    str: "string",
    dict: "object",
    bool: "boolean",
    int: "number",
    float: "number",
    list: "array",
    tuple: "array",
    date: "string",
    UUID: "string",
    Model: "object",
}
# Each entry holds its value too, so that the id in its key is not reused.
_outcomes = ContextVar[dict[object, tuple[Any, Any]] | None]("outcomes", default=None)


def _kind_of(class_: type) -> str | None:
    return _KINDS.get(class_) or next((k for c, k in _KINDS.items() if issubclass(class_, c)), None)


def _class_of(type_: Any) -> type:
    """What values of a variant's type are instances of."""
    origin = get_origin(type_)
    if origin in (Annotated, Union, UnionType):
        return _class_of(get_args(type_)[0])
    if origin is Literal:
        return type(get_args(type_)[0])
    # Only a tuple that holds itself is neither a class nor a generic one.
    return origin or (type_ if isinstance(type_, type) else tuple)


class _Variant:
    def __init__(self, type_: Any, tags: Sequence[str]) -> None:
        self.codec: Codec[Any] = Codec(type_)
        self.kind = _kind_of(_class_of(type_))
        self.tags = tags

    def undeclared(self, value: dict[str, Any]) -> int:
        model = self.codec.model
        if model is None or "__pydantic_extra__" in model.__annotations__:
            return 0
        return len(value.keys() - layout(model).names.keys())


class OneOf:
    """Annotates a union. Variants are built as they are met, and nothing is parsed twice.

    Among the variants of the value's JSON kind and tag, the first that fits wins. For an object,
    those that declare the most of its keys go first. A new tag gives `UnknownVariant`.
    """

    def __init__(self, tag: str | None = None, tags: Mapping[Any, Sequence[str]] = {}) -> None:
        self._tag = tag
        self._tags = tags

    def __get_pydantic_core_schema__(self, source: Any, _: object) -> CoreSchema:
        is_union = get_origin(source) in (Union, UnionType)
        self._types = get_args(source) if is_union else (source,)
        return core_schema.no_info_plain_validator_function(self._choose)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, Any]:
        return {}

    @cached_property
    def _variants(self) -> dict[str | None, list[_Variant]]:
        """By JSON kind."""
        variants: dict[str | None, list[_Variant]] = {}
        for type_ in self._types:
            if type_ is not UnknownVariant:
                variant = _Variant(type_, self._tags.get(type_, ()))
                variants.setdefault(variant.kind, []).append(variant)
        return variants

    def _choose(self, value: Any) -> Any:
        kind = _kind_of(type(value))
        candidates = self._variants.get(kind, [])
        is_new_tag = False
        if isinstance(value, dict):
            if self._tag is not None and isinstance(tag := value.get(self._tag), str):
                listed = [variant for variant in candidates if tag in variant.tags]
                is_new_tag = not listed
                candidates = listed or [variant for variant in candidates if not variant.tags]
            if len(candidates) > 1:
                candidates = sorted(candidates, key=lambda variant: variant.undeclared(value))
        elif kind == "object":
            if any(class_ in self._types for class_ in type(value).__mro__):
                return value
            candidates = []
        try:
            if len(candidates) == 1:
                return candidates[0].codec.adapter.validator.validate_python(value)
            return _first_fit(candidates, value)
        except (ValidationError, PydanticCustomError):
            if not is_new_tag:
                raise
        return UnknownVariant.model_validate(value)


def _first_fit(candidates: list[_Variant], value: Any) -> Any:
    """Outcomes are kept until the outermost trial ends, or nested ones would multiply."""
    outcomes = _outcomes.get()
    if outcomes is None:
        token = _outcomes.set({})
        try:
            return _first_fit(candidates, value)
        finally:
            _outcomes.reset(token)
    first = None
    for variant in candidates:
        key = variant, id(value)
        if key not in outcomes:
            try:
                outcomes[key] = value, variant.codec.adapter.validator.validate_python(value)
            except ValidationError as error:
                outcomes[key] = value, error
        if not isinstance(outcome := outcomes[key][1], ValidationError):
            return outcome
        first = first or outcome
    raise first or PydanticCustomError("union_type", "Input should be one of the variants")
