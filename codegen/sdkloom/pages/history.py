# SPDX-License-Identifier: Apache-2.0

"""An API's earlier versions, and the one in which each of its parts appeared."""

import re
from collections.abc import Iterator
from pathlib import Path

from sdkloom import ir
from sdkloom.diagnostics import unusable
from sdkloom.ir.graph import innermost
from sdkloom.lowering import lower
from sdkloom.spec.documents import Spec
from sdkloom.workspace import Workspace

Versions = dict[str, ir.Api]
"""By label, oldest first."""
Part = tuple[object, ...]
"""An operation's route or a declaration's name, then the name of a member if it is one."""
_Types = tuple[ir.Type | None, ir.Type | None]
"""What stands in one place now, and what did then."""


def read_versions(workspace: Workspace, name: str) -> Versions:
    """Up to the current spec. Overlays are left out: they are written for that one alone."""
    config = workspace.config.settings.apis[name]
    if not config.history:
        return {}
    paths = sorted(workspace.sources.glob(workspace.config.root, config.history), key=_natural)
    if not paths:
        message, at = f"`{config.history}` matches no file", ("apis", name, "history")
        raise unusable("config-value", message, "Mend the pattern.", workspace.config.locate(*at))
    older = paths[: paths.index(config.spec)] if config.spec in paths else paths
    paths = [*older, config.spec]
    apis = [lower(Spec(path, workspace.sources), name) for path in paths]
    labels = [api.version for api in apis]
    if not all(labels) or len(set(labels)) < len(labels):
        labels = [workspace.relative(path) for path in paths]
    return dict(zip(labels, apis, strict=True))


def first_versions(api: ir.Api, versions: Versions) -> dict[Part, str]:
    """For each part of `api`, the first of the unbroken run of versions that have it."""
    since: dict[Part, str] = {}
    lasting: set[Part] | None = None
    for label, old in reversed(versions.items()):
        found = set(_parts_in(api, old))
        lasting = found if lasting is None else lasting & found
        since |= dict.fromkeys(lasting, label)
    return since


def operation_part(operation: ir.Operation, parameter: ir.Parameter | None = None) -> Part:
    """Nothing that the wire does not show: a path parameter is known by its position."""
    route = (operation.method, re.sub(r"\{[^}]*\}", "{}", operation.path))
    if parameter is None:
        return (route,)
    if parameter.place == "path":
        return (route, operation.path_parameters.index(parameter))
    return (route, parameter.place, parameter.wire_name)


def _natural(path: Path) -> list[str | int]:
    """`v9` comes before `v10`, and `1.2` before `1.2.1`."""
    pieces = re.split("([0-9]+)", path.with_suffix("").as_posix())
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]


def _parts_in(api: ir.Api, old: ir.Api) -> Iterator[Part]:
    for operation in old.operations:
        yield operation_part(operation)
        yield from (operation_part(operation, parameter) for parameter in operation.parameters)
    for name, declaration in _counterparts(api, old).items():
        yield (name,)
        members = _shared_members(api.declarations[name], declaration)
        yield from ((name, member) for member in members)


def _counterparts(api: ir.Api, old: ir.Api) -> dict[str, ir.Declaration]:
    """What each declaration was then: its namesake, or else a renamed one in the same place."""
    found = {name: old.declarations[name] for name in api.declarations if name in old.declarations}
    pairs = [
        pair
        for name, before in found.items()
        for pair in _shared_members(api.declarations[name], before).values()
    ]
    routes = {operation_part(operation): operation for operation in old.operations}
    for operation in api.operations:
        if before := routes.get(operation_part(operation)):
            pairs.append((operation.result.type, before.result.type))
            if operation.body and before.body:
                pairs.append((operation.body.type, before.body.type))
    while pairs:
        now, then = (type_ and innermost(type_) for type_ in pairs.pop())
        if not isinstance(now, ir.Ref) or not isinstance(then, ir.Ref):
            continue
        if now.name not in found and then.name not in api.declarations:
            found[now.name] = old.declarations[then.name]
            pairs += _shared_members(api.declarations[now.name], found[now.name]).values()
    return found


def _shared_members(now: ir.Declaration, then: ir.Declaration) -> dict[object, _Types]:
    """The fields, values or variants that both have."""
    match now, then:
        case ir.Model(), ir.Model():
            before = {field.wire_name: field.type for field in then.fields}
            kept = (field for field in now.fields if field.wire_name in before)
            return {field.wire_name: (field.type, before[field.wire_name]) for field in kept}
        case ir.Enum(), ir.Enum():
            values = {member.value for member in then.members}
            return {m.value: (None, None) for m in now.members if m.value in values}
        case ir.Union(), ir.Union():
            by_type = {variant.type: variant for variant in then.variants}
            by_tags = {variant.tags: variant for variant in then.variants if variant.tags}
            return {
                variant.name: (variant.type, was.type)
                for variant in now.variants
                if (was := by_type.get(variant.type) or by_tags.get(variant.tags))
            }
    return {}
