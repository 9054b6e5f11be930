# SPDX-License-Identifier: Apache-2.0

"""What only the server acts on: limits and defaults. So only requests can break on them."""

import json
from fractions import Fraction

from sdkloom import ir
from sdkloom.diff.changes import Place, Step, span

Value = float | str | None


def compare_notes(
    step: Step, at: Place, old: ir.Field | ir.Parameter, new: ir.Field | ir.Parameter
) -> None:
    if old.limits != new.limits:
        before, after = dict(old.limits), dict(new.limits)
        for key in sorted(before | after):
            if (was := before.get(key)) != (now := after.get(key)):
                message = f"{span(key)} changed from {_shown(was)} to {_shown(now)}"
                if _is_tighter(key, now, before):
                    step.changed("limit-tightened", at, message, "request")
                else:
                    step.changed("limit-loosened", at, message)
    if old.default != new.default and _parsed(old.default) != _parsed(new.default):
        message = f"default changed from {_shown(old.default)} to {_shown(new.default)}"
        if _parsed(old.default) is None or _parsed(new.default) is None or old.required:
            step.respelled("default-changed", at, message, source=False)
        else:  # A caller that leaves it out now gets something else.
            step.changed("default-changed", at, message, "request")
    if new.deprecated and not old.deprecated:
        step.respelled("deprecated", at, "deprecated", source=False)


def _is_tighter(key: str, now: Value, before: dict[str, float | str]) -> bool:
    keyword, was = key.rpartition(".")[2], before.get(key)
    if now is None:
        return False
    if isinstance(now, str) or isinstance(was, str) or keyword == "uniqueItems":
        return True  # Nothing here can prove that one pattern holds another.
    if keyword == "multipleOf":
        return was is None or not now or Fraction(str(was)) % Fraction(str(now)) != 0
    sign = 1 if "min" in keyword.lower() else -1
    bounds = [
        (sign * value, "exclusive" in other)
        for other, value in before.items()
        if _bound(other) == _bound(key) and not isinstance(value, str)
    ]
    if keyword in ("minLength", "minItems", "minProperties"):
        bounds.append((0, False))
    return not bounds or (sign * now, "exclusive" in key) > max(bounds)


def _bound(key: str) -> str:
    return key.lower().replace("exclusive", "")


def _parsed(default: str | None) -> object:
    return json.loads(default or "null")


def _shown(value: Value) -> str:
    if value is None:
        return "none"
    return span(int(value) if isinstance(value, float) and value.is_integer() else value)
