"""Plain Python types, annotated so that pydantic reads them as JSON Schema does.

Nothing is coerced: "7" and true are not integers, though 3.0 is. The rules are the same for
JSON text and for parsed values, since a union hands its variants the latter.
"""

from collections.abc import Callable
from datetime import date, datetime
from typing import Annotated, Any, TypeAlias, TypeVar
from uuid import UUID

from pydantic import GetCoreSchemaHandler, GetPydanticSchema, Strict
from pydantic_core import CoreSchema, core_schema

T = TypeVar("T")


def _read_as(build: Callable[[], CoreSchema], **json_schema: str) -> GetPydanticSchema:
    return GetPydanticSchema(lambda *_: build(), lambda *_: dict(json_schema))


def _integer() -> CoreSchema:
    whole_float: list[CoreSchema] = [
        core_schema.float_schema(strict=True),
        core_schema.int_schema(strict=False),
    ]
    return core_schema.union_schema(
        [core_schema.int_schema(strict=True), core_schema.chain_schema(whole_float)],
        mode="left_to_right",
        custom_error_type="int_type",
        serialization=core_schema.simple_ser_schema("int"),
    )


def _temporal(kind: type, parser: CoreSchema, error_type: str) -> CoreSchema:
    """pydantic alone would take a number, or a string of digits, for a Unix time."""
    admitted = core_schema.union_schema(
        [core_schema.str_schema(pattern="^[0-9]{4}-"), core_schema.is_instance_schema(kind)],
        mode="left_to_right",
        custom_error_type=error_type,
    )
    return core_schema.chain_schema([admitted, parser])


def _date_time() -> CoreSchema:
    parser = core_schema.datetime_schema(strict=False, tz_constraint="aware")
    return _temporal(datetime, parser, "datetime_type")


def _date() -> CoreSchema:
    return _temporal(date, core_schema.date_schema(strict=False), "date_type")


def _exactly(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """To Python, True is 1."""
    is_boolean = isinstance(source.__args__[0], bool)
    kind = core_schema.bool_schema(strict=True) if is_boolean else _integer()
    return core_schema.chain_schema([kind, handler(source)])


Int: TypeAlias = Annotated[int, _read_as(_integer, type="integer")]
DateTime: TypeAlias = Annotated[datetime, _read_as(_date_time, type="string", format="date-time")]
Date: TypeAlias = Annotated[date, _read_as(_date, type="string", format="date")]
Uuid: TypeAlias = Annotated[UUID, Strict(False)]

Open: TypeAlias = Annotated[T | str, _read_as(core_schema.str_schema, type="string")]
"""The known values of an enum, and any other that a newer server sends."""
OpenInt: TypeAlias = Annotated[T | int, _read_as(_integer, type="integer")]
Exactly: TypeAlias = Annotated[T, GetPydanticSchema(_exactly)]
"""A literal integer or boolean."""
Array: TypeAlias = Annotated[T, Strict(False)]
"""A tuple, which JSON writes as an array."""
