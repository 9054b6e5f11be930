# SPDX-License-Identifier: Apache-2.0

"""A spec as a set of files, and the `$ref`s between them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from sdkloom.diagnostics import Location, UnusableInput, suggest, unusable
from sdkloom.sources import MAX_BYTES, Sources
from sdkloom.spec.parsing import as_text, parse


def escape(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def steps_of(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


class Node:
    """A value and where it stands. A missing member is a node whose value is None."""

    __slots__ = ("file", "pointer", "value")

    def __init__(self, value: Any, file: str, pointer: str = "") -> None:
        self.value = value
        self.file = file
        self.pointer = pointer

    @property
    def location(self) -> Location:
        return Location(self.file, self.pointer)

    def __getitem__(self, key: str) -> "Node":
        step = escape(key) if "/" in key or "~" in key else key
        return Node(self.mapping.get(key), self.file, f"{self.pointer}/{step}")

    def __contains__(self, key: str) -> bool:
        return key in self.mapping

    @property
    def mapping(self) -> dict[str, Any]:
        if type(self.value) is dict:
            return self.value
        if self.value is None:
            return {}
        raise self.misshapen("a mapping")

    def members(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, self[key]) for key in self.mapping)

    def elements(self) -> list["Node"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self.misshapen("a list")
        return [Node(item, self.file, f"{self.pointer}/{i}") for i, item in enumerate(self.value)]

    def text(self, key: str) -> str:
        """A scalar member as it was typed, or "" if there is none."""
        value = self.mapping.get(key)
        return "" if value is None or isinstance(value, dict | list) else as_text(value)

    def misshapen(self, expected: str) -> UnusableInput:
        message = f"expected {expected}, found `{self.value!r:.60}`"
        return unusable("wrong-shape", message, f"Write {expected} here.", self.location)


class Spec:
    """An entry file with its overlays applied. Other files load when a `$ref` needs them."""

    def __init__(self, entry: Path, sources: Sources, overlays: Sequence[Path] = ()) -> None:
        self._sources = sources
        self._documents: dict[str, Node] = {}
        self._resolved: dict[tuple[str, str], Node] = {}
        self._size = 0
        self.root = self._load(sources.resolve(entry), None)
        for overlay in overlays:
            from sdkloom.spec.overlay import apply_overlay

            apply_overlay(self._load(sources.resolve(overlay), None), self.root.value)

    def resolve(self, reference: str, origin: Node) -> Node:
        """The node that a `$ref` written at `origin` points to."""
        key = origin.file, reference
        if key not in self._resolved:
            self._resolved[key] = self._find(reference, origin)
        return self._resolved[key]

    def follow(self, node: Node) -> Node:
        """What a reference object stands for. Members beside `$ref` win."""
        seen: set[tuple[str, str]] = set()
        siblings: dict[str, Any] = {}
        while "$ref" in node:
            if (node.file, node.pointer) in seen:
                raise circular(node)
            seen.add((node.file, node.pointer))
            siblings = node.mapping | siblings
            node = self.resolve(node.text("$ref"), node["$ref"])
        siblings.pop("$ref", None)
        return Node(node.mapping | siblings, node.file, node.pointer) if siblings else node

    def _load(self, path: Path, wanted_by: Location | None) -> Node:
        if (file := str(path)) not in self._documents:
            text = self._sources.read_text(path, wanted_by)
            self._size += len(text)
            if self._size > MAX_BYTES:
                message = "the spec's files add up to over 64 MiB"
                raise unusable("too-large", message, "Split the API.", wanted_by)
            self._documents[file] = Node(parse(text, file), file)
        return self._documents[file]

    def _find(self, reference: str, origin: Node) -> Node:
        address, _, fragment = reference.partition("#")
        try:
            node = self._document(address, origin)
        except ValueError:  # Neither a URL nor a path.
            raise _dangling(reference, "Write it as a relative path.", origin) from None
        fragment = unquote(fragment)
        if fragment and not fragment.startswith("/"):
            found = _search(node, fragment, ("$anchor", "$dynamicAnchor"))
            if found is None:
                raise _dangling(reference, "Declare that `$anchor`.", origin)
            return found
        for step in steps_of(fragment):
            if isinstance(node.value, dict) and step in node:
                node = node[step]
            elif isinstance(node.value, list) and step.isdecimal() and int(step) < len(node.value):
                node = node.elements()[int(step)]
            else:
                known = node.value if isinstance(node.value, dict) else ()
                raise _dangling(reference, suggest(step, known, "Define it or mend it."), origin)
        return node

    def _document(self, address: str, origin: Node) -> Node:
        here = self._documents[origin.file]
        if not address:
            return here
        if urlsplit(address).scheme or address.startswith("//"):
            if embedded := _search(here, address, ("$id",)):
                return embedded
            message = f"`{address}` is remote, and sdkloom never uses the network"
            remedy = "Save the file in the repository and refer to it by a relative path."
            raise unusable("remote-ref", message, remedy, origin.location)
        path = self._sources.resolve(Path(origin.file).parent / unquote(address))
        if not path.is_relative_to(self._sources.root):
            message = f"`{address}` lies outside {self._sources.root}"
            raise unusable("outside-ref", message, "Move the file inside.", origin.location)
        return self._load(path, origin.location)


def circular(node: Node) -> UnusableInput:
    message = "this `$ref` leads back to itself without describing anything"
    return unusable("circular-ref", message, "Give one link of the circle a body.", node.location)


def _dangling(reference: str, remedy: str, origin: Node) -> UnusableInput:
    return unusable("dangling-ref", f"`{reference}` points to nothing", remedy, origin.location)


def _search(document: Node, identifier: str, keywords: tuple[str, ...]) -> Node | None:
    pending = [document]
    while pending:
        node = pending.pop()
        if isinstance(node.value, dict):
            if any(node.value.get(keyword) == identifier for keyword in keywords):
                return node
            pending += [child for _, child in node.members()]
        elif isinstance(node.value, list):
            pending += node.elements()
    return None
