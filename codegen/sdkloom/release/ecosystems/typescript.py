# SPDX-License-Identifier: Apache-2.0

"""A tarball from `npm pack`, used from TypeScript and from plain JavaScript."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sdkloom.release.ecosystems import DIRECT, Archive, Ecosystem, Runner
from sdkloom.release.packages import Package
from sdkloom.release.tools import run
from sdkloom.versions import semver

_ALLOWED = ("/package.json", "/README.md", "/dist/**/*.js", "/dist/**/*.d.ts")
_INSTALL = ("npm", "install", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
_COMPILER = ("typescript", "@types/node")
_STRICT = "--strict --exactOptionalPropertyTypes --module nodenext --target es2023 --types node"


class Npm(Ecosystem):
    manifest = "package.json"
    languages = ("javascript",)
    follows_links = False

    def versions(self, root: Path, package: Package) -> Iterator[tuple[str, str, str]]:
        manifest = json.loads((root / package.folder / self.manifest).read_bytes())
        yield "version", manifest.get("version", ""), semver(package.version)

    def build(self, root: Path, package: Package, out: Path) -> list[Archive]:
        run(*_INSTALL, "--include=dev", cwd=root / package.folder)
        run("npm", "pack", "--pack-destination", out, cwd=root / package.folder)
        return [Archive(path, _ALLOWED, prefix="package/") for path in out.glob("*.tgz")]

    def entry_points(self, archive: Archive) -> Iterator[tuple[str, bool]]:
        manifest = _manifest(archive)
        for path in _paths([manifest.get(key) for key in ("main", "module", "types", "bin")]):
            yield path, path in archive.files
        for _, paths in _exports(archive):
            yield from ((path, path in archive.files) for path in paths)

    def install(
        self, archive: Archive, others: Sequence[Archive], project: Path, language: str
    ) -> Runner:
        manifest, is_typed = _manifest(archive), language != "javascript"
        pins = manifest.get("devDependencies", {})
        tools = [f"{name}@{pins.get(name, 'latest')}" for name in _COMPILER if is_typed]
        (project / self.manifest).write_text('{"private": true, "type": "module"}')
        run(*_INSTALL, archive.path, *(other.path for other in others), *tools, cwd=project)

        def runner(program: str) -> None:
            (project / ("main.ts" if is_typed else "main.js")).write_text(program, "utf-8")
            if is_typed:
                run(project / "node_modules/.bin/tsc", *_STRICT.split(), "main.ts", cwd=project)
            run("node", "main.js", cwd=project, env=DIRECT)

        names = (
            manifest["name"] + key[1:]
            for key, paths in _exports(archive)
            if any(path.endswith("js") for path in paths)
        )
        runner("".join(f"import {json.dumps(name)};\n" for name in names))
        return runner


def _manifest(archive: Archive) -> Any:
    return json.loads(archive.files["package.json"])


def _exports(archive: Archive) -> Iterator[tuple[str, list[str]]]:
    """Each subpath with its files. A `*` is filled in with all that any of those files fit."""
    exports = _manifest(archive).get("exports", {})
    if not isinstance(exports, dict) or not all(key.startswith(".") for key in exports):
        exports = {".": exports}
    for key, target in exports.items():
        paths = list(_paths(target))
        patterns = [re.escape(path).replace(r"\*", "(.+)") for path in paths if "*" in path]
        fits = (re.fullmatch(pattern, file) for pattern in patterns for file in archive.files)
        for star in sorted({fit[1] for fit in fits if fit}) or ["*"]:
            yield key.replace("*", star), [path.replace("*", star) for path in paths]


def _paths(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield posixpath.normpath(value)
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _paths(member)


ECOSYSTEM = Npm
