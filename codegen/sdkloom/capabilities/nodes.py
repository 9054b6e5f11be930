# SPDX-License-Identifier: Apache-2.0

"""Typed reading of a hand-written data file that gathers every fault before it gives up."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, suggest
from sdkloom.spec.documents import escape
from sdkloom.spec.parsing import Spelled, as_text, parse

_ABSENT = object()


@dataclass(frozen=True)
class Node:
    """A value and its place. A faulty or absent one reads as empty, so that reading can go on."""

    value: Any
    name: str
    at: Location
    faults: list[Diagnostic]

    @property
    def present(self) -> bool:
        return self.value is not _ABSENT and self.value is not None

    def __getitem__(self, key: str) -> "Node":
        members = self.value if isinstance(self.value, dict) else {}
        return self._child(key, members.get(key, _ABSENT), f"`{key}`")

    def fault(self, code: str, message: str, remedy: str) -> None:
        self.faults.append(Diagnostic(code, message, remedy, self.at))

    def names(self) -> list[str]:
        return list(self.value) if self._is(dict, "a mapping", "Write `key: value` lines.") else []

    def expect_keys(self, required: Collection[str], optional: Collection[str] = ()) -> None:
        known = [*required, *optional]
        for key in self.names():
            if key not in known:
                remedy = suggest(key, known, f"Use only {', '.join(known)}.")
                self[key].fault("capability-key", f"{self.name} cannot hold `{key}`", remedy)
        self.require(*required)

    def require(self, *keys: str) -> None:
        listed = self.names()
        for key in keys:
            if isinstance(self.value, dict) and key not in listed:
                self.fault("capability-key", f"{self.name} lacks `{key}`", "Add it.")

    def items(self) -> list["Node"]:
        values = self.value if self._is(list, "a list", "Write it like `[one, two]`.") else []
        name = f"an item of {self.name}"
        return [self._child(str(index), value, name) for index, value in enumerate(values)]

    def choices(self, known: Collection[str], what: str) -> list[str]:
        """A list of known words, each once."""
        words = {item.text(): item for item in self.items()}
        for word, item in words.items():
            if word not in known:
                remedy = suggest(word, known, f"Use one of {', '.join(known)}.")
                item.fault("capability-unknown", f"`{word}` is not {what}", remedy)
        return [word for word in words if word in known]

    def text(self) -> str:
        """An unquoted number means what was typed."""
        is_text = self._is((str, Spelled), "text", "Write it in quotes.")
        return as_text(self.value) if is_text else ""

    def optional_text(self) -> str:
        return self.text() if self.present else ""

    def flag(self, default: bool = False) -> bool:
        is_flag = self._is(bool, "true or false", "Write `true` or `false`, without quotes.")
        return bool(self.value) if is_flag else default

    def _is(self, kind: type | tuple[type, ...], words: str, remedy: str) -> bool:
        if self.value is not _ABSENT and not isinstance(self.value, kind):
            self.fault("capability-type", f"{self.name} must be {words}", remedy)
        return isinstance(self.value, kind)

    def _child(self, step: str, value: Any, name: str) -> "Node":
        at = Location(self.at.file, f"{self.at.pointer}/{escape(step)}")
        return Node(value, name, at, self.faults)


@contextmanager
def reading(text: str, file: str) -> Iterator[Node]:
    """The file's root. Leaving the block raises the faults that were found in it."""
    root = Node(parse(text, file), "the file", Location(file, ""), [])
    yield root
    if root.faults:
        raise UnusableInput(*dict.fromkeys(root.faults))
