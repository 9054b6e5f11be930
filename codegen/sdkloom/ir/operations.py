# SPDX-License-Identifier: Apache-2.0

"""Operations: what a call sends, and what comes back."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from sdkloom.diagnostics import Location
from sdkloom.ir.names import names_a_secret, snake
from sdkloom.ir.types import Limits, Scalar, Type

Place: TypeAlias = Literal["path", "query", "header", "cookie", "form"]
Style: TypeAlias = Literal[
    "simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject", "json"
]
PagingStyle: TypeAlias = Literal["offset", "page", "cursor"]
Encoding: TypeAlias = Literal["json", "text", "binary", "events", "none"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Parameter:
    """An argument of a call. The fields of a form or multipart body are parameters too.

    In a multipart form, a list is a part for each item and an object is a part of JSON, unless
    the style is `deepObject`. A form parameter with no wire name is a map of further fields.
    """

    name: str
    wire_name: str
    place: Place
    type: Type
    """Never nullable: a URL cannot say null, so a nullable parameter is an optional one."""
    required: bool
    style: Style
    """`json` sends the value's JSON text."""
    explode: bool
    allow_reserved: bool = False
    content_type: str = ""
    """Of a multipart part, where the spec names one."""
    default: str | None = None
    limits: Limits = ()
    description: str = ""
    deprecated: bool = False
    source: Location

    @property
    def unusual_style(self) -> Style | None:
        """None for the style of its place, which every runtime assumes."""
        usual = "simple" if self.place in ("path", "header") else "form"
        return None if self.style == usual else self.style

    @property
    def unusual_explode(self) -> bool | None:
        """None for what every runtime assumes: only paths and headers do not explode."""
        return self.explode if self.explode == (self.place in ("path", "header")) else None

    @property
    def sensitive(self) -> bool:
        """It holds a credential, so printing the arguments leaves it out."""
        return self.type is Scalar.STRING and names_a_secret(self.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class Body:
    encoding: Literal["json", "text", "binary"]
    media_type: str
    type: Type
    """STRING for text and FILE for binary."""
    required: bool
    description: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reply:
    status: str
    """`404`, `4XX` or `default`."""
    type: Type | None
    """Of its JSON body, if it declares one."""
    description: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    """Names and descriptions."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What a call returns for any 2xx reply."""

    encoding: Encoding
    type: Type | None = None
    """Of the JSON body, or of each event's data. None for events whose data is plain text."""
    optional: bool = False
    """A reply may have no body, and then there is no value."""
    accept: str = ""
    variants: tuple[tuple[int, str], ...] = ()
    """Where `type` is a union of several replies: the name of the variant that a status picks."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pagination:
    """How to walk all pages. Paths are wire names from the top of the reply.

    `offset` advances by the items received, `page` by one, and `cursor` to the value at `next`.
    The walk ends on an empty page (offset and page), a missing, empty or repeated cursor,
    `more` being false, or once the offset or the count of items has reached `total`.
    """

    style: PagingStyle
    parameter: Parameter
    first: int
    """The offset or page that is meant when the caller gives none."""
    items: tuple[str, ...]
    item_type: Type
    next: tuple[str, ...] = ()
    total: tuple[str, ...] = ()
    more: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Operation:
    name: str
    id: str
    """The spec's operationId, or `METHOD /path`."""
    method: str
    path: str
    """Percent-encoded, with `{wire_name}` placeholders. It may end in a fixed query."""
    parameters: tuple[Parameter, ...]
    """Path parameters first, in the path's order."""
    body: Body | None
    form: Literal["urlencoded", "multipart"] | None
    """How the `form` parameters travel. An operation with a form has no `body`."""
    result: Result
    request_media_types: frozenset[str] = frozenset()
    reply_media_types: frozenset[str] = frozenset()
    """All that the server takes, and gives on success. A client uses one of each."""
    successes: tuple[Reply, ...]
    errors: tuple[Reply, ...]
    """Exact statuses, then ranges, then `default`: the first match applies."""
    security: tuple[tuple[str, ...], ...]
    """Alternatives, as scheme names. The first for which the client has every credential is used."""
    idempotent: bool
    pagination: Pagination | None = None
    pages_name: str = ""
    """The name of the method that walks the pages."""
    server: str = ""
    """Takes the place of the API's server, unless the caller gave a base URL."""
    alternate: bool = False
    """A further method for the same operation, which asks for another media type."""
    summary: str = ""
    description: str = ""
    deprecated: bool = False
    source: Location

    @property
    def path_parameters(self) -> tuple[Parameter, ...]:
        return tuple(p for p in self.parameters if p.place == "path")

    @property
    def named_parameters(self) -> tuple[Parameter, ...]:
        return tuple(p for p in self.parameters if p.place != "path")

    @property
    def doc(self) -> str:
        """Without a summary that only spells out the id, as FastAPI's do."""
        is_echo = self.description and snake(self.id).startswith(snake(self.summary))
        texts = (self.description,) if is_echo else (self.summary, self.description)
        return "\n\n".join(dict.fromkeys(filter(None, texts)))
