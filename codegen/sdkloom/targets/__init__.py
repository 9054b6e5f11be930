# SPDX-License-Identifier: Apache-2.0

"""One folder for each language. A target spells the IR and decides nothing about the wire."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from importlib import import_module
from typing import ClassVar

from sdkloom import ir
from sdkloom.targets.rendering import Templates

Files = dict[str, str]
"""Text by POSIX path within the package. The marker and licence header are added later."""


@dataclass(frozen=True)
class Package:
    """One SDK: all that a target may know beside the IR."""

    name: str
    version: str
    """In PEP 440's spelling. See `sdkloom.versions`."""
    description: str
    license: str
    apis: tuple[str, ...]
    included: tuple[str, ...]
    """Names of files at the package's root that its archive must carry."""


class Target(ABC):
    title: ClassVar[str]
    package_pattern: ClassVar[str]
    """What a package's name must match."""

    def __init__(self, package: Package, templates: Templates) -> None:
        self.package = package
        self.templates = templates

    def warm_up(self) -> None:  # noqa: B027
        """Import what is slow to import. It runs beside lowering, before the jobs are forked."""

    @staticmethod
    @abstractmethod
    def default_package(api_name: str) -> str: ...

    @abstractmethod
    def package_files(self) -> Files:
        """The build file and the runtime, which no spec can change."""

    @abstractmethod
    def api_files(self, api: ir.Api) -> Files:
        """Models, and a client if the API has operations."""

    @abstractmethod
    def setup_example(self, api: ir.Api) -> str:
        """Imports, then the statement that makes `client`, for docs."""

    @abstractmethod
    def call_example(self, api: ir.Api, group: ir.Group, operation: ir.Operation) -> str:
        """Statements that call one operation on `client`, with values from `ir.samples`."""

    @abstractmethod
    def example_program(self, api: ir.Api, calls: list[str]) -> str:
        """A whole source file that compiles: the set-up, then each call in a scope of its own."""


def target_class(name: str) -> type[Target]:
    found: type[Target] = import_module(f"sdkloom.targets.{name}").TARGET
    return found
