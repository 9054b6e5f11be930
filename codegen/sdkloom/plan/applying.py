# SPDX-License-Identifier: Apache-2.0

"""Making the changes, in an order that lets the next run finish after a kill at any point."""

import os
import posixpath
from contextlib import suppress
from pathlib import Path

from sdkloom.diagnostics import Diagnostic, Location
from sdkloom.disk import SCRATCH, write_atomically
from sdkloom.plan.changes import Change, Changes
from sdkloom.plan.manifest import MANIFEST, Entry, Manifest, digest, manifest_bytes


def apply_changes(root: Path, changes: Changes, backups: Path) -> None:
    """The caller holds the lock. Text that someone edited is first copied into `backups`."""
    touched = [MANIFEST, *changes.before, *(change.path for change in changes.items)]
    for folder in set(map(posixpath.dirname, touched)):
        if os.path.lexists(scratch := root / folder / SCRATCH):
            scratch.unlink()
    for change in changes.items:
        if change.kind == "edited":
            changes.diagnostics.append(_back_up(root, change, backups))

    if changes.manifest_is_stale:
        _write(root / MANIFEST, manifest_bytes(_either(changes.before, changes.after)))
    # Removals come first: where case is ignored, an orphan may be a new file's namesake.
    for change in changes.items:
        if change.kind == "orphaned":
            (root / change.path).unlink()
    for path in changes.before.keys() - changes.after.keys():
        with suppress(OSError):
            for parent in Path(path).parents[:-1]:
                with suppress(FileNotFoundError):
                    (root / parent).rmdir()
    for change in changes.items:
        if change.kind != "orphaned":
            _write(root / change.path, change.new)
    if changes.manifest_is_stale:
        _write(root / MANIFEST, manifest_bytes(changes.after))


def _either(before: Manifest, after: Manifest) -> Manifest:
    """A manifest that is true at every moment between the two."""
    return (before | after) | {
        path: Entry(after[path].owner, before[path].digests | after[path].digests)
        for path in before.keys() & after.keys()
    }


def _write(file: Path, data: bytes) -> None:
    if not file.parent.is_dir():
        file.parent.mkdir(parents=True)
    write_atomically(file, data, SCRATCH)


def _back_up(root: Path, change: Change, backups: Path) -> Diagnostic:
    copy = backups / digest(change.old)[:16] / posixpath.basename(change.path)
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(copy, change.old)
    return Diagnostic(
        "edit-replaced",
        f"this generated file had been edited; the edited text is now in {copy}",
        "Make lasting changes in the spec, an overlay or a template.",
        Location(str(root / change.path), line=1),
        "warning",
    )
