# SPDX-License-Identifier: Apache-2.0

"""What structs hold: which would contain themselves, and which lead to a credential."""

from collections.abc import Iterator, Mapping

from sdkloom import ir
from sdkloom.ir.graph import leading_to
from sdkloom.ir.walks import Edge, components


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
    home = {name: index for index, members in enumerate(components(edges)) for name in members}
    return {(start, end) for start, end in edges if home[start] == home[end]}


def _sensitive(declarations: Mapping[str, ir.Declaration]) -> set[str]:
    holders = [
        name
        for name, declaration in declarations.items()
        if isinstance(declaration, ir.Model) and any(f.sensitive for f in declaration.fields)
    ]
    return leading_to(holders, declarations)
