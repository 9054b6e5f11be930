"""The base classes of generated groups of operations."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar, cast

from .errors import ArgumentError
from .operations import Operation
from .options import CallOptions
from .paging import Walk
from .responses import AsyncDownload, AsyncEventStream, Download, EventStream, Response

if TYPE_CHECKING:
    import httpx2

    from .transport import Transport

T = TypeVar("T")
P = ParamSpec("P")
G = TypeVar("G", bound="BaseGroup")
_Options: TypeAlias = CallOptions | None


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs the transport on a blocking connection, where it has no reason to suspend."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return cast(T, stop.value)
    coroutine.close()
    raise ArgumentError("an async token provider needs the async client")


class BaseGroup:
    _is_raw = False

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def _give(self, response: httpx2.Response, read: Callable[[httpx2.Response], T]) -> T:
        return cast(T, Response(response, read)) if self._is_raw else read(response)


class Group(BaseGroup):
    def _call(self, operation: Operation[T], arguments: Sequence[Any], options: _Options) -> T:
        response = finish(self._transport.call(operation, arguments, options))
        return self._give(response, operation.result.read)

    def _download(
        self, operation: Operation[None], arguments: Sequence[Any], options: _Options
    ) -> Download:
        response = finish(self._transport.call(operation, arguments, options, is_stream=True))
        return self._give(response, partial(Download, operation))

    def _events(
        self, operation: Operation[T], arguments: Sequence[Any], options: _Options
    ) -> EventStream[T]:
        response = finish(self._transport.call(operation, arguments, options, is_stream=True))
        return self._give(response, partial(EventStream, operation))

    def _pages(
        self, operation: Operation[Any], arguments: Sequence[Any], options: _Options
    ) -> Iterator[Any]:
        walk = Walk(operation, arguments)
        while not walk.is_over:
            page = finish(
                self._transport.call(operation, arguments, options, replaced=walk.replaced)
            )
            yield from walk.advance(operation.result.read(page) if page.content else None)


class AsyncGroup(BaseGroup):
    async def _call(
        self, operation: Operation[T], arguments: Sequence[Any], options: _Options
    ) -> T:
        response = await self._transport.call(operation, arguments, options)
        return self._give(response, operation.result.read)

    async def _download(
        self, operation: Operation[None], arguments: Sequence[Any], options: _Options
    ) -> AsyncDownload:
        response = await self._transport.call(operation, arguments, options, is_stream=True)
        return self._give(response, partial(AsyncDownload, operation))

    async def _events(
        self, operation: Operation[T], arguments: Sequence[Any], options: _Options
    ) -> AsyncEventStream[T]:
        response = await self._transport.call(operation, arguments, options, is_stream=True)
        return self._give(response, partial(AsyncEventStream, operation))

    async def _pages(
        self, operation: Operation[Any], arguments: Sequence[Any], options: _Options
    ) -> AsyncIterator[Any]:
        walk = Walk(operation, arguments)
        while not walk.is_over:
            page = await self._transport.call(operation, arguments, options, replaced=walk.replaced)
            for item in walk.advance(operation.result.read(page) if page.content else None):
                yield item


class RawGroup(Group):
    _is_raw = True


class AsyncRawGroup(AsyncGroup):
    _is_raw = True


def raw(method: Callable[Concatenate[Any, P], T]) -> Callable[Concatenate[Any, P], Response[T]]:
    """The same method, as it behaves in a raw group."""
    return cast("Callable[Concatenate[Any, P], Response[T]]", method)


def async_raw(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, Response[T]]]:
    return cast("Callable[Concatenate[Any, P], Coroutine[Any, Any, Response[T]]]", method)


class Member(Generic[G]):
    """A client's group. The class that its annotation names is imported on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner = owner
        self._name = name

    def __get__(self, client: BaseGroup | None, _: type | None = None) -> G:
        if client is None:
            return cast(G, self)
        annotation = self._owner.__annotations__[self._name]
        module, _dot, name = annotation.removeprefix("rt.Member[").removesuffix("]").partition(".")
        group = getattr(import_module(f"..{module}", self._owner.__module__), name)
        return cast(G, vars(client).setdefault(self._name, group(client._transport)))
