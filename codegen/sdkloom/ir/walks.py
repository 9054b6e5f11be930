# SPDX-License-Identifier: Apache-2.0

"""Walks over names joined by edges. None recurses, since chains of schemas can be long."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

Edge = tuple[str, str]


def components(edges: Sequence[Edge]) -> list[set[str]]:
    """The sets of names that lead to each other, each before those that it leads to (Kosaraju)."""
    forward, backward = neighbours(edges), neighbours((end, start) for start, end in edges)
    finished: list[str] = []
    visited: set[str] = set()
    pending = [(name, False) for name in forward]
    while pending:
        name, is_done = pending.pop()
        if is_done:
            finished.append(name)
        elif name not in visited:
            visited.add(name)
            pending += [(name, True), *((other, False) for other in forward.get(name, ()))]
    found: list[set[str]] = []
    placed: set[str] = set()
    for root in reversed(finished):
        if members := reached([root], backward, placed):
            found.append(members)
            placed |= members
    return found


def neighbours(edges: Iterable[Edge]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for start, end in edges:
        found[start].append(end)
    return found


def reached(
    starts: Iterable[str], ways: Mapping[str, list[str]], excluded: Container[str] = ()
) -> set[str]:
    found: set[str] = set()
    pending = list(starts)
    while pending:
        name = pending.pop()
        if name not in found and name not in excluded:
            found.add(name)
            pending += ways.get(name, ())
    return found
