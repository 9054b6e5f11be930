# SPDX-License-Identifier: Apache-2.0

"""Which paths a plan may touch."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location


def escapes(root: Path, paths: Iterable[str]) -> Iterator[Diagnostic]:
    """A fault for each folder that is not below `root`, by its spelling or through a link."""
    inside = os.path.join(os.path.realpath(root), "")
    for folder, path in {path.rpartition("/")[0]: path for path in paths}.items():
        steps = path.casefold().replace("\\", "/").split("/")
        real = os.path.join(os.path.realpath(inside + folder), "")
        if {"", "..", ".git"} & {*steps} or not real.startswith(inside):
            yield Diagnostic(
                "path-escape",
                f"`{path}` is not a place for generated files below {root}",
                "Keep outputs in the config's folder, outside .git, with no link that leads out.",
                Location(os.path.normpath(root / folder)),
            )


def collisions(root: Path, paths: Collection[str]) -> Iterator[Diagnostic]:
    """A fault for each path that is planned twice, on a file system that ignores case."""
    folders: set[str] = set()
    for path in paths:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    first: dict[str, str] = {}
    for path in [*sorted(folders), *paths]:
        if other := first.get(path.casefold()):
            clash = "is planned twice" if other == path else f"collides with `{other}`"
            remedy = "Give each output a path of its own, differing in more than letter case."
            at = Location(str(root / path))
            yield Diagnostic("path-collision", f"`{path}` {clash}", remedy, at)
        first.setdefault(path.casefold(), path)
