# SPDX-License-Identifier: Apache-2.0

"""Collects faults, so that lowering goes on past the first."""

from collections.abc import Iterator
from contextlib import contextmanager

from sdkloom.diagnostics import Diagnostic, UnusableInput
from sdkloom.spec.documents import Node


class Findings:
    def __init__(self) -> None:
        self.diagnostics: dict[Diagnostic, None] = {}

    def warn(self, code: str, message: str, remedy: str, node: Node) -> None:
        self.diagnostics[Diagnostic(code, message, remedy, node.location, "warning")] = None

    def keep(self, error: UnusableInput) -> None:
        self.diagnostics |= dict.fromkeys(error.diagnostics)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except UnusableInput as error:
            self.keep(error)
