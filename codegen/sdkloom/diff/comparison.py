# SPDX-License-Identifier: Apache-2.0

"""The walk over two APIs. Each pair of declarations is compared once for each flow."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sdkloom import ir
from sdkloom.diff.changes import BOTH, IMPACTS, Change, Flow, Pair, Place, Step, off_the_wire
from sdkloom.diff.matching import Side, match
from sdkloom.diff.operations import compare_operations
from sdkloom.diff.types import TypeComparison
from sdkloom.ir.graph import reachable, received_types, sent_types


def compare(old: ir.Api, new: ir.Api, flows: Sequence[Flow] = BOTH) -> list[Change]:
    """Every change, the worst first. `flows` says how the models of a JSON Schema travel."""
    walk = _Walk(old, new)
    routes = {step: route for route, step in compare_operations(walk.types, old, new)}
    changes = walk.changes_from(routes)
    if old.groups:
        # What no operation uses never travels, but callers may still build on it.
        idle = walk.changes_from({_schemas(walk.types, old, new, "response"): ""})
        changes += [replace(off_the_wire(change), in_contract=False) for change in idle]
    else:
        changes += walk.changes_from({_schemas(walk.types, old, new, flow): "" for flow in flows})
    return _merged([*changes, *_named_types(old, new, changes)])


class _Walk:
    def __init__(self, old: ir.Api, new: ir.Api) -> None:
        self.types = TypeComparison(old, new)
        self._steps: dict[Pair, Step] = {}
        self._assumed: dict[Pair, None] = {}
        self._misfits: set[Pair] = set()

    def changes_from(self, routes: dict[Step, str]) -> list[Change]:
        users: dict[Step, list[Step]] = {root: [] for root in routes}
        steps = list(routes)
        for step in steps:
            for used in map(self._step, step.pairs):
                if used not in users:
                    steps.append(used)
                users.setdefault(used, []).append(step)
        changes = []
        for step in steps:
            found = step.changes + [
                off_the_wire(doubt.change, doubt.otherwise)
                if self._any_fits(step.flow, doubt.substitutes)
                else doubt.change
                for doubt in step.doubts
            ]
            if step not in routes and any(change.impact == "wire" for change in found):
                reached = _routes_to(step, users, routes)
                found = [replace(c, operations=reached) if c.impact == "wire" else c for c in found]
            changes += found
        return changes

    def _step(self, pair: Pair) -> Step:
        if pair not in self._steps:
            self._steps[pair] = self.types.declarations(pair)
        return self._steps[pair]

    def _any_fits(self, flow: Flow, substitutes: list[tuple[ir.Type, ir.Type]]) -> bool:
        for old, new in substitutes:
            self.types.compare(trial := Step(flow), Place(""), old, new)
            if self._fits(trial):
                return True
        return False

    def _fits(self, step: Step) -> bool:
        """Is there no wire break below `step`? A pair met again on the way is assumed to fit."""
        if any(change.impact == "wire" for change in step.changes):
            return False
        for pair in step.pairs:
            if pair in self._misfits:
                return False
            if pair not in self._assumed:
                count = len(self._assumed)
                self._assumed[pair] = None
                if not self._fits(self._step(pair)):
                    while len(self._assumed) > count:  # They may have rested on this one.
                        self._assumed.popitem()
                    self._misfits.add(pair)
                    return False
        return all([self._any_fits(step.flow, doubt.substitutes) for doubt in step.doubts])  # noqa: C419 (a generator would recurse on the C stack)


def _routes_to(
    step: Step, users: dict[Step, list[Step]], routes: dict[Step, str]
) -> tuple[str, ...]:
    seen, pending = {step}, [step]
    while pending:
        found = set(users[pending.pop()]) - seen
        seen |= found
        pending += found
    return tuple(sorted({route for user in seen if (route := routes.get(user))}))


def _schemas(types: TypeComparison, old: ir.Api, new: ir.Api, flow: Flow) -> Step:
    """The named schemas that no operation leads to."""
    roots = (t for op in old.operations for t in (*sent_types(op), *received_types(op)))
    used = {ir.Ref(name) for name in reachable(roots, old.declarations)}
    Schema = tuple[Side, str, ir.Type]

    def is_whole_file(schema: Schema) -> bool | None:
        side, _, type_ = schema
        return (
            isinstance(type_, ir.Ref) and not side.declarations[type_.name].source.pointer
        ) or None

    schemas = match(
        ((types.old, *item) for item in old.schemas.items()),
        ((types.new, *item) for item in new.schemas.items()),
        lambda schema: schema[1],
        is_whole_file,
        lambda schema: schema[0].shape(schema[2]) if isinstance(schema[2], ir.Ref) else None,
    )
    step = Step(flow)
    for (_, _, before), (_, name, after) in schemas.both:
        if ir.non_null(before) not in used:
            types.compare(step, Place(name), before, after)
    return step


def _named_types(old: ir.Api, new: ir.Api, changes: list[Change]) -> list[Change]:
    renamed = {change.subject for change in changes if change.code == "type-renamed"}
    renamed |= {c.message.split("`")[1] for c in changes if c.code == "type-renamed"}
    step = Step("request")
    for api, other, verb in ((old, new, "removed"), (new, old, "added")):
        named = {t.name for t in map(ir.non_null, api.schemas.values()) if isinstance(t, ir.Ref)}
        for name, declaration in api.declarations.items():
            is_named = name in named or isinstance(declaration, ir.Alias)
            if is_named and name not in other.declarations and name not in renamed:
                at = Place(name, declaration.source)
                if old.groups:
                    step.respelled(f"type-{verb}", at, verb, source=api is old)
                else:
                    step.changed(f"type-{verb}", at, verb, source=api is old)
    return step.changes


def _merged(changes: Iterable[Change]) -> list[Change]:
    """A type that travels both ways is met twice. Its change is told once, at its worst."""
    alike: defaultdict[tuple[str, str, str], list[Change]] = defaultdict(list)
    for change in changes:
        alike[change.subject, change.code, change.message].append(change)
    merged = [
        replace(
            min(group, key=_rank),
            in_contract=any(change.in_contract for change in group),
            flows=tuple(sorted({flow for change in group for flow in change.flows})),
            operations=tuple(sorted({route for change in group for route in change.operations})),
        )
        for _, group in sorted(alike.items())
    ]
    broken = {change.subject for change in merged if change.impact == "wire"}
    told = (
        change
        for change in merged
        if change.in_contract or change.code != "type-changed" or change.subject not in broken
    )
    return sorted(told, key=_rank)


def _rank(change: Change) -> int:
    return IMPACTS.index(change.impact)
