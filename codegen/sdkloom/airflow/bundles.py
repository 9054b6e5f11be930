# SPDX-License-Identifier: Apache-2.0

"""The artifacts that Airflow's coordinators run: executable bundles and jars."""

import hashlib
import json
import re
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sdkloom.diagnostics import Diagnostic, Location, unusable

MAGIC = b"AFBNDL01"
SCHEMA_VERSIONS = ("2026-06-16", "2026-10-30", "2026-12-01")
"""The supervisor schemas that the pinned Airflow knows. The first cannot parse Dags."""

_TRAILER = struct.Struct("<III32s12x8s")
_TRAILER_VERSION = 1
_ASK = "--airflow-metadata"
_VERSION_ATTRIBUTE = "Airflow-Supervisor-Schema-Version"
_MAX_MANIFEST_BYTES = 16 * 1024 * 1024


def ask_metadata(program: Path) -> str:
    """What the program prints about itself."""
    at, remedy = Location(str(program)), "If it is built for another platform, pass --metadata."
    try:
        command = (program.absolute(), _ASK)
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise unusable("bundle-metadata", f"cannot run it: {error}", remedy, at) from None
    if done.returncode:
        message = f"`{_ASK}` failed: {done.stderr.decode(errors='replace').strip()[-1000:]}"
        raise unusable("bundle-metadata", message, "Mend the program.", at)
    return done.stdout.decode(errors="replace")


def checked_metadata(metadata: Any, more_dags: Sequence[str], at: Location) -> dict[str, Any]:
    match metadata:
        case {"sdk": {"supervisor_schema_version": str(version)}, "dags": dict(dags)}:
            dags = {**{dag: {} for dag in more_dags}, **dags}
        case _:
            message = "the metadata needs `sdk.supervisor_schema_version` and a `dags` object"
            raise unusable("bundle-metadata", message, "Add what is missing.", at)
    if version not in SCHEMA_VERSIONS:
        raise unusable("bundle-schema", *_unknown_version(version), at)
    if not dags:
        message = "the bundle names no Dag, so Airflow would never choose it"
        raise unusable("bundle-metadata", message, "Pass --dag for each Dag that it serves.", at)
    return {**metadata, "dags": dags}


def pack(program: bytes, metadata: Mapping[str, Any], source: tuple[str, str] | None) -> bytes:
    """`source` is the name and text of the file that Airflow's Code tab shows."""
    text = source[1].encode() if source else b""
    if source:
        digest = hashlib.sha256(text).hexdigest()
        metadata = {
            **metadata,
            "sources": [{"path": source[0], "offset": 0, "length": len(text), "sha256": digest}],
            "entrypoint_path": source[0],
            "dag_source_paths": dict.fromkeys(metadata["dags"], source[0]),
        }
    # Airflow reads this as YAML, which would not join an escaped surrogate pair.
    described = json.dumps(metadata, sort_keys=True, ensure_ascii=False).encode()
    checksum = hashlib.sha256(program).digest()
    trailer = _TRAILER.pack(len(text), len(described), _TRAILER_VERSION, checksum, MAGIC)
    return program + text + described + trailer


def check_jars(path: Path) -> Iterator[Diagnostic]:
    """Whether a JavaCoordinator can run a jar, or a folder of jars as one classpath."""
    mains: list[tuple[Path, str]] = []
    versions: dict[Path, str] = {}
    entries: set[str] = set()
    for jar in sorted(path.rglob("*.jar")) if path.is_dir() else [path]:
        attributes, names = read_jar(jar)
        entries.update(names)
        if main := attributes.get("main-class"):
            mains.append((jar, main))
        if version := attributes.get(_VERSION_ATTRIBUTE.lower()):
            versions[jar] = version
        if jar.suffix != ".jar" or ":" in str(jar.relative_to(path.parent)):
            message = "Airflow takes only files named `*.jar`, with no `:` in the path"
            yield Diagnostic("jar-name", message, "Rename it.", Location(str(jar)))

    at = Location(str(path))
    if not mains:
        remedy = "Add `Main-Class` to the manifest of the jar with your handlers."
        yield Diagnostic("jar-main", "no jar has a `Main-Class`", remedy, at)
    elif len(mains) > 1:
        message = f"{len(mains)} jars have a `Main-Class`, and Airflow would run {mains[0][0].name}"
        remedy = "Keep one, or set the coordinator's `main_class`."
        yield Diagnostic("jar-main", message, remedy, at, "warning")
    for jar, main in mains:
        if main.replace(".", "/") + ".class" not in entries:
            message = f"`Main-Class` names `{main}`, which no jar holds"
            yield Diagnostic("jar-main", message, "Correct the name.", Location(str(jar)))
    if not versions:
        remedy = f"Add `{_VERSION_ATTRIBUTE}: {SCHEMA_VERSIONS[-1]}` to a manifest."
        yield Diagnostic("bundle-schema", "no jar names its supervisor schema", remedy, at)
    elif len(set(versions.values())) > 1:
        message = f"the jars name different schemas: {', '.join(sorted(set(versions.values())))}"
        yield Diagnostic("bundle-schema", message, "Keep one version of the SDK.", at)
    for jar, version in versions.items():
        if version not in SCHEMA_VERSIONS:
            yield Diagnostic("bundle-schema", *_unknown_version(version), Location(str(jar)))


def read_jar(jar: Path) -> tuple[dict[str, str], list[str]]:
    """The manifest's main attributes, with their names in lower case, and the entries' names."""
    try:
        with zipfile.ZipFile(jar) as archive:
            names = archive.namelist()
            if "META-INF/MANIFEST.MF" not in names:
                return {}, names
            with archive.open("META-INF/MANIFEST.MF") as entry:
                manifest = re.sub(rb"\r\n?", b"\n", entry.read(_MAX_MANIFEST_BYTES))
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError) as error:
        at = Location(str(jar))
        raise unusable("unreadable", f"not a jar: {error}", "Build it again.", at) from None
    # A line wraps after 72 bytes, even within a character, and goes on after one space.
    main = manifest.split(b"\n\n")[0].replace(b"\n ", b"").decode(errors="replace")
    pairs = (line.partition(": ") for line in main.split("\n"))
    return {name.lower(): value for name, _, value in pairs}, names


def _unknown_version(version: str) -> tuple[str, str]:
    message = f"Airflow does not know the supervisor schema `{version}`"
    return message, f"Build with an SDK for one of {', '.join(SCHEMA_VERSIONS)}."
