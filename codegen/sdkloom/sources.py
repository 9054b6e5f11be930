# SPDX-License-Identifier: Apache-2.0

"""The one door through which a run reads its inputs, so that a cache can know them all."""

import glob
import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sdkloom.diagnostics import Location, unusable

MAX_BYTES = 64 * 1024 * 1024

Question = tuple[Literal["read", "resolve"], str] | tuple[Literal["glob"], str, str]
Reads = dict[Question, object]
"""What some work asked of the file system, and the answers that it got."""


class Sources:
    """Reads files below `root`, and records what it was asked."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._planned: dict[str, bytes] = {}
        self._answers: Reads = {}
        self._reads: Reads = {}

    def read_bytes(self, path: Path) -> bytes:
        question: Question = ("read", str(path))
        self._reads[question] = None
        data = self._bytes(str(path))
        self._reads[question] = hashlib.sha256(data).digest()
        return data

    def read_text(self, path: Path, wanted_by: Location | None = None) -> str:
        """The file as UTF-8 text with no BOM and LF line endings."""
        here = Location(str(path), line=1)
        try:
            data = self.read_bytes(path)
        except OSError as error:
            message = f"cannot read {path}: {error.strerror}"
            raise unusable("unreadable", message, "Check the path.", wanted_by or here) from None
        if len(data) > MAX_BYTES:
            raise unusable("too-large", "the file is over 64 MiB", "Make it smaller.", here)
        try:
            return data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            at = Location(str(path), line=data.count(b"\n", 0, error.start) + 1)
            raise unusable("not-utf8", "the file is not UTF-8", "Save it as UTF-8.", at) from None

    def glob(self, folder: Path, pattern: str) -> list[Path]:
        """The sorted paths that match `pattern` below `folder`. `**` crosses folders."""
        names = self._reads["glob", str(folder), pattern] = _glob(str(folder), pattern)
        return [folder / name for name in names]

    def resolve(self, path: Path) -> Path:
        """The path without links."""
        real = self._reads["resolve", str(path)] = os.path.realpath(path)
        return Path(real)

    @contextmanager
    def recording(self) -> Iterator[Reads]:
        outer, self._reads = self._reads, {}
        try:
            yield self._reads
        finally:
            outer |= self._reads
            self._reads = outer

    def replay(self, reads: Reads) -> None:
        """Count `reads` towards the current recording, as when a kept result is used again."""
        self._reads |= reads

    def expect(self, planned: dict[str, bytes]) -> None:
        """From now on, these files are read as they will be once the plan is applied."""
        self._planned = planned
        self._answers = {}

    def unchanged(self, reads: Reads) -> bool:
        """Whether every question would get the same answer now."""
        return all(self._answer(question) == answer for question, answer in reads.items())

    def _answer(self, question: Question) -> object:
        if question not in self._answers:
            self._answers[question] = self._ask(question)
        return self._answers[question]

    def _ask(self, question: Question) -> object:
        if question[0] == "glob":
            return _glob(question[1], question[2])
        if question[0] == "resolve":
            return os.path.realpath(question[1])
        try:
            return hashlib.sha256(self._bytes(question[1])).digest()
        except OSError:
            return None

    def _bytes(self, path: str) -> bytes:
        if (planned := self._planned.get(os.path.normpath(path))) is not None:
            return planned
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)


def _glob(folder: str, pattern: str) -> list[str]:
    return sorted(glob.glob(pattern, root_dir=folder, recursive=True))
