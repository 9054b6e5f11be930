# SPDX-License-Identifier: Apache-2.0

"""A repository's files as they were at a git revision. The work tree is left alone."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from errno import ENOENT
from pathlib import Path

from sdkloom.config import repository_of
from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, unusable
from sdkloom.sources import MAX_BYTES, Sources


def git(folder: Path, *arguments: str) -> str | None:
    """What git prints, or None if it fails."""
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    except FileNotFoundError:
        raise unusable("no-git", "`git` is not on PATH", "Install git.", None) from None
    return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")


def commit_of(folder: Path, revision: str) -> str | None:
    return git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")


class GitSources(Sources):
    """Paths are those of the work tree. One git process serves them all."""

    def __init__(self, root: Path, commit: str, batch: "subprocess.Popen[bytes]") -> None:
        super().__init__(root)
        self._commit = commit
        self._batch = batch

    def resolve(self, path: Path) -> Path:
        """git follows the links of the revision when a file is read."""
        return Path(os.path.abspath(path))

    def read_bytes(self, path: Path) -> bytes:
        if (data := self._blob(path)) is None:
            raise FileNotFoundError(ENOENT, "no such file at that revision", str(path))
        return data

    def _blob(self, path: Path) -> bytes | None:
        name = Path(os.path.relpath(path, self.root)).as_posix()
        if name.startswith("../") or "\n" in name:
            return None
        assert self._batch.stdin and self._batch.stdout
        self._batch.stdin.write(os.fsencode(f"{self._commit}:{name}\n"))
        self._batch.stdin.flush()
        *_, kind, size = [b"", b"", *self._batch.stdout.readline().split()]
        if not size.isdigit():
            return None
        data = self._batch.stdout.read(int(size) + 1)[:-1]
        return data[: MAX_BYTES + 1] if kind == b"blob" else None


@contextmanager
def sources_at(folder: Path, revision: str) -> Iterator[GitSources]:
    """Faults raised inside are placed in `REVISION:path`, not in today's file."""
    root = repository_of(folder.resolve())
    if (commit := commit_of(root, revision)) is None:
        message = f"`{revision}` is neither a file nor a revision of {root}"
        raise unusable("bad-revision", message, "Check the name, or fetch it.", None)
    command = ["git", "-C", str(root), "cat-file", "--batch", "--follow-symlinks"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
        try:
            yield GitSources(root, commit, batch)
        except UnusableInput as error:
            faults = (_placed(fault, root, revision) for fault in error.diagnostics)
            raise UnusableInput(*faults) from None


def _placed(fault: Diagnostic, root: Path, revision: str) -> Diagnostic:
    if not (at := fault.location):
        return replace(fault, message=f"{fault.message} at `{revision}`")
    file = f"{revision}:{Path(os.path.relpath(at.file, root)).as_posix()}"
    # Without a line, the reporter would look the pointer up in the work tree.
    return replace(fault, location=Location(file, at.pointer, at.line or 1, at.column))
