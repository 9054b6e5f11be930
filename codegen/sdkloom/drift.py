# SPDX-License-Identifier: Apache-2.0

"""The differences between the tree and the plan, told as findings."""

import os
from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location
from sdkloom.headers.reading import HEAD_BYTES, has_marker
from sdkloom.plan.changes import Change, Changes, Kind
from sdkloom.plan.manifest import MANIFEST, read_manifest, with_lf
from sdkloom.tree import read_head, untracked_files

_REGENERATE = "Run `sdkloom generate`."
_MAX_DIFFS = 10
_DIFF_LINES = 12
_MESSAGES: dict[Kind, str] = {
    "missing": "this generated file is missing",
    "stale": "out of date: a spec or another input changed after this was generated",
    "edited": "this generated file was edited by hand",
    "orphaned": "this file is no longer generated",
    "region": "a managed region is out of date",
}


def drift(root: Path, changes: Changes) -> Iterator[Diagnostic]:
    for index, change in enumerate(changes.items):
        message, remedy = _MESSAGES[change.kind], _REGENERATE
        if change.kind == "edited" and change.path not in changes.before:
            message = "this generated file is not in the manifest, and differs from its inputs"
        elif change.kind == "edited":
            inputs_changed = changes.before[change.path] != changes.after[change.path]
            message += ", and its inputs changed too" if inputs_changed else ""
            remedy += " Make lasting changes in the spec, an overlay or a template."
        line, diff = _first_difference(change, with_diff=index < _MAX_DIFFS)
        at = Location(str(root / change.path), line=line)
        yield Diagnostic(f"drift-{change.kind}", message, remedy, at, detail=diff)
    if changes.manifest_is_stale and all(change.kind == "edited" for change in changes.items):
        message = "the list of generated files is missing or out of date"
        yield Diagnostic(
            "drift-manifest", message, _REGENERATE, Location(str(root / MANIFEST), line=1)
        )


def marked_but_unlisted(root: Path, paths: list[str]) -> list[str]:
    """Files with our marker that no manifest lists. A folder with its own is another project."""
    listed = read_manifest(root)
    return [
        path
        for path in paths
        if path not in listed
        and has_marker(read_head(f"{root}/{path}", HEAD_BYTES))
        and not any(os.path.exists(root / up / MANIFEST) for up in Path(path).parents[:-1])
    ]


def strays(root: Path, paths: set[str]) -> Iterator[Diagnostic]:
    for path in sorted(paths):
        yield Diagnostic(
            "drift-stray",
            "this file has sdkloom's marker, but is not in the manifest",
            "Delete it, or make it yours by removing the marker.",
            Location(str(root / path), line=1),
        )


def left_out_of_commit(root: Path, changes: Changes) -> Iterator[Diagnostic]:
    """A hook sees untracked files, which the commit would not hold."""
    for path in untracked_files(root):
        if path in changes.after or path == MANIFEST:
            message, at = "this generated file is not staged", Location(str(root / path), line=1)
            yield Diagnostic("drift-untracked", message, "Add it with `git add`.", at)


def _first_difference(change: Change, with_diff: bool) -> tuple[int, str]:
    """Its line, and a short diff. A whole diff of a large file could take minutes."""
    if not change.old or not change.new:
        return 1, ""
    import difflib

    old, new = (
        with_lf(data).decode(errors="replace").split("\n") for data in (change.old, change.new)
    )
    pairs = enumerate(zip(old, new, strict=False))
    first = next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)) - 1)
    window = slice(max(first - 1, 0), first + 200)
    lines = difflib.unified_diff(old[window], new[window], lineterm="", n=1)
    hunk = takewhile(lambda line: not line.startswith("@@"), islice(lines, 3, 3 + _DIFF_LINES))
    return first + 1, "\n".join(line[:160] for line in hunk) if with_diff else ""
