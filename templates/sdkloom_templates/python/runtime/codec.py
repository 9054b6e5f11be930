"""Between JSON and any generated type."""

from __future__ import annotations

import json
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeAlias, TypeVar, cast

from pydantic import GetPydanticSchema
from pydantic_core import CoreSchema, PydanticSerializationError, ValidationError, core_schema

from .errors import ArgumentError, DecodeError
from .models import STRICT, Model, building, layout

if TYPE_CHECKING:
    from pydantic import TypeAdapter
    from typing_extensions import TypeForm

T = TypeVar("T")


class Codec(Generic[T]):
    """Checks values against one type. Making one costs nothing until it is used."""

    def __init__(self, type_: TypeForm[T]) -> None:
        self.type = cast(Any, type_)
        is_model = isinstance(self.type, type) and issubclass(self.type, Model)
        self.model: type[Model] | None = self.type if is_model else None

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        from pydantic import TypeAdapter

        with building:
            if self.model:
                layout(self.model)
            return TypeAdapter(self.type, config=None if self.model else STRICT)

    def decode(self, text: str | bytes) -> T:
        try:
            return cast(T, self.adapter.validator.validate_json(text))
        except ValidationError as error:
            raise DecodeError(*_explain(error, "$")) from None

    def encode(self, value: T) -> bytes:
        return cast(bytes, self._write(self.adapter.serializer.to_json, value, "$"))

    def argument(self, value: T, name: str) -> Any:
        """The value as parsed JSON."""
        return self._write(self.adapter.serializer.to_python, value, name, mode="json")

    def _write(self, serialize: Any, value: T, name: str, **options: str) -> Any:
        try:
            checked = self.adapter.validator.validate_python(value)
            return serialize(checked, warnings="error", **options)
        except ValidationError as error:
            raise ArgumentError(": ".join(_explain(error, name))) from None
        except (PydanticSerializationError, UnicodeError):
            raise ArgumentError(f"{name}: holds something that its type does not allow") from None


def _explain(error: ValidationError, root: str) -> tuple[str, str]:
    """The path and the problem, without any of the value."""
    first = error.errors(include_input=False, include_url=False)[0]
    steps = (
        f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{json.dumps(step)}]"
        for step in first["loc"]
    )
    may_quote = first["type"].endswith("_parsing")
    return root + "".join(steps), first["msg"].partition(",")[0] if may_quote else first["msg"]


@cache
def _codec(type_: Any) -> Codec[Any]:
    return Codec(type_)


def _deferred(type_: Any, _: object) -> CoreSchema:
    codec = _codec(type_)
    return core_schema.no_info_plain_validator_function(
        lambda value: codec.adapter.validator.validate_python(value)
    )


Deferred: TypeAlias = Annotated[T, GetPydanticSchema(_deferred, lambda *_: {})]
"""Its validator is built when a value is met. Building a long chain at once overflows the stack."""


def decode(type_: TypeForm[T], text: str | bytes) -> T:
    """Parses JSON text as a model, union, enum or any other generated type."""
    return cast(T, _codec(cast(Any, type_)).decode(text))


def encode(type_: TypeForm[T], value: T) -> bytes:
    """Checks a value and writes it as JSON."""
    return _codec(cast(Any, type_)).encode(value)
