"""The words in which generated code describes an API and its operations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from .codec import Codec
from .errors import ApiError, ArgumentError, DecodeError, error_class
from .files import File, as_file

if TYPE_CHECKING:
    import httpx2
    from typing_extensions import TypeForm

T = TypeVar("T")
_JSON = "application/json"


class Scheme(NamedTuple):
    credential: Literal["token", "basic", "api_key"]
    place: Literal["header", "query", "cookie"]
    name: str
    prefix: str = ""


class Service(NamedTuple):
    server: str = ""
    server_variables: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}
    token_url: str = ""
    schemes: Mapping[str, Scheme] = {}


class Parameter:
    """`type_` is `File` for an upload, and for a list of them."""

    def __init__(
        self,
        place: str,
        name: str,
        type_: TypeForm[Any],
        *,
        required: bool = False,
        style: str = "form",
        explode: bool | None = None,
        allow_reserved: bool = False,
        content_type: str | None = None,
    ) -> None:
        self.place = place
        self.name = name
        self.codec = Codec(type_)
        self.required = required or place == "path"
        self.style = style
        self.explode = place not in ("path", "header") if explode is None else explode
        self.allow_reserved = allow_reserved
        self.content_type = content_type

    def check(self, value: Any) -> Any:
        """The argument as parsed JSON or files, or None if it is left out."""
        if value is None:
            if self.required:
                raise ArgumentError(f"{self.name}: a value is required")
            return None
        if self.codec.type is File:
            return [as_file(item) for item in (value if isinstance(value, list) else [value])]
        return self.codec.argument(value, self.name)


path = partial(Parameter, "path")
query = partial(Parameter, "query")
header = partial(Parameter, "header")
cookie = partial(Parameter, "cookie")
form = partial(Parameter, "form")


class Body:
    """JSON of a type, or for `File`, text or bytes as they are."""

    def __init__(self, type_: TypeForm[Any], media_type: str = _JSON) -> None:
        self._codec = Codec(type_)
        self.media_type = media_type

    def check(self, value: Any) -> File:
        return as_file(value) if self._codec.type is File else File(self._codec.encode(value))


class Result(Generic[T]):
    """What a call makes of a 2xx reply, or of an event's data."""

    def read(self, response: httpx2.Response) -> T:
        return self.parse(response.text)

    def parse(self, data: str) -> T:
        raise NotImplementedError


class Json(Result[T]):
    def __init__(self, type_: TypeForm[T], by_status: Mapping[int, TypeForm[Any]] = {}) -> None:
        self._codec = Codec(type_)
        self._by_status = {status: Codec(variant) for status, variant in by_status.items()}

    def read(self, response: httpx2.Response) -> T:
        codec: Codec[T] = self._by_status.get(response.status_code, self._codec)
        return codec.decode(response.content.removeprefix(b"\xef\xbb\xbf"))

    def parse(self, data: str) -> T:
        return self._codec.decode(data)


class OptionalJson(Result[T | None]):
    def __init__(self, type_: TypeForm[T], by_status: Mapping[int, TypeForm[Any]] = {}) -> None:
        self._json = Json(type_, by_status)

    def read(self, response: httpx2.Response) -> T | None:
        return self._json.read(response) if response.content else None


class Text(Result[str]):
    def parse(self, data: str) -> str:
        return data


class Nothing(Result[None]):
    def read(self, response: httpx2.Response) -> None:
        return None


class Paging(NamedTuple):
    style: Literal["offset", "page", "cursor"]
    parameter: int
    """Its index among the operation's."""
    first: int
    items: Sequence[str] = ()
    next: Sequence[str] = ()
    total: Sequence[str] = ()
    more: Sequence[str] = ()


class Operation(Generic[T]):
    """A call's arguments are those of `parameters`, in order, and then the body."""

    def __init__(
        self,
        id: str,
        route: str,
        result: Result[T],
        *,
        parameters: Sequence[Parameter] = (),
        body: Body | None = None,
        form: Literal["urlencoded", "multipart"] | None = None,
        server: str = "",
        accept: str = _JSON,
        security: Sequence[Sequence[str]] = (),
        idempotent: bool = False,
        errors: Mapping[int | str, TypeForm[Any]] = {},
        paging: Paging | None = None,
    ) -> None:
        self.id = id
        self.method, _, self.path = route.partition(" ")
        self.result = result
        self.parameters = parameters
        self.body = body
        self.form = form
        self.server = server
        self.accept = accept
        self.security = security
        self.idempotent = idempotent
        self.paging = paging
        self._errors = {status: Codec(type_) for status, type_ in errors.items()}

    def error(self, response: httpx2.Response) -> ApiError:
        status, codecs = response.status_code, self._errors
        codec = codecs.get(status) or codecs.get(f"{status // 100}XX") or codecs.get("default")
        try:
            data = codec.decode(response.content) if codec else None
        except DecodeError:
            data = None
        return error_class(status)(self.id, response, data)
