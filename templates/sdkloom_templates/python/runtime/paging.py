"""From one page to the next."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from pydantic_core import to_jsonable_python

from .models import member
from .operations import Operation


class Walk:
    def __init__(self, operation: Operation[Any], arguments: Sequence[Any]) -> None:
        assert operation.paging
        self._paging = paging = operation.paging
        start = operation.parameters[paging.parameter].check(arguments[paging.parameter])
        self._cursors = {start}
        self._position = paging.first if start is None or paging.style == "cursor" else int(start)
        self._count = self._position - paging.first if paging.style == "offset" else 0
        self.replaced: dict[int, Any] = {}
        """The argument that asks for the next page, by its index."""
        self.is_over = False

    def advance(self, page: object) -> list[Any]:
        """The page's items."""

        def at(path: Sequence[str]) -> Any:
            return to_jsonable_python(reduce(member, path, page)) if path else None

        paging = self._paging
        items: Any = reduce(member, paging.items, page) or []
        self._count += len(items)
        self._position += len(items) if paging.style == "offset" else 1
        if paging.style == "cursor":
            following = at(paging.next)
            is_last = following in (None, "") or following in self._cursors
            self._cursors.add(following)
        else:
            following, is_last = self._position, not items
        total = at(paging.total)
        has_all = total is not None and self._count >= float(total)
        self.is_over = is_last or has_all or at(paging.more) is False
        self.replaced = {paging.parameter: following}
        return list(items)
