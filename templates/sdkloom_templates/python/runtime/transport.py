"""Makes the calls that generated methods describe."""

import math
import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any
from urllib.parse import urljoin

import httpx2

from .auth import TOKEN_REQUEST, Credentials, Grant, GrantedToken, token_request
from .connections import FAILURES, Connection, failure
from .operations import Operation, Service
from .options import Attempt, CallOptions, ClientCredentials
from .request import Outgoing, base_url_of, check_arguments, prepare
from .sending import backoff, retry_delay, send

_DEFAULTS = CallOptions()


class Transport:
    def __init__(
        self,
        service: Service,
        connection: Connection,
        credentials: Credentials,
        options: CallOptions,
        *,
        base_url: str | None,
        server_variables: Mapping[str, str],
        client_credentials: ClientCredentials | None,
    ) -> None:
        self.connection = connection
        self._service = service
        self._credentials = credentials
        self._options = options
        self._base_url = base_url_of(service, base_url, server_variables)
        self._follows_spec = base_url is None
        common = Outgoing("", "", connection.headers.copy())
        common.set_headers({**service.headers, **(options.headers or {})})
        self._headers = common.headers
        if client_credentials and credentials.token is None:
            fetch = partial(self._fetch_grant, client_credentials)
            credentials.token = GrantedToken(fetch, connection.lock())

    async def call(
        self,
        operation: Operation[Any],
        arguments: Sequence[Any],
        options: CallOptions | None,
        *,
        is_stream: bool = False,
        replaced: Mapping[int, Any] = {},
    ) -> httpx2.Response:
        """A 2xx response. Unless it is a stream, its body has been read."""
        values = check_arguments(operation, arguments)
        for index, value in replaced.items():
            values[index] = value
        base_url = self._base_url
        if operation.server and self._follows_spec:
            base_url = urljoin(base_url, operation.server).rstrip("/")
        outgoing = prepare(operation, values, base_url, self._headers)
        if options and options.headers:
            outgoing.set_headers(options.headers)
        return await self._exchange(operation, outgoing, options or _DEFAULTS, is_stream)

    async def _exchange(
        self, operation: Operation[Any], outgoing: Outgoing, options: CallOptions, is_stream: bool
    ) -> httpx2.Response:
        retries = self._options.retries if options.retries is None else options.retries
        path = "/" + outgoing.url.partition("://")[2].partition("/")[2]
        attempt = Attempt(operation.id, operation.method, path)
        may_renew, retried = bool(operation.security), 0
        while True:
            signed = await self._credentials.apply(outgoing, operation.security, attempt)
            may_retry = operation.idempotent and retried < (retries or 0)
            try:
                response = await self._attempt(signed, options, is_stream)
            except FAILURES as cause:
                if not may_retry:
                    raise failure(operation.id, cause) from cause
                delay = backoff(retried)
            else:
                if operation is not TOKEN_REQUEST:
                    await self._observe(response, attempt, options)
                if response.is_success:
                    return response
                if response.status_code == 401 and may_renew and self._credentials.forget(signed):
                    may_renew = False
                    continue
                if not may_retry or (asked := retry_delay(retried, response)) is None:
                    raise operation.error(response)
                delay = asked
            retried += 1
            await self.connection.sleep(delay)

    async def _attempt(
        self, outgoing: Outgoing, options: CallOptions, is_stream: bool
    ) -> httpx2.Response:
        timeout = self._options.timeout if options.timeout is None else options.timeout
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with self.connection.limit(deadline):
            response = await send(self.connection, outgoing, deadline)
            try:
                if not (is_stream and response.is_success):
                    await self.connection.read(response, deadline)
            except BaseException:
                await self.connection.discard(response)
                raise
        return response

    async def _observe(
        self, response: httpx2.Response, attempt: Attempt, options: CallOptions
    ) -> None:
        try:
            for hook in filter(None, (self._options.on_response, options.on_response)):
                hook(response, attempt)
        except BaseException:
            await self.connection.discard(response)
            raise

    async def _fetch_grant(self, client: ClientCredentials) -> Grant:
        outgoing = token_request(client, self._base_url, self._service.token_url)
        response = await self._exchange(TOKEN_REQUEST, outgoing, _DEFAULTS, is_stream=False)
        return TOKEN_REQUEST.result.read(response)
