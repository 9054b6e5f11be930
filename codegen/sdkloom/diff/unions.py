# SPDX-License-Identifier: Apache-2.0

"""Unions compared variant by variant. A type that is no union counts as a union of one."""

from typing import NamedTuple

from sdkloom import ir
from sdkloom.diff.changes import BOTH, Doubt, Flow, Impact, Place, Step, became, span
from sdkloom.diff.matching import Matches, Side, match, spelled

_TEXT = (ir.Scalar.STRING, ir.Scalar.DATE, ir.Scalar.DATE_TIME, ir.Scalar.UUID)


class _Variant(NamedTuple):
    side: Side
    name: str
    type: ir.Type
    kind: ir.JsonKind
    tag: str | None = None
    tags: frozenset[str] = frozenset()

    def excludes(self, other: "_Variant") -> bool:
        """Can no value be both?"""
        is_tagged = self.tag == other.tag and bool(self.tags and other.tags)
        return self.kind != other.kind or (is_tagged and self.tags.isdisjoint(other.tags))

    @property
    def has_hidden_tags(self) -> bool:
        """Only the discriminator lists them, so comparing fields would miss a change."""
        model = self.side.resolve(self.type)
        return bool(self.tags) and not any(
            field.wire_name == self.tag
            and (field.constant is not None or isinstance(ir.non_null(field.type), ir.Ref))
            for field in (model.fields if isinstance(model, ir.Model) else ())
        )


def compare_variants(
    step: Step, at: Place, old: tuple[Side, ir.Type], new: tuple[Side, ir.Type]
) -> list[tuple[Place, ir.Type, ir.Type]]:
    """Returns the variants that both sides have, for the caller to compare."""
    olds, news = _variants(*old), _variants(*new)
    variants = _match(olds, news)
    matched = []
    for before, after in variants.both:
        here = at.within(f" as {after.name}")
        matched.append((here, before.type, after.type))
        if before.tags and after.tags and (before.has_hidden_tags or after.has_hidden_tags):
            _compare_tags(step, here, before, after)
    for lost in variants.removed:
        step.changed(
            "variant-removed", at, f"can no longer be {span(lost.name)}", "request", source=True
        )
        _doubt(step, "source", [(lost.type, v.type) for v in news if not lost.excludes(v)])
    old_tags = {(variant.tag, tag) for variant in olds for tag in variant.tags}
    for gained in variants.added:
        is_unknown_variant = (
            gained.tags
            and any(tag == gained.tag for tag, _ in old_tags)
            and old_tags.isdisjoint((gained.tag, tag) for tag in gained.tags)
        )
        breaks: tuple[Flow, ...] = () if is_unknown_variant else ("response",)
        step.changed("variant-added", at, f"can now be {span(gained.name)}", *breaks)
        _doubt(step, "compatible", [(v.type, gained.type) for v in olds if not gained.excludes(v)])
    return matched


def _doubt(step: Step, otherwise: Impact, substitutes: list[tuple[ir.Type, ir.Type]]) -> None:
    """Hold back the last change, if it is a wire break."""
    if step.changes[-1].impact == "wire":
        step.doubts.append(Doubt(step.changes.pop(), otherwise, substitutes))


def _compare_tags(step: Step, at: Place, old: _Variant, new: _Variant) -> None:
    if old.tag != new.tag:
        step.changed("tag-changed", at, f"discriminator {became(old.tag, new.tag)}", *BOTH)
    elif old.tags != new.tags:
        message = f"tag {became(', '.join(sorted(old.tags)), ', '.join(sorted(new.tags)))}"
        breaks = () if old.tags < new.tags else ("request",) if new.tags < old.tags else BOTH
        step.changed("tag-changed", at, message, *breaks)


def _variants(side: Side, type_: ir.Type) -> list[_Variant]:
    union = side.resolve(type_)
    if not isinstance(union, ir.Union):
        return [_Variant(side, spelled(type_), type_, _kind(union))]
    return [
        _Variant(side, spelled(v.type), v.type, v.kind, union.tag, frozenset(v.tags))
        for v in union.variants
    ]


def _kind(resolved: object) -> ir.JsonKind:
    match resolved:
        case ir.Enum(base=base):
            return _kind(base)
        case ir.ListOf() | ir.Tuple():
            return "array"
        case ir.Scalar.BOOLEAN:
            return "boolean"
        case ir.Scalar():
            return "string" if resolved in _TEXT else "number"
    return "object"


def _match(olds: list[_Variant], news: list[_Variant]) -> Matches[_Variant]:
    """Shape comes before name, since an inline variant may be named for its position."""
    found = match(
        olds,
        news,
        lambda v: (v.name, v.tags, v.side.shape(v.type)),
        lambda v: (v.tags, v.side.shape(v.type)) if v.tags else None,
        lambda v: (v.name, v.tags) if v.tags else None,
        lambda v: v.side.shape(v.type),
        lambda v: v.tags or None,
        lambda v: (v.name, v.kind),
    )
    # A schema that is listed twice, inline and by a discriminator, adds no values.
    for old in list(found.removed):
        if twin := _twin(old, news):
            found.both.append((old, twin))
            found.removed.remove(old)
    for new in list(found.added):
        if twin := _twin(new, olds):
            found.both.append((twin, new))
            found.added.remove(new)
    for old in list(found.removed):
        candidates = [new for new in found.added if not old.excludes(new)]
        best = max(candidates, key=lambda new: _likeness(old, new), default=None)
        if best and _likeness(old, best) >= 0.5:
            found.both.append((old, best))
            found.removed.remove(old)
            found.added.remove(best)
    return found


def _twin(variant: _Variant, others: list[_Variant]) -> _Variant | None:
    shape = variant.side.shape(variant.type)
    alike = (other for other in others if other.side.shape(other.type) == shape)
    return next((other for other in alike if not variant.excludes(other)), None)


def _likeness(old: _Variant, new: _Variant) -> float:
    was, now = old.side.field_names(old.type), new.side.field_names(new.type)
    return len(was & now) / len(was | now) if was or now else 1
