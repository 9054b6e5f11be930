# SPDX-License-Identifier: Apache-2.0

"""What Python loads together, so that a call pays only for the models that it needs."""

from collections import defaultdict
from collections.abc import Mapping

from sdkloom import ir
from sdkloom.ir.graph import names_in, parts, received_types, sent_types, uses
from sdkloom.ir.names import Scope, snake
from sdkloom.ir.walks import components, neighbours, reached

Declarations = Mapping[str, ir.Declaration]

_ONE_MODULE = 150
"""So few declarations load quickly, and read best in one file."""
_MAX_SHARERS = 8
"""What more groups use is all in one module, which bounds how deep imports nest."""
_MAX_DEPTH = 12
"""pydantic takes up to 30 stack frames for each model whose validator it builds in another's."""


def modules(api: ir.Api) -> dict[str, Declarations]:
    """Declarations that the same groups use, by module name. Empty if one file will do.

    Whatever a declaration refers to has all of its users, so these modules form no cycle.
    """
    if len(api.declarations) <= _ONE_MODULE:
        return {}
    users = _users(api)
    alike: dict[tuple[str, ...] | None, dict[str, ir.Declaration]] = defaultdict(dict)
    for name, declaration in api.declarations.items():
        alike[tuple(users[name]) if len(users[name]) <= _MAX_SHARERS else None][name] = declaration
    scope = Scope()
    named: dict[str, Declarations] = {
        f"_{scope.claim(_module_name(groups, held), next(iter(held)))}": held
        for groups, held in alike.items()
    }
    return named if len(named) > 1 else {}


def _users(api: ir.Api) -> dict[str, list[str]]:
    """The groups that lead to each declaration. Counting stops one past `_MAX_SHARERS`."""
    ways = uses(api.declarations)
    users: dict[str, list[str]] = defaultdict(list)
    common: set[str] = set()
    for group in api.groups:
        types = (t for op in group.operations for t in (*sent_types(op), *received_types(op)))
        for name in reached(names_in(types), ways, common):
            users[name].append(group.name)
            if len(users[name]) > _MAX_SHARERS:
                common.add(name)
    return users


def _module_name(groups: tuple[str, ...] | None, held: Declarations) -> str:
    match groups:
        case None:
            return "common"
        case ():
            return "standalone"
        case (group,):
            return group or "client"
    return f"shared_{snake(next(iter(held)))}"


def deferred(declarations: Declarations) -> frozenset[str]:
    """Where to cut long chains and large cycles of models, so that none overflows the stack.

    A union is a cut already: it builds its variants as it meets them.
    """
    edges = [
        (name, used)
        for name, item in declarations.items()
        if not isinstance(item, ir.Union)
        for used in names_in(parts(item))
        if isinstance(declarations[used], ir.Model | ir.Tuple)
    ]
    holds = neighbours(edges)
    depths: dict[str, int] = {}
    cuts: set[str] = set()
    for members in reversed(components(edges)):
        below = (depths.get(used, 0) for name in members for used in holds.get(name, ()))
        if (depth := len(members) + max(below, default=0)) > _MAX_DEPTH:
            cuts |= members
        else:
            depths |= dict.fromkeys(members, depth)
    return frozenset(cuts)
