"""Raw responses, downloads and event streams."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from .errors import DecodeError
from .operations import Operation

if TYPE_CHECKING:
    import httpx2

T = TypeVar("T")
_LAST_EVENT = "[DONE]"


class Response(Generic[T]):
    """A 2xx reply. The body is only decoded if `data` is asked for."""

    def __init__(self, http: httpx2.Response, read: Callable[[httpx2.Response], T]) -> None:
        self.http = http
        self.status = http.status_code
        self.headers = http.headers
        self._read = read

    @cached_property
    def data(self) -> T:
        return self._read(self.http)


@dataclass(frozen=True)
class ServerEvent(Generic[T]):
    event: str
    """`message` if the server named none."""
    id: str
    """The last id that the stream gave, or ""."""
    data: T


class _Stream(Generic[T]):
    """It holds a connection until it has been read to its end or closed."""

    def __init__(self, operation: Operation[T], response: httpx2.Response) -> None:
        self._operation = operation
        self.response = response

    @contextmanager
    def _reading(self) -> Iterator[None]:
        from httpx2 import SSEError

        from .connections import FAILURES, failure

        try:
            yield
        except SSEError:
            raise DecodeError("$", "the reply is not an event stream") from None
        except FAILURES as cause:
            raise failure(self._operation.id, cause) from cause

    def _events(self) -> httpx2.EventSource:
        from httpx2 import EventSource

        self.response.encoding = "utf-8-sig"
        return EventSource(self.response, max_event_size=None)

    def _typed(self, event: httpx2.ServerSentEvent) -> ServerEvent[T]:
        return ServerEvent(event.event, event.id, self._operation.result.parse(event.data))


class _BlockingStream(_Stream[T]):
    def close(self) -> None:
        self.response.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _AsyncStream(_Stream[T]):
    async def aclose(self) -> None:
        await self.response.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()


class Download(_BlockingStream[Any]):
    """A body in chunks, as they arrive."""

    def __iter__(self) -> Iterator[bytes]:
        with self, self._reading():
            yield from self.response.iter_bytes()

    def read(self) -> bytes:
        return b"".join(self)


class AsyncDownload(_AsyncStream[Any]):
    """A body in chunks, as they arrive."""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async with self:
            with self._reading():
                async for chunk in self.response.aiter_bytes():
                    yield chunk

    async def read(self) -> bytes:
        return b"".join([chunk async for chunk in self])


class EventStream(_BlockingStream[T]):
    """Server-sent events. `[DONE]` ends them, and those with no data are skipped."""

    def __iter__(self) -> Iterator[ServerEvent[T]]:
        with self, self._reading():
            for event in () if self.response.status_code == 204 else self._events():
                if event.data == _LAST_EVENT:
                    return
                if event.data:
                    yield self._typed(event)


class AsyncEventStream(_AsyncStream[T]):
    """Server-sent events. `[DONE]` ends them, and those with no data are skipped."""

    async def __aiter__(self) -> AsyncIterator[ServerEvent[T]]:
        async with self:
            if self.response.status_code == 204:
                return
            with self._reading():
                async for event in self._events():
                    if event.data == _LAST_EVENT:
                        return
                    if event.data:
                        yield self._typed(event)
