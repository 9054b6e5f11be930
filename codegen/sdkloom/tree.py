# SPDX-License-Identifier: Apache-2.0

"""The files of a work tree, less those that git ignores."""

import errno
import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sdkloom.diagnostics import Diagnostic, Location, UnusableInput

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_OPEN_FLAGS = sum(getattr(os, f"O_{name}", 0) for name in ("NOFOLLOW", "NONBLOCK", "BINARY"))
_NO_REGULAR_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ELOOP, errno.ENXIO)


def list_files(root: Path) -> list[str]:
    """POSIX paths below `root`, tracked or not."""
    listed = _git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return list(dict.fromkeys(listed)) or sorted(_walk(root, "", []))


def named_files(root: Path, named: Sequence[Path]) -> list[str]:
    """Those of `list_files` that are named, or lie in a named folder."""
    absent = [path for path in named if not os.path.lexists(path)]
    if absent:
        fault = "unreadable", "there is no such file", "Check the path."
        raise UnusableInput(*(Diagnostic(*fault, Location(str(path))) for path in absent))
    real = {folder: folder.resolve() for folder in {path.parent for path in named}}
    wanted = {
        Path(os.path.relpath(real[path.parent] / path.name, root)).as_posix() for path in named
    }
    if not wanted:
        return []
    folders = tuple(
        "" if path == "." else f"{path}/" for path in wanted if os.path.isdir(root / path)
    )
    return [path for path in list_files(root) if path in wanted or path.startswith(folders)]


def untracked_files(root: Path) -> list[str]:
    return _git(root, "ls-files", "-z", "--others", "--exclude-standard")


def read_head(path: str, size: int) -> bytes:
    """A file's first bytes. A link, a submodule or a deleted file has none."""
    try:
        descriptor = os.open(path, _OPEN_FLAGS)
        try:
            return os.read(descriptor, size)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno in _NO_REGULAR_FILE:
            return b""
        raise


def _git(root: Path, *arguments: str) -> list[str]:
    """Git's NUL-separated answer, or nothing outside a repository."""
    try:
        answer = subprocess.run(["git", *arguments], cwd=root, capture_output=True).stdout
    except FileNotFoundError:
        return []
    return os.fsdecode(answer).split("\0")[:-1]


def _walk(root: Path, folder: str, rules: list[tuple[str, "GitIgnoreSpec"]]) -> Iterator[str]:
    """Without git, as in an unpacked archive. `rules` are the .gitignore files, nearest first."""
    from pathspec import GitIgnoreSpec

    if (own := root / folder / ".gitignore").is_file():
        lines = own.read_text("utf-8-sig", errors="replace").splitlines()
        rules = [(folder, GitIgnoreSpec.from_lines(lines)), *rules]
    for entry in list(os.scandir(root / folder)):
        path = folder + entry.name + ("/" if entry.is_dir(follow_symlinks=False) else "")
        verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in rules)
        if entry.name == ".git" or next(
            (ignored for ignored in verdicts if ignored is not None), False
        ):
            continue
        yield from _walk(root, path, rules) if path.endswith("/") else [path]
