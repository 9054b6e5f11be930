# SPDX-License-Identifier: Apache-2.0

"""Regions that tell other tools which files are generated.

They name each file and no folder, because a person's file may stand beside ours.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from sdkloom.config.guard import ExclusionsConfig
from sdkloom.plan import Region

BEGIN = "# BEGIN sdkloom: generated files"
END = "# END sdkloom"
PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
_WILDCARDS = {ord(special): f"\\{special}" for special in "\\*?["}


def exclusion_regions(root: Path, wanted: ExclusionsConfig, paths: list[str]) -> Iterator[Region]:
    if wanted.gitattributes:
        lines = [f"{_quoted(_gitignore(path))} linguist-generated" for path in paths]
        yield Region(".gitattributes", BEGIN, END, "\n".join(lines), "")
    if wanted.prettierignore:
        yield Region(".prettierignore", BEGIN, END, "\n".join(map(_gitignore, paths)), "")
    if wanted.rat_excludes:
        yield Region(".rat-excludes", BEGIN, END, "\n".join(paths), "")
    if wanted.pre_commit:
        lead = _pre_commit_lead(root / PRE_COMMIT_CONFIG)
        yield Region(PRE_COMMIT_CONFIG, f"  {BEGIN}", f"  {END}", _verbose_regex(paths), lead)


def _gitignore(path: str) -> str:
    return "/" + path.translate(_WILDCARDS)


def _quoted(pattern: str) -> str:
    """In .gitattributes a space ends the pattern, unless that is a C string."""
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", pattern) + '"' if " " in pattern else pattern


def _pre_commit_lead(file: Path) -> str | None:
    """None where there is an `exclude` already: its author must say where the region goes."""
    key = "exclude: |\n  (?x)\n"
    if not file.is_file():
        return f"repos: []\n\n{key}"
    return None if re.search(rb"(?m)^(\xef\xbb\xbf)?\W?exclude\W? *:", file.read_bytes()) else key


def _verbose_regex(paths: list[str]) -> str:
    """A branch for each folder, and a line for each file."""
    folders: dict[str, list[str]] = {}
    for path in paths:
        folder, slash, name = re.escape(path).replace("\\ ", r"\x20").rpartition("/")
        folders.setdefault(folder + slash, []).append(name)
    return "\n|".join(
        f"^{folder}(\n  " + "\n  |".join(names) + ")$" for folder, names in folders.items()
    )
