# SPDX-License-Identifier: Apache-2.0

"""YAML with 1.2 scalars, built from libyaml's events.

Working from events lets depth and alias limits stop a file while it is being read.
Keys are always text, as OpenAPI requires.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from sdkloom.diagnostics import Location, unusable
from sdkloom.sources import MAX_BYTES
from sdkloom.spec.parsing import MAX_DEPTH, SpelledFloat, SpelledInt, duplicate_key, too_deep

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]{1,400})|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)


@dataclass(slots=True)
class _Open:
    """A collection that has not ended yet."""

    value: Any
    anchor: str | None = None
    size_before: int = 0
    height: int = 0
    key: str | None = None


def parse_yaml(text: str, file: str) -> Any:
    try:
        return _build(yaml.CSafeLoader(text), file)
    except yaml.MarkedYAMLError as error:
        at, problem = _at(file, error.problem_mark), error.problem
        if "nesting depth" in str(
            problem
        ):  # libyaml reads ahead, and can meet its own limit first.
            raise too_deep(at) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        at, problem = Location(file, line=line), error.reason
    raise unusable("syntax", f"not valid YAML: {problem}", "Mend the syntax.", at)


def _at(file: str, mark: Any) -> Location:
    return Location(file, line=mark.line + 1, column=mark.column + 1)


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    match = _NUMBER.fullmatch(text)
    if not match:
        return text
    number: SpelledInt | SpelledFloat
    if match.lastgroup:
        number = SpelledInt(text, 10 if match.lastgroup == "decimal" else 0)
    else:
        number = SpelledFloat(text)
    number.text = text
    return number


def _build(parser: Any, file: str) -> Any:
    documents: list[Any] = []
    top = _Open(documents)
    stack: list[_Open] = []
    anchors: dict[str, tuple[Any, int, int]] = {}
    size = 0  # Of the text with every alias written out.

    while event := parser.get_event():
        kind, height = type(event), 0
        wants_key = top.key is None and type(top.value) is dict
        if kind is yaml.ScalarEvent:
            is_typed = event.implicit[0] or (event.tag and not event.tag.endswith(":str"))
            value = _scalar(event.value) if is_typed and not wants_key else event.value
            size += len(event.value) + 1
            if event.anchor:
                anchors[event.anchor] = value, len(event.value) + 1, 0
        elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
            if len(stack) == MAX_DEPTH:
                raise too_deep(_at(file, event.start_mark))
            stack.append(top)
            top = _Open({} if kind is yaml.MappingStartEvent else [], event.anchor, size)
            size += 1
            continue
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            value, height = _merged(top.value), top.height + 1
            if top.anchor:
                anchors[top.anchor] = value, size - top.size_before, height
            top = stack.pop()
            wants_key = top.key is None and type(top.value) is dict
        elif kind is yaml.AliasEvent:
            at = _at(file, event.start_mark)
            if event.anchor not in anchors:
                message = f"the alias `*{event.anchor}` names no finished anchor"
                raise unusable("syntax", message, "Define the anchor above it.", at)
            value, weight, height = anchors[event.anchor]
            size += weight
            if size > MAX_BYTES:
                message = "YAML aliases expand the file past 64 MiB"
                raise unusable("too-large", message, "Use `$ref` instead of aliases.", at)
            if len(stack) + height > MAX_DEPTH:
                raise too_deep(at)
        else:
            continue

        if height > top.height:
            top.height = height
        if wants_key:
            if not isinstance(value, str):
                at = _at(file, event.start_mark)
                raise unusable("syntax", "a key is not text", "Put it in quotes.", at)
            if value in top.value:
                raise duplicate_key(value, _at(file, event.start_mark))
            top.key = value
        elif top.key is None:
            top.value.append(value)
        else:
            top.value[top.key], top.key = value, None

    documents = [document for document in documents if document is not None]
    if len(documents) > 1:
        at = Location(file, line=1)
        raise unusable("syntax", "the file holds several YAML documents", "Keep one.", at)
    return documents[0] if documents else None


def _merged(collection: Any) -> Any:
    """Apply a `<<` merge key."""
    if type(collection) is not dict or "<<" not in collection:
        return collection
    bases = collection["<<"] if isinstance(collection["<<"], list) else [collection["<<"]]
    if not all(isinstance(base, dict) for base in bases):
        return collection
    del collection["<<"]
    return {key: value for base in reversed(bases) for key, value in base.items()} | collection
