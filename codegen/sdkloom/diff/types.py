# SPDX-License-Identifier: Apache-2.0

"""Two types compared. A request breaks if the new takes less, a response if it gives more."""

import json
from dataclasses import replace
from typing import NamedTuple

from sdkloom import ir
from sdkloom.diff.changes import BOTH, Flow, Pair, Place, Step, became, span
from sdkloom.diff.limits import compare_notes
from sdkloom.diff.matching import Constant, Side, match, spelled
from sdkloom.diff.unions import compare_variants
from sdkloom.ir import Scalar
from sdkloom.ir.graph import leading_to

_LONG = {Scalar.INTEGER, Scalar.INT64, Scalar.NUMBER}
_FITS_IN: dict[Scalar, set[Scalar]] = {
    **dict.fromkeys((Scalar.INT32, Scalar.INT64, Scalar.INTEGER), _LONG),
    **{text: {Scalar.STRING} for text in (Scalar.DATE, Scalar.DATE_TIME, Scalar.UUID)},
    Scalar.UINT64: {Scalar.NUMBER},
}


class _Values(NamedTuple):
    """A scalar, enum or constant. The IR picks among these by use, so they compare as one."""

    base: Scalar
    listed: tuple[object, ...] = ()
    is_exhaustive: bool = False


class TypeComparison:
    def __init__(self, old: ir.Api, new: ir.Api) -> None:
        self.old, self.new = Side(old), Side(new)
        edited = (n for n, item in old.declarations.items() if item != new.declarations.get(n))
        self._touched = leading_to(edited, old.declarations)

    def compare(
        self, step: Step, at: Place, old: ir.Type | Constant, new: ir.Type | Constant
    ) -> None:
        """Two declarations are only noted in `step`, so that recursive types end."""
        if old is new or (isinstance(old, ir.Ref) and old == new and old.name not in self._touched):
            return
        if Scalar.ANY in (old, new):
            self._retyped(step, at, old, new, "request" if old is Scalar.ANY else "response")
        elif isinstance(old, ir.Nullable):
            if not isinstance(new, ir.Nullable):
                step.changed("not-nullable", at, "can no longer be null", "request", source=True)
            self.compare(step, at, old.inner, new.inner if isinstance(new, ir.Nullable) else new)
        elif isinstance(new, ir.Nullable):
            step.changed("nullable", at, "can now be null", "response", source=True)
            self.compare(step, at, old, new.inner)
        elif isinstance(old, ir.Ref) and isinstance(new, ir.Ref):
            step.pairs.append(Pair(old.name, new.name, step.flow))
            if self._is_rename(old.name, new.name):
                at = Place(old.name, self.new.declarations[new.name].source)
                step.respelled("type-renamed", at, f"renamed to {span(new.name)}")
            elif old != new:
                step.respelled("type-changed", at, f"type {became(old.name, new.name)}")
        else:
            self._structures(step, at, old, new)

    def declarations(self, pair: Pair) -> Step:
        step = Step(pair.flow)
        old, new = self.old.declarations[pair.old], self.new.declarations[pair.new]
        is_same = old.name == new.name or self._is_rename(old.name, new.name)
        at = Place(new.name if is_same else f"({old.name} -> {new.name})", new.source)
        if new.deprecated and not old.deprecated and is_same:
            step.respelled("deprecated", at, "deprecated", source=False)
        self._structures(step, at, ir.Ref(old.name), ir.Ref(new.name))
        return step

    def _is_rename(self, old: str, new: str) -> bool:
        return old not in self.new.declarations and new not in self.old.declarations

    def _structures(
        self, step: Step, at: Place, old: ir.Type | Constant, new: ir.Type | Constant
    ) -> None:
        before, after = self.old.resolve(old), self.new.resolve(new)
        was, now = _values(before), _values(after)
        count = len(step.changes)
        if was and now:
            self._scalars(step, at, was, now, isinstance(old, Constant))
        elif isinstance(before, ir.Union) or isinstance(after, ir.Union):
            sides = (self.old, _widened(old)), (self.new, _widened(new))
            for matched in compare_variants(step, at, *sides):
                self.compare(step, *matched)
        elif isinstance(before, ir.Model | ir.MapOf) and isinstance(after, ir.Model | ir.MapOf):
            self._objects(step, at, before, after)
        elif isinstance(before, ir.ListOf | ir.Tuple) and isinstance(after, ir.ListOf | ir.Tuple):
            self._arrays(step, at, before, after)
        else:
            self._retyped(step, at, old, new, *BOTH)
        is_told = any(change.impact != "compatible" for change in step.changes[count:])
        if type(before) is not type(after) and not is_told:
            names = _kind_and_name(before, old), _kind_and_name(after, new)
            step.respelled("type-changed", at, f"type {became(*names)}")

    def _retyped(
        self, step: Step, at: Place, old: ir.Type | Constant, new: ir.Type | Constant, *breaks: Flow
    ) -> None:
        names = spelled(old), spelled(new)
        if names[0] == names[1]:
            names = (
                _kind_and_name(self.old.resolve(old), old),
                _kind_and_name(self.new.resolve(new), new),
            )
        step.changed("type-changed", at, f"type {became(*names)}", *breaks, source=True)

    def _scalars(self, step: Step, at: Place, old: _Values, new: _Values, is_fixed: bool) -> None:
        if old.base is not new.base:
            sent_fits, got_fits = _fits(old.base, new.base), _fits(new.base, old.base)
            breaks = (flow for flow, ok in zip(BOTH, (sent_fits, got_fits), strict=True) if not ok)
            self._retyped(step, at, old.base, new.base, *breaks)
        # Clients keep enum values that they do not know, but a constant has to match.
        grows: tuple[Flow, ...] = ("response",) if is_fixed else ()
        shrinks: tuple[Flow, ...] = ("request",) if new.is_exhaustive else ()
        if old.is_exhaustive and not new.is_exhaustive:
            step.changed("values-opened", at, "takes any value, not only those listed", *grows)
        elif new.is_exhaustive and not old.is_exhaustive and new.base is not Scalar.BOOLEAN:
            step.changed("values-restricted", at, f"takes only {_listed(new.listed)}", "request")
        if old.listed and new.listed and old.listed != new.listed:
            values = match(old.listed, new.listed, json.dumps)
            if values.removed:
                message = f"no longer has {_listed(values.removed)}"
                step.changed("value-removed", at, message, *shrinks, source=True)
            if values.added:
                step.changed("value-added", at, f"can now be {_listed(values.added)}", *grows)

    def _arrays(
        self, step: Step, at: Place, old: ir.ListOf | ir.Tuple, new: ir.ListOf | ir.Tuple
    ) -> None:
        if isinstance(old, ir.ListOf) and isinstance(new, ir.ListOf):
            self.compare(step, at.within("[]"), old.item, new.item)
            return
        was, now = (len(side.items) if isinstance(side, ir.Tuple) else 0 for side in (old, new))
        if was != now:
            breaks = (flow for flow, length in zip(BOTH, (now, was), strict=True) if length)
            message = f"fixed length {became(was, now)}"
            step.changed("length-changed", at, message, *breaks, source=True)
        olds = old.items if isinstance(old, ir.Tuple) else (old.item,) * now
        news = new.items if isinstance(new, ir.Tuple) else (new.item,) * was
        for index, (before, after) in enumerate(zip(olds, news, strict=False)):
            self.compare(step, at.within(f"[{index}]"), before, after)

    def _objects(
        self, step: Step, at: Place, old: ir.Model | ir.MapOf, new: ir.Model | ir.MapOf
    ) -> None:
        olds, old_extra = _members(old, step.flow)
        news, new_extra = _members(new, step.flow)
        fields = match(olds, news, lambda field: field.wire_name)
        for before, after in fields.both:
            before, after = (
                _fixed(self.old, old, before, after),
                _fixed(self.new, new, after, before),
            )
            self._fields(step, _place(at, after), before, after)
        for field in fields.removed:
            # An unknown field is refused or ignored. Either way, what the caller meant is lost.
            breaks: list[Flow] = [] if new_extra else ["request"]
            breaks += ["response"] if _is_required(field) else []
            step.changed("field-removed", _place(at, field), "removed", *breaks, source=True)
            if new_extra and step.flow == "request":
                self.compare(step, _place(at, field), field.type, new_extra)
        for field in fields.added:
            if _is_required(field):
                step.changed("field-added", _place(at, field), "added, required", "request")
            else:
                step.changed("field-added", _place(at, field), "added")
            if old_extra and old_extra is not Scalar.ANY and step.flow == "response":
                self.compare(step, _place(at, field), old_extra, field.type)
        if old_extra and new_extra:
            self.compare(step, at.within(".*"), old_extra, new_extra)
        elif old_extra:
            message = "no longer declares further members"
            step.changed("extras-removed", at, message, "request", source=True)
        elif new_extra:
            step.changed("extras-added", at, f"takes further members of {span(spelled(new_extra))}")

    def _fields(self, step: Step, at: Place, old: ir.Field, new: ir.Field) -> None:
        compare_presence(step, at, _is_required(old), _is_required(new), old.constant is not None)
        if _is_required(old) == _is_required(new) and old.required != new.required:
            step.respelled("presence-changed", at, "changed between required and optional in code")
        if old.name != new.name:
            step.respelled("field-renamed", at, f"name in code {became(old.name, new.name)}")
        self.compare(step, at, _type_of(old), _type_of(new))
        compare_notes(step, at, old, new)


