# SPDX-License-Identifier: Apache-2.0

"""A spec as one plain document, so that a validator has no file or URL to fetch."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast
from urllib.parse import quote

from sdkloom.diagnostics import Diagnostic, Location, UnusableInput
from sdkloom.spec.documents import Node, Spec, escape
from sdkloom.spec.parsing import Spelled

_UNFOLLOWED = "unfollowed:"

# Below these keys the author chooses the names, so a name is never a keyword.
_NAME_MAPS = set(
    "$defs callbacks content definitions dependentSchemas encoding examples headers links"
    " parameters pathItems patternProperties properties requestBodies responses schemas"
    " securitySchemes variables webhooks".split()
)
# Below these keys stands data, in which `$ref` is a word like any other.
_DATA = {"const", "default", "enum", "example", "value"}
_DIALECTS = r"https?://(json-schema\.org/draft[-/][\d-]+/schema#?|spec\.openapis\.org/oas/3\.1/dialect/base)"


class Bundle:
    """What a `$ref` finds in another file takes the place of the first `$ref` to it."""

    def __init__(self, spec: Spec) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._spec = spec
        self._origins: dict[int, Node] = {}
        self._places: dict[tuple[str, str], str] = {}
        self._references: deque[tuple[dict[str, Any], Node, str]] = deque()
        self.document: dict[str, Any] = self._copy(spec.root, "")
        while self._references:
            self._link(*self._references.popleft())

    def locate(self, start: object, steps: Iterable[str | int] = ()) -> Location:
        """Where the value at `steps` below a part of the document was written."""
        value: Any = start
        origin = self._origins.get(id(value), self._spec.root)
        file, pointer = origin.file, origin.pointer
        for step in steps:
            try:
                value = value[step]
            except (LookupError, TypeError):
                break
            pointer += f"/{escape(str(step))}"
            if found := self._origins.get(id(value)):
                file, pointer = found.file, found.pointer
        return Location(file, pointer)

    def _copy(self, node: Node, place: str, are_names: bool = False) -> Any:
        if isinstance(node.value, dict):
            return self._fill({}, node, place, are_names)
        if not isinstance(node.value, list):
            return _plain(node.value)
        copy = [self._copy(item, f"{place}/{index}") for index, item in enumerate(node.elements())]
        self._origins[id(copy)] = node
        return copy

    def _fill(self, copy: dict[str, Any], node: Node, place: str, are_names: bool = False) -> Any:
        self._origins[id(copy)] = node
        self._places.setdefault((node.file, node.pointer), place)
        for key, member in node.members():
            below, value = f"{place}/{escape(key)}", member.value
            if are_names:
                copy[key] = self._copy(member, below)
            elif key == "$ref" and isinstance(value, str):
                self._references.append((copy, node, place))
            elif (
                key in _DATA or key.startswith("x-") or (key == "examples" and type(value) is list)
            ):
                copy[key] = _plain(value)
            elif key in ("$schema", "jsonSchemaDialect") and not re.fullmatch(
                _DIALECTS, str(value)
            ):
                message = f"the dialect `{value}` is unknown, so the default one is checked"
                remedy = "Name a standard dialect, or none."
                self.diagnostics.append(
                    Diagnostic("unknown-dialect", message, remedy, member.location, "warning")
                )
            elif key != "$id" or not isinstance(value, str):  # It would move our `$ref`s' base.
                copy[key] = self._copy(member, below, key in _NAME_MAPS)
        return copy

    def _link(self, copy: dict[str, Any], node: Node, place: str) -> None:
        try:
            target = self._spec.resolve(node.text("$ref"), node["$ref"])
            if isinstance(target.value, dict):
                self._spec.follow(target)  # Refuses a circle.
        except UnusableInput as error:
            # A remote `$ref` is valid OpenAPI. It is an error only if a client needs it.
            self.diagnostics += [
                replace(fault, severity="warning") if fault.code == "remote-ref" else fault
                for fault in error.diagnostics
            ]
            copy["$ref"] = _UNFOLLOWED
            return
        if (known := self._places.get((target.file, target.pointer))) is not None:
            copy["$ref"] = f"#{quote(known)}"
        elif isinstance(target.value, dict):
            siblings = dict(copy)
            self._fill(copy, target, place).update(siblings)
        else:
            copy["$ref"] = node.text("$ref")


def _plain(value: Any) -> Any:
    """Without the subclasses that remember a YAML number's spelling."""
    if isinstance(value, dict):
        return {key: _plain(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Spelled):
        return float(value) if isinstance(value, float) else int(cast(int, value))
    return value
