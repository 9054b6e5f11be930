# SPDX-License-Identifier: Apache-2.0

"""What structs hold: which would contain themselves, and which lead to a credential."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sdkloom import ir
from sdkloom.ir.graph import innermost, parts

Edge = tuple[str, str]


class Containment:
    def __init__(self, api: ir.Api) -> None:
        held = [
            ((name, type_.name), required)
            for name, declaration in api.declarations.items()
            for type_, required in _held_by_value(declaration)
            if isinstance(type_, ir.Ref)
        ]
        self._cycles = {
            False: _edges_in_cycles([edge for edge, _ in held]),
            True: _edges_in_cycles([edge for edge, required in held if required]),
        }
        self.sensitive = _sensitive(api.declarations)

    def needs_pointer(self, owner: str, type_: ir.Type, required: bool) -> bool:
        """A cycle is broken at its optional fields, and at required ones only if it has none."""
        held = type_ if required else ir.non_null(type_)
        return isinstance(held, ir.Ref) and (owner, held.name) in self._cycles[required]


def _held_by_value(declaration: ir.Declaration) -> Iterator[tuple[ir.Type, bool]]:
    if isinstance(declaration, ir.Model):
        for field in declaration.fields:
            yield field.type if field.required else ir.non_null(field.type), field.required
    elif isinstance(declaration, ir.Tuple):
        yield from ((item, True) for item in declaration.items)


def _edges_in_cycles(edges: list[Edge]) -> set[Edge]:
    """Kosaraju's algorithm, with no recursion: chains of schemas can be long."""
    forward, backward = _neighbours(edges), _neighbours((end, start) for start, end in edges)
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
    component: dict[str, str] = {}
    for root in reversed(finished):
        component |= dict.fromkeys(_reached([root], backward, component), root)
    return {(start, end) for start, end in edges if component[start] == component[end]}


def _sensitive(declarations: Mapping[str, ir.Declaration]) -> set[str]:
    holders = [
        name
        for name, declaration in declarations.items()
        if isinstance(declaration, ir.Model) and any(f.sensitive for f in declaration.fields)
    ]
    users = _neighbours(
        (used.name, name)
        for name, declaration in declarations.items()
        for used in map(innermost, parts(declaration))
        if isinstance(used, ir.Ref)
    )
    return _reached(holders, users, {})


def _neighbours(edges: Iterable[Edge]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for start, end in edges:
        found[start].append(end)
    return found


def _reached(
    pending: list[str], neighbours: Mapping[str, list[str]], excluded: Mapping[str, str]
) -> set[str]:
    found: set[str] = set()
    while pending:
        name = pending.pop()
        if name not in found and name not in excluded:
            found.add(name)
            pending += neighbours.get(name, ())
    return found
