# SPDX-License-Identifier: Apache-2.0

"""OpenAPI Overlay documents: `update`, `copy` and `remove` actions on JSONPath targets."""

from copy import deepcopy
from typing import Any

import jsonpath_rfc9535 as jsonpath

from sdkloom.diagnostics import Diagnostic, UnusableInput, suggest, unusable
from sdkloom.spec.documents import Node

_ACTION_KEYS = ("target", "description", "update", "copy", "remove")


def apply_overlay(overlay: Node, document: Any) -> None:
    """Change `document` in place. An action that matches nothing is an error."""
    if not overlay.text("overlay").startswith("1.") or not overlay["actions"].elements():
        remedy = "Start it with `overlay: 1.0.0` and list its `actions`."
        raise unusable("bad-overlay", "this is not an Overlay document", remedy, overlay.location)
    faults: list[Diagnostic] = []
    for action in overlay["actions"].elements():
        try:
            _apply(action, document)
        except UnusableInput as error:
            faults += error.diagnostics
    if faults:
        raise UnusableInput(*faults)


def _apply(action: Node, document: Any) -> None:
    for key, member in action.members():
        if key not in _ACTION_KEYS and not key.startswith("x-"):
            remedy = suggest(key, _ACTION_KEYS, "Remove it.")
            raise unusable("bad-overlay", f"an action has no key `{key}`", remedy, member.location)
    matches = _select(action, "target", document)
    if action["remove"].value is True:
        # From the back, so that a removal moves no index that is still to come.
        for location in sorted(matches, reverse=True):
            if location:
                del _parent(document, location)[location[-1]]
        return
    if "copy" in action:
        update = next(iter(_select(action, "copy", document).values()))
    elif "update" in action:
        update = action["update"].value
    else:
        remedy = "Give it `update`, `copy` or `remove: true`."
        raise unusable("bad-overlay", "the action does nothing", remedy, action.location)
    for location, value in matches.items():
        if isinstance(value, dict) and not isinstance(update, dict):
            raise action["update"].misshapen("a mapping")
        merged = _merge(value, update if not isinstance(value, list) else _as_list(update))
        if location:
            _parent(document, location)[location[-1]] = merged
        else:
            document.update(merged)


def _select(action: Node, key: str, document: Any) -> dict[tuple[str | int, ...], Any]:
    query = action.text(key)
    try:
        matches = {match.location: match.value for match in jsonpath.find(query, document)}
    except jsonpath.JSONPathError as error:
        message = f"`{query}` is not a JSONPath: {error}"
        raise unusable("bad-overlay", message, "See RFC 9535.", action[key].location) from None
    if not matches:
        remedy = "Mend the path, or remove the action if the spec no longer needs it."
        raise unusable(
            "overlay-no-match", f"`{query}` matches nothing", remedy, action[key].location
        )
    return matches


def _parent(document: Any, location: tuple[str | int, ...]) -> Any:
    """The collection that holds `location`, copied on the way since YAML aliases share values."""
    for step in location[:-1]:
        document[step] = document[step].copy()
        document = document[step]
    return document


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _merge(value: Any, update: Any) -> Any:
    if isinstance(value, dict) and isinstance(update, dict):
        return value | {key: _merge(value.get(key), member) for key, member in update.items()}
    if isinstance(value, list) and isinstance(update, list):
        return value + deepcopy(update)
    return deepcopy(update)
