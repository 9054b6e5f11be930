"""The base classes of generated clients. The HTTP library is imported when the first is made."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, Generic, Self, TypeVar

from .groups import AsyncGroup, BaseGroup, Group, finish
from .operations import Service
from .options import (
    AsyncTokenProvider,
    CallOptions,
    ClientCredentials,
    ResponseHook,
    TokenProvider,
)

if TYPE_CHECKING:
    import httpx2

    from .connections import Connection

Http = TypeVar("Http")
Provider = TypeVar("Provider", bound=AsyncTokenProvider)


class _BaseClient(BaseGroup, Generic[Http, Provider]):
    _SERVICE: ClassVar[Service]

    def __init__(
        self,
        base_url: str | None = None,
        *,
        token: str | Provider | None = None,
        basic: tuple[str, str] | None = None,
        api_keys: Mapping[str, str] | None = None,
        client_credentials: ClientCredentials | None = None,
        server_variables: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
        timeout: float | None = 30,
        retries: int = 2,
        on_response: ResponseHook | None = None,
        http_client: Http | None = None,
    ) -> None:
        """Makes a client, which any number of threads or tasks may share.

        Args:
            base_url: Replaces the spec's server.
            token: A function is asked again for each attempt.
            basic: A user name and a password.
            api_keys: By the name of the security scheme.
            client_credentials: For OAuth2, in place of a token.
            server_variables: For the placeholders in the spec's server.
            headers: Sent with every call.
            timeout: Seconds for each attempt, or None. For a stream it ends with the headers.
            retries: Further attempts, where a repeat is safe.
            on_response: Sees each attempt's response, errors included.
            http_client: For TLS, proxies or a mock transport. It is yours to close.
        """
        from .auth import Credentials
        from .transport import Transport

        transport = Transport(
            self._SERVICE,
            self._connect(http_client),
            Credentials(token, basic, api_keys or {}, self._SERVICE.schemes),
            CallOptions(headers=headers, timeout=timeout, retries=retries, on_response=on_response),
            base_url=base_url,
            server_variables=server_variables or {},
            client_credentials=client_credentials,
        )
        super().__init__(transport)

    def _connect(self, http_client: Http | None) -> Connection:
        raise NotImplementedError


class Client(_BaseClient["httpx2.Client", TokenProvider], Group):
    def _connect(self, http_client: httpx2.Client | None) -> Connection:
        from .connections import BlockingConnection

        return BlockingConnection(http_client)

    def close(self) -> None:
        finish(self._transport.connection.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient(_BaseClient["httpx2.AsyncClient", AsyncTokenProvider], AsyncGroup):
    def _connect(self, http_client: httpx2.AsyncClient | None) -> Connection:
        from .connections import AsyncConnection

        return AsyncConnection(http_client)

    async def aclose(self) -> None:
        await self._transport.connection.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()
