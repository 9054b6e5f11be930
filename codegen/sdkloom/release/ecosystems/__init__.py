# SPDX-License-Identifier: Apache-2.0

"""One module for each target: how its packages are versioned, built, laid out and installed."""

import tarfile
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import ClassVar

from sdkloom.release.packages import Package
from sdkloom.targets.rendering import Templates

Runner = Callable[[str], object]
"""Compiles and runs a program in the project that has the package installed."""
DIRECT = {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
"""For the environment of a program that calls the loopback server."""


@dataclass(frozen=True)
class Archive:
    path: Path
    allowed: tuple[str, ...]
    """Gitignore patterns."""
    legal: str = ""
    """The folder for LICENSE and the like, ending in a slash."""
    prefix: str = ""
    """The folder that wraps everything, and is left out of `files`."""

    @cached_property
    def files(self) -> Mapping[str, bytes]:
        return {name.removeprefix(self.prefix): data for name, data in self._members()}

    def _members(self) -> Iterator[tuple[str, bytes]]:
        if self.path.suffix in (".gz", ".tgz"):
            with tarfile.open(self.path) as tar:
                for member in tar:
                    if not member.isdir():
                        file = tar.extractfile(member) if member.isfile() else None
                        yield member.name, file.read() if file else b""
        else:
            with zipfile.ZipFile(self.path) as zipped:
                for entry in zipped.infolist():
                    if not entry.is_dir():
                        yield entry.filename, zipped.read(entry)


class Ecosystem(ABC):
    """`packages` share a version. Paths of packages are below a `root`: the tree, or a copy."""

    manifest: ClassVar[str]
    languages: ClassVar[tuple[str, ...]] = ()
    """Other languages that can use its packages."""
    follows_links: ClassVar[bool] = True
    """False where the tool leaves symbolic links out of an archive."""

    def __init__(self, packages: Sequence[Package], templates: Templates) -> None:
        self.packages = packages
        self.templates = templates

    @abstractmethod
    def versions(self, root: Path, package: Package) -> Iterator[tuple[str, str, str]]:
        """Each place in the manifest that shows the version: its name, what it has, what it needs."""

    @abstractmethod
    def build(self, root: Path, package: Package, out: Path) -> list[Archive]: ...

    @abstractmethod
    def entry_points(self, archive: Archive) -> Iterator[tuple[str, bool]]:
        """Each that the archive declares, and whether it holds it."""

    @abstractmethod
    def install(
        self, archive: Archive, others: Sequence[Archive], project: Path, language: str
    ) -> Runner:
        """Into an empty project, where all that the archive offers must then load."""


def ecosystem_class(target: str) -> type[Ecosystem]:
    found: type[Ecosystem] = import_module(f"{__name__}.{target}").ECOSYSTEM
    return found
