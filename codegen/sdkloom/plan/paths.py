# SPDX-License-Identifier: Apache-2.0

"""Which paths a plan may touch."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location


def escapes(root: Path, paths: Iterable[str]) -> Iterator[Diagnostic]:
    """A fault for each folder that is not below `root`, by its spelling or through a link."""
    real_root = root.resolve()
    for folder, path in {posixpath.dirname(path): path for path in paths}.items():
        steps = path.casefold().replace("\\", "/").split("/")
        if {"", "..", ".git"} & {*steps} or not (root / folder).resolve().is_relative_to(real_root):
            yield Diagnostic(
                "path-escape",
                f"`{path}` is not a place for generated files below {root}",
                "Keep outputs in the config's folder, outside .git, with no link that leads out.",
                Location(os.path.normpath(root / folder)),
            )


def collisions(root: Path, paths: Iterable[str]) -> Iterator[Diagnostic]:
    """A fault for each file that is planned twice, on a file system that ignores case."""
    files: dict[str, str] = {}
    folders: dict[str, str] = {}
    for path in paths:
        other = files.get(path.casefold()) or folders.get(path.casefold())
        files[path.casefold()] = folder = path
        while not other and (folder := posixpath.dirname(folder)):
            first = folders.setdefault(folder.casefold(), folder)
            other = first if first != folder else files.get(folder.casefold())
        if other:
            clash = "is planned twice" if other == path else f"collides with `{other}`"
            remedy = "Give each output a path of its own, differing in more than letter case."
            yield Diagnostic(
                "path-collision", f"`{path}` {clash}", remedy, Location(str(root / path))
            )
