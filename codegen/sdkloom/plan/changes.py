# SPDX-License-Identifier: Apache-2.0

"""How the tree differs from a plan. `check` reports the differences and `generate` removes them."""

import os
import stat
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from sdkloom.config import Config
from sdkloom.diagnostics import Diagnostic, Location, UnusableInput
from sdkloom.headers.reading import has_marker
from sdkloom.plan import Plan, Region
from sdkloom.plan.exclusions import exclusion_regions
from sdkloom.plan.manifest import MANIFEST, Entry, Manifest, digest, read_manifest
from sdkloom.plan.paths import escapes
from sdkloom.plan.regions import with_region

Kind = Literal["missing", "stale", "edited", "orphaned", "region"]
HeaderFor = Callable[[str], bytes]


@dataclass(frozen=True)
class Change:
    kind: Kind
    path: str
    old: bytes = b""
    new: bytes = b""


@dataclass
class Changes:
    before: Manifest
    after: Manifest
    items: list[Change] = field(default_factory=list)
    kept: int = 0
    manifest_is_stale: bool = False
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """An error here means that the plan cannot be applied."""

    def summary(self) -> str:
        removed = sum(change.kind == "orphaned" for change in self.items)
        return f"{len(self.items) - removed} written, {self.kept} kept, {removed} removed"


def compare(config: Config, plan: Plan, header_for: HeaderFor) -> Changes:
    """`header_for` gives the first lines of a region's file that does not exist yet."""
    root, before = config.root, read_manifest(config.root)
    if faults := list(escapes(root, before.keys() - plan.files.keys())):
        raise UnusableInput(*faults)
    after = {path: entry for path, entry in before.items() if not plan.speaks_for(entry.owner)}
    for path, data in plan.files.items():
        after[path] = Entry(plan.owners[path], frozenset({digest(data)}))
    changes = Changes(before, after)
    for path in sorted(before.keys() - after.keys()):
        _compare_orphan(changes, root, path)
    for path in sorted(plan.files):
        _compare_file(changes, root, path, plan.files[path])

    regions = list(plan.regions)
    if config.settings.exclusions:
        regions += exclusion_regions(root, config.settings.exclusions, sorted([MANIFEST, *after]))
    for path in sorted({region.path for region in regions}):
        try:
            _compare_regions(changes, root, [r for r in regions if r.path == path], header_for)
        except UnusableInput as error:
            changes.diagnostics += error.diagnostics
    changes.manifest_is_stale = after != before
    return changes


def _read(file: str | Path) -> bytes | None:
    try:
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _is_irregular(file: str | Path) -> bool:
    """Whether a link, a folder or the like stands there."""
    try:
        return not stat.S_ISREG(os.lstat(file).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False


def _compare_orphan(changes: Changes, root: Path, path: str) -> None:
    file = root / path
    if _is_irregular(file) or (old := _read(file)) is None:
        return
    if digest(old) in changes.before[path].digests:
        changes.items.append(Change("orphaned", path, old))
        return
    message = "no longer generated, but left in place because it was edited"
    remedy = "Delete it, or make it yours by removing the generated marker."
    at = Location(str(file), line=1)
    changes.diagnostics.append(Diagnostic("orphan-edited", message, remedy, at, "warning"))


def _compare_file(changes: Changes, root: Path, path: str, new: bytes) -> None:
    file, listed = f"{root}/{path}", changes.before.get(path)
    if _is_irregular(file):
        changes.diagnostics.append(_not_ours(file))
    elif (old := _read(file)) is None:
        changes.items.append(Change("missing", path, new=new))
    elif old == new or digest(old) in changes.after[path].digests:
        changes.kept += 1
    elif listed and digest(old) in listed.digests:
        changes.items.append(Change("stale", path, old, new))
    elif listed or has_marker(old):
        changes.items.append(Change("edited", path, old, new))
    else:
        changes.diagnostics.append(_not_ours(file))


def _not_ours(file: str) -> Diagnostic:
    message = "a generated file belongs here, but sdkloom did not write what is here"
    remedy = "Move it away or delete it, then run `sdkloom generate`."
    return Diagnostic("not-ours", message, remedy, Location(file, line=1))


def _compare_regions(
    changes: Changes, root: Path, regions: list[Region], header_for: HeaderFor
) -> None:
    """All the regions of one file. A link to it stays a link."""
    file = (root / regions[0].path).resolve()
    path = Path(os.path.relpath(file, root.resolve())).as_posix()
    if faults := list(escapes(root, [path])):
        raise UnusableInput(*faults)
    old = _read(file)
    new = header_for(path) if old is None else old
    for region in regions:
        new = with_region(new, region, file)
    if new == old:
        changes.kept += 1
    else:
        changes.items.append(Change("region", path, old or b"", new))