def compare_presence(step: Step, at: Place, was: bool, now: bool, is_sent: bool = False) -> None:
    """Either way, the type in generated code changes."""
    if now and not was:
        breaks: tuple[Flow, ...] = () if is_sent else ("request",)
        step.changed("required", at, "became required", *breaks, source=True)
    elif was and not now:
        step.changed("optional", at, "became optional", "response", source=True)


def _kind_and_name(resolved: object, type_: ir.Type | Constant) -> str:
    kind = f"{type(resolved).__name__.lower()} " if isinstance(type_, ir.Ref) else ""
    return kind + spelled(type_)


def _values(resolved: object) -> _Values | None:
    match resolved:
        case Scalar():
            return _Values(resolved)
        case ir.Enum(base=base, members=members, exhaustive=exhaustive):
            return _Values(base, tuple(member.value for member in members), exhaustive)
        case Constant(value):
            return _Values(_base_of(value), (value,), True)
    return None


def _base_of(value: object) -> Scalar:
    return {str: Scalar.STRING, bool: Scalar.BOOLEAN}.get(type(value), Scalar.INTEGER)


def _widened(type_: ir.Type | Constant) -> ir.Type:
    return _base_of(type_.value) if isinstance(type_, Constant) else type_


def _fits(written: Scalar, read: Scalar) -> bool:
    return read in _FITS_IN.get(written, ())


def _listed(values: list[object] | tuple[object, ...]) -> str:
    return ", ".join(map(span, values))


def _members(holder: ir.Model | ir.MapOf, flow: Flow) -> tuple[list[ir.Field], ir.Type | None]:
    if isinstance(holder, ir.MapOf):
        return [], holder.value
    if flow == "request":
        return [field for field in holder.fields if not field.read_only], holder.extra
    return [field for field in holder.fields if not field.write_only], holder.extra


def _fixed(side: Side, model: ir.Model | ir.MapOf, field: ir.Field, other: ir.Field) -> ir.Field:
    """A tag is as fixed by its discriminator as by a constant."""
    if field.constant is not None or other.constant is None or isinstance(model, ir.MapOf):
        return field
    is_tag = (ir.Ref(model.name), field.wire_name, other.constant) in side.tags
    return replace(field, constant=other.constant) if is_tag else field


def _is_required(field: ir.Field) -> bool:
    return field.required or field.required_one_way


def _type_of(field: ir.Field) -> ir.Type | Constant:
    return field.type if field.constant is None else Constant(field.constant)


def _place(model: Place, field: ir.Field) -> Place:
    return Place(f"{model.subject}.{field.wire_name}", field.source)
