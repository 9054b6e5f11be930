# SPDX-License-Identifier: Apache-2.0

"""Diagnostics printed for people or for machines."""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location


def report(diagnostics: Iterable[Diagnostic], output_format: str) -> None:
    """Print text to standard error, or one JSON array to standard output."""
    located = with_lines(list(dict.fromkeys(diagnostics)))
    if output_format == "json":
        print(json.dumps([_as_json(diagnostic) for diagnostic in located], indent=2))
        return
    for diagnostic in located:
        print(_as_text(diagnostic), file=sys.stderr)


def with_lines(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    pointers: defaultdict[str, set[str]] = defaultdict(set)
    for diagnostic in diagnostics:
        at = diagnostic.location
        if at and at.line is None and at.pointer is not None:
            pointers[at.file].add(at.pointer)
    if not pointers:
        return diagnostics

    from sdkloom.spec.positions import find_positions

    positions = {file: find_positions(Path(file), wanted) for file, wanted in pointers.items()}

    def locate(at: Location | None) -> Location | None:
        if at is None or at.line is not None or at.pointer is None:
            return at
        return Location(at.file, at.pointer, *positions[at.file][at.pointer])

    return [replace(item, location=locate(item.location)) for item in diagnostics]


def _shown(file: str) -> str:
    return os.path.relpath(file) if Path(file).is_relative_to(Path.cwd()) else file


def _as_text(diagnostic: Diagnostic) -> str:
    at = diagnostic.location
    place = "sdkloom"
    if at:
        place = _shown(at.file) + (f":{at.line}:{at.column or 1}" if at.line else "")
    lines = [f"{place}: {diagnostic.severity}[{diagnostic.code}]: {diagnostic.message}"]
    if at and at.pointer:
        lines.append(f"  at {at.pointer}")
    lines += [f"  {line}" for line in [*diagnostic.detail.splitlines(), diagnostic.remedy] if line]
    return "\n".join(lines)


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    at = diagnostic.location
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "remedy": diagnostic.remedy,
        "detail": diagnostic.detail,
        "file": at and _shown(at.file),
        "line": at and at.line,
        "column": at and at.column,
        "pointer": at and at.pointer,
    }
