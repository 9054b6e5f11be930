"""All that differs between waiting in a thread and waiting in an event loop.

The transport is written once, as coroutines. On a blocking connection they never suspend.
"""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AbstractContextManager, nullcontext
from typing import IO, Any, cast

import httpx2

from .errors import ArgumentError, TransportError
from .files import async_chunks, chunks
from .request import Outgoing

FAILURES = (httpx2.RequestError, TimeoutError)


def failure(operation: str, cause: Exception) -> TransportError:
    timed_out = isinstance(cause, httpx2.TimeoutException | TimeoutError)
    return TransportError(operation, timed_out=timed_out)


def _time_left(deadline: float) -> float | None:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return None if seconds == math.inf else seconds


class Connection(ABC):
    """Deadlines are by `time.monotonic`."""

    def __init__(self, http: httpx2.Client | httpx2.AsyncClient, *, is_ours: bool) -> None:
        self.headers = {name: value for name, value in http.headers.items() if name != "accept"}
        self._is_ours = is_ours

    def _request(self, outgoing: Outgoing, timeout: float | None) -> httpx2.Request:
        url, headers = outgoing.url, outgoing.headers
        content: Any = outgoing.content
        if outgoing.query:
            url += "?" + "&".join(outgoing.query)
        if outgoing.cookies:
            cookies = filter(None, (headers.get("cookie"), *outgoing.cookies))
            headers = headers | {"cookie": "; ".join(cookies)}
        if content is not None and not isinstance(content, bytes):
            content.seek(0, 2)
            headers = headers | {"content-length": str(content.tell())}
            content = self._chunks(content)
        try:
            return httpx2.Request(
                outgoing.method,
                url,
                headers=headers,
                content=content,
                files=outgoing.parts,
                extensions={
                    "timeout": dict.fromkeys(("connect", "read", "write", "pool"), timeout)
                },
            )
        except httpx2.InvalidURL:
            raise ArgumentError("the arguments make a URL that is too long or malformed") from None

    @abstractmethod
    def _chunks(self, file: IO[bytes]) -> object: ...

    @abstractmethod
    def limit(self, deadline: float) -> AbstractContextManager[object]: ...

    @abstractmethod
    def lock(self) -> AbstractAsyncContextManager[object]: ...

    @abstractmethod
    async def send(self, outgoing: Outgoing, deadline: float, *, auth: Any) -> httpx2.Response:
        """Returns when the headers have arrived."""

    @abstractmethod
    async def read(self, response: httpx2.Response, deadline: float) -> None: ...

    @abstractmethod
    async def discard(self, response: httpx2.Response) -> None: ...

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def close(self) -> None:
        """Leaves a caller's own HTTP client open."""


class _Hurried(httpx2.SyncByteStream):
    """A socket's timeout is for each read, so a trickle would never meet it."""

    def __init__(self, stream: httpx2.SyncByteStream, deadline: float) -> None:
        self._stream = stream
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            _time_left(self._deadline)
            yield chunk

    def close(self) -> None:
        self._stream.close()


class _ThreadLock(AbstractAsyncContextManager[None]):
    def __init__(self) -> None:
        self._lock = threading.Lock()

    async def __aenter__(self) -> None:
        self._lock.acquire()

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()


class BlockingConnection(Connection):
    def __init__(self, http: httpx2.Client | None) -> None:
        self._http = http or httpx2.Client()
        super().__init__(self._http, is_ours=http is None)

    def _chunks(self, file: IO[bytes]) -> object:
        return chunks(file)

    def limit(self, deadline: float) -> AbstractContextManager[object]:
        return nullcontext()

    def lock(self) -> AbstractAsyncContextManager[object]:
        return _ThreadLock()

    async def send(self, outgoing: Outgoing, deadline: float, *, auth: Any) -> httpx2.Response:
        request = self._request(outgoing, _time_left(deadline))
        response = self._http.send(request, stream=True, auth=auth, follow_redirects=False)
        request.extensions["timeout"]["read"] = None  # A stream may pause for as long as it likes.
        return response

    async def read(self, response: httpx2.Response, deadline: float) -> None:
        response.request.extensions["timeout"]["read"] = _time_left(deadline)
        stream = cast(httpx2.SyncByteStream, response.stream)
        response.stream = _Hurried(stream, deadline)
        response.read()
        response.stream = stream  # It holds `response.elapsed`.

    async def discard(self, response: httpx2.Response) -> None:
        response.close()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    async def close(self) -> None:
        if self._is_ours:
            self._http.close()


class AsyncConnection(Connection):
    def __init__(self, http: httpx2.AsyncClient | None) -> None:
        import anyio

        self._anyio = anyio
        self._http = http or httpx2.AsyncClient()
        super().__init__(self._http, is_ours=http is None)

    def _chunks(self, file: IO[bytes]) -> object:
        return async_chunks(file)

    def limit(self, deadline: float) -> AbstractContextManager[object]:
        return self._anyio.fail_after(_time_left(deadline))

    def lock(self) -> AbstractAsyncContextManager[object]:
        return self._anyio.Lock()

    async def send(self, outgoing: Outgoing, deadline: float, *, auth: Any) -> httpx2.Response:
        request = self._request(outgoing, None)
        return await self._http.send(request, stream=True, auth=auth, follow_redirects=False)

    async def read(self, response: httpx2.Response, deadline: float) -> None:
        await response.aread()

    async def discard(self, response: httpx2.Response) -> None:
        with self._anyio.CancelScope(shield=True):
            await response.aclose()

    async def sleep(self, seconds: float) -> None:
        await self._anyio.sleep(seconds)

    async def close(self) -> None:
        if self._is_ours:
            await self._http.aclose()
