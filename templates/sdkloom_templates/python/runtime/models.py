"""The base classes of generated models."""

import re
from collections.abc import Iterator
from functools import cache
from threading import RLock
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args, get_origin

from pydantic import MISSING, BaseModel, ConfigDict, JsonValue

CONSTANT: Any = ...
"""The constructor fills the field in, but JSON has to hold it."""

STRICT = ConfigDict(strict=True, allow_inf_nan=False, hide_input_in_errors=True)
building = RLock()
"""Validators are built on first use, and two threads must not build the same one."""

_SENSITIVE = re.compile("token|password|secret", re.IGNORECASE)


class Model(BaseModel):
    """An absent field is `MISSING` and is not sent. Unknown fields are kept in `model_extra`."""

    model_config = STRICT | ConfigDict(
        extra="allow",
        defer_build=True,
        serialize_by_alias=True,
        validate_assignment=True,
        protected_namespaces=(),
    )

    if not TYPE_CHECKING:  # Type checkers make their own constructor from the fields.

        def __init__(self, /, **values):
            """Only the constructor knows Python's names: in JSON they are unknown fields."""
            wire_names, _, constants = layout(type(self))
            given = {wire_names.get(name, name): value for name, value in values.items()}
            super().__init__(**constants | given)

        __init__.__pydantic_base_init__ = True  # Decoding goes around it.

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        extras = self.model_extra or ()
        for name, value in super().__repr_args__():
            if value is not MISSING and not (name in extras and _SENSITIVE.search(name or "")):
                yield name, value


class ClosedModel(Model):
    """It is only ever sent, and the server would refuse an unknown field."""

    model_config = ConfigDict(extra="forbid")


class UnknownVariant(Model):
    """A variant that a newer server sent. Sending it back writes `raw` unchanged."""

    @property
    def raw(self) -> dict[str, JsonValue]:
        return self.model_extra or {}

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        yield "keys", list(self.raw)


class Layout(NamedTuple):
    wire_names: dict[str, str]
    names: dict[str, str]
    """By wire name."""
    constants: dict[str, object]
    """By wire name."""


@cache
def layout(model: type[Model]) -> Layout:
    """Builds the model's validator, if this is its first use."""
    with building:
        model.model_rebuild()
    fields = model.model_fields
    wire_names = {name: name if f.alias is None else f.alias for name, f in fields.items()}
    constants = {
        wire_names[name]: values[0]
        for name, field in fields.items()
        if get_origin(field.annotation) is Literal
        and len(values := get_args(field.annotation)) == 1
    }
    return Layout(wire_names, {wire: name for name, wire in wire_names.items()}, constants)


def member(value: object, wire_name: str) -> Any:
    """Of a model or a map. None if it is absent."""
    if not isinstance(value, Model):
        return value.get(wire_name) if isinstance(value, dict) else None
    name = layout(type(value)).names.get(wire_name)
    found = getattr(value, name) if name else member(value.model_extra, wire_name)
    return None if found is MISSING else found
