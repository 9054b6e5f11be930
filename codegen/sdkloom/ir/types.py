# SPDX-License-Identifier: Apache-2.0

"""Types, and the named declarations that they refer to."""

import enum
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from sdkloom.diagnostics import Location
from sdkloom.ir.names import names_a_secret

JsonKind: TypeAlias = Literal["string", "number", "boolean", "array", "object"]
Limits: TypeAlias = tuple[tuple[str, float | str], ...]
"""Validation keywords such as `maxLength` or `items.pattern`. Only the server enforces them."""


class Scalar(enum.Enum):
    STRING = "string"
    DATE_TIME = "date-time"
    DATE = "date"
    UUID = "uuid"
    INTEGER = "integer"  # No format given: at least 64 bits.
    INT32 = "int32"
    INT64 = "int64"
    UINT64 = "uint64"
    NUMBER = "number"
    BOOLEAN = "boolean"
    ANY = "any"  # Any JSON value. It holds null itself, so it is never inside Nullable.
    FILE = "file"  # Only as a multipart parameter, alone or in a list.


@dataclass(frozen=True, slots=True)
class Ref:
    """A Model, Enum, Union or Tuple by name. Aliases are written out, never referred to."""

    name: str


@dataclass(frozen=True, slots=True)
class ListOf:
    item: "Type"


@dataclass(frozen=True, slots=True)
class MapOf:
    value: "Type"


@dataclass(frozen=True, slots=True)
class Nullable:
    inner: "Type"


Type: TypeAlias = Scalar | Ref | ListOf | MapOf | Nullable


def non_null(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Nullable) else type_


@dataclass(frozen=True, slots=True, kw_only=True)
class _Named:
    name: str
    source: Location = field(compare=False)
    description: str = ""
    deprecated: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Field(_Named):
    wire_name: str
    type: Type
    required: bool
    required_one_way: bool = False
    """The spec requires it, but it is read-only or write-only in a model that travels both ways."""
    limits: Limits = ()
    constant: str | int | bool | None = None
    """Always sent and never asked of the caller. Another value fails to decode."""
    default: str | None = None
    """As JSON text, for docs only: defaults stay with the server."""
    read_only: bool = False
    write_only: bool = False
    marked_secret: bool = False

    @property
    def sensitive(self) -> bool:
        """It holds a credential, so printing the model leaves it out."""
        is_secret = self.marked_secret or self.write_only or names_a_secret(self.name)
        return is_secret and non_null(self.type) is Scalar.STRING


@dataclass(frozen=True, slots=True, kw_only=True)
class Model(_Named):
    fields: tuple[Field, ...]
    extra: Type | None = None
    """The declared type of other members. With None they are still kept, as any JSON."""
    closed: bool = False
    """Only ever sent, and the spec forbids other members: a target may refuse them."""


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    value: str | int


@dataclass(frozen=True, slots=True, kw_only=True)
class Enum(_Named):
    base: Literal[Scalar.STRING, Scalar.INTEGER]
    members: tuple[Member, ...]
    closed: bool = False
    """Only ever sent: a target may refuse other values. Otherwise they must survive."""
    exhaustive: bool = True
    """False where the spec allows any value beside the members."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuple(_Named):
    """An array with a type for each position, and exactly that many items."""

    items: tuple[Type, ...]


@dataclass(frozen=True, slots=True)
class Variant:
    name: str
    type: Type
    """Never nullable, any JSON or another union."""
    kind: JsonKind
    tags: tuple[str, ...] = ()
    """The values of the union's tag that choose this variant."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Union(_Named):
    """One of several types. Every target decodes it by the same steps.

    1. The candidates are the variants of the value's JSON kind.
    2. If the value is an object with a string at `tag`, keep the candidates that list the string
       in `tags`. If none does, the tag is new: keep the candidates that have no `tags`.
    3. For an object, sort the candidates by how many of its keys they do not declare, fewest
       first. A map, or a model with `extra`, declares every key. Ties keep the order here.
    4. The first candidate that decodes wins. If none does, a new tag gives the unknown variant,
       which holds the raw JSON. Anything else is an error: the first candidate's.
    """

    variants: tuple[Variant, ...]
    tag: str | None = None
    """The wire name of the tag. Only a union with a tag has an unknown variant."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Alias(_Named):
    """A schema that the spec names but that needs no type of its own."""

    type: Type


Declaration: TypeAlias = Model | Enum | Union | Tuple | Alias
