"""What a caller can set. Printing any of these shows no credential."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import httpx2


class Attempt(NamedTuple):
    """The attempt that a token or a response belongs to."""

    operation: str
    method: str
    path: str
    """The URL's path, percent-encoded, without the query."""


TokenProvider: TypeAlias = Callable[[Attempt], str]
AsyncTokenProvider: TypeAlias = Callable[[Attempt], str | Awaitable[str]]
ResponseHook: TypeAlias = "Callable[[httpx2.Response, Attempt], object]"


@dataclass(frozen=True, kw_only=True)
class CallOptions:
    """For one call. Headers and the hook add to the client's, and the rest replace them."""

    headers: Mapping[str, str] | None = field(default=None, repr=False)
    timeout: float | None = None
    retries: int | None = None
    on_response: ResponseHook | None = None


@dataclass(frozen=True)
class ClientCredentials:
    """OAuth2: the client fetches its own tokens, and renews them."""

    client_id: str
    client_secret: str = field(repr=False)
    scopes: Sequence[str] = ()
    token_url: str | None = None
    """By default the spec's."""
