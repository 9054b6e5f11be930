# SPDX-License-Identifier: Apache-2.0

"""TOML tables into dataclasses, whose fields and annotations are the only schema."""

import re
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, suggest

T = TypeVar("T")
Keys = tuple[str, ...]
_WORDS = {
    str: "text",
    Path: "a path",
    bool: "true or false",
    int: "a whole number",
    dict: "a table",
    tuple: "a list",
}


class ConfigFile:
    """Keys are kebab-case, and paths are relative to the file's folder."""

    def __init__(self, path: Path, text: str, prefix: Keys) -> None:
        self.path = path
        self._text = text
        self._prefix = prefix
        self._faults: list[Diagnostic] = []

    def read(self, shape: type[T], table: Any) -> T:
        value: T = self._convert(shape, table, ())
        if self._faults:
            raise UnusableInput(*self._faults)
        return value

    def locate(self, *keys: str) -> Location:
        """The line of a key, or of the nearest table above it. tomllib keeps no positions."""
        wanted = (*self._prefix, *keys)
        table: Keys = ()
        best, best_depth = 1, 0
        for number, line in enumerate(self._text.split("\n"), 1):
            if match := re.match(r"\s*\[+([^\]=]+)\]+\s*(#.*)?$", line):
                here = table = _split(match[1])
            elif match := re.match(r"""\s*([\w."' -]+?)\s*=""", line):
                here = table + _split(match[1])
            else:
                continue
            depth = min(len(here), len(wanted))
            if here[:depth] == wanted[:depth] and depth > best_depth:
                best, best_depth = number, depth
        return Location(str(self.path), line=best, column=1)

    def _fault(self, code: str, keys: Keys, message: str, remedy: str) -> None:
        self._faults.append(
            Diagnostic(
                code, f"`{'.'.join(keys) or 'sdkloom'}` {message}", remedy, self.locate(*keys)
            )
        )

    def _convert(self, shape: Any, value: Any, keys: Keys) -> Any:
        origin, arguments = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):  # Always `X | None`, and TOML has no null.
            return self._convert(arguments[0], value, keys)
        if origin is Literal:
            if value not in arguments:
                self._fault(
                    "config-value", keys, f"cannot be `{value}`", _choices(str(value), arguments)
                )
            return value
        expected = dict if is_dataclass(shape) else origin or shape
        written_as: Any = {Path: str, tuple: list}.get(expected, expected)
        if type(value) is not written_as:
            self._fault("config-value", keys, f"must be {_WORDS[expected]}", f"Replace `{value}`.")
            return None
        if is_dataclass(shape):
            return self._table(shape, value, keys)
        if origin is dict:
            if known := get_args(arguments[0]):
                self._check_keys(value, known, keys)
            return {
                key: self._convert(arguments[1], item, (*keys, key)) for key, item in value.items()
            }
        if origin is tuple:
            return tuple(self._convert(arguments[0], item, keys) for item in value)
        return self.path.parent / value if shape is Path else value

    def _table(self, shape: Any, table: dict[str, Any], keys: Keys) -> Any:
        declared = {field.name.replace("_", "-"): field for field in fields(shape) if field.init}
        faults_before = len(self._faults)
        self._check_keys(table, tuple(declared), keys)
        values = {}
        for key, field in declared.items():
            if key in table:
                values[field.name] = self._convert(field.type, table[key], (*keys, key))
            elif field.default is MISSING and field.default_factory is MISSING:
                self._fault("config-missing", keys, f"needs the key `{key}`", "Add it.")
        return shape(**values) if len(self._faults) == faults_before else None

    def _check_keys(self, table: dict[str, Any], known: Keys, keys: Keys) -> None:
        for key in table:
            if key not in known:
                self._fault("config-key", (*keys, key), "is not a known key", _choices(key, known))


def _choices(word: str, known: Keys) -> str:
    return suggest(word, known, f"Use one of {', '.join(known)}.")


def _split(dotted: str) -> Keys:
    return tuple(key.strip(" \"'") for key in dotted.split("."))
