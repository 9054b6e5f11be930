# SPDX-License-Identifier: Apache-2.0

"""The committed list of the files that we own."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from sdkloom.diagnostics import Location, unusable

MANIFEST = ".sdkloom-manifest.json"
_FORMAT = 1


@dataclass(frozen=True)
class Entry:
    owner: str
    digests: frozenset[str]
    """One, but while a run is writing: then the file may hold its old bytes or its new ones."""


Manifest = dict[str, Entry]


def with_lf(data: bytes) -> bytes:
    """Git may check a file out with CRLF, which is no edit."""
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def digest(data: bytes) -> str:
    return hashlib.sha256(with_lf(data)).hexdigest()


def read_manifest(root: Path) -> Manifest:
    at = Location(str(root / MANIFEST), line=1)
    try:
        stored = json.loads((root / MANIFEST).read_bytes())
        if stored["format"] != _FORMAT:
            message = f"the manifest has format {stored['format']}, and we read format {_FORMAT}"
            raise unusable("manifest-format", message, "Upgrade sdkloom.", at)
        return {
            path: Entry(owner, frozenset(digests.split()))
            for owner, files in stored["files"].items()
            for path, digests in files.items()
        }
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        remedy = "Restore it (after a merge, either side will do) and run `sdkloom generate`."
        raise unusable("bad-manifest", "the manifest is damaged", remedy, at) from None


def manifest_bytes(manifest: Manifest) -> bytes:
    files: dict[str, dict[str, str]] = {}
    for path, entry in manifest.items():
        files.setdefault(entry.owner, {})[path] = " ".join(sorted(entry.digests))
    by_owner = {owner: dict(sorted(files[owner].items())) for owner in sorted(files)}
    return json.dumps({"format": _FORMAT, "files": by_owner}, indent=2).encode() + b"\n"
