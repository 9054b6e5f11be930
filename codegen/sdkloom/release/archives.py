# SPDX-License-Identifier: Apache-2.0

"""The rows about one SDK's packages: their manifests, archives and consumers."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from pathspec import GitIgnoreSpec

from sdkloom.config.sdks import TargetName
from sdkloom.disk import write_atomically
from sdkloom.release.ecosystems import Archive, ecosystem_class
from sdkloom.release.loopback import call_for
from sdkloom.release.packages import Package, packages_of, release_config
from sdkloom.release.rows import Failed, Row
from sdkloom.tree import list_files
from sdkloom.workspace import Workspace

SUMS = "SHA512SUMS"
_DAY = 24 * 60 * 60
_ZIP_TICK_SECONDS = 2


class Builds:
    """Each package is built in two clean copies, which differ in path and file times."""

    def __init__(self, workspace: Workspace, sdk: TargetName, scratch: Path) -> None:
        self._workspace = workspace
        self._sdk = sdk
        self._scratch = scratch / sdk
        self._packages = packages_of(workspace, sdk)
        self._ecosystem = ecosystem_class(sdk)(self._packages, workspace.templates("release"))
        self._built: dict[tuple[Package, int], list[Archive] | Failed] = {}

    def rows(self) -> Iterator[Row]:
        for package in self._packages:
            name, lane = package.name, self._sdk
            yield Row(f"version:{name}", partial(self._version, package), lane)
            yield Row(f"archive:{name}", partial(self._contents, package), lane)
            yield Row(f"reproducible:{name}", partial(self._reproducible, package), lane)
            yield Row(f"consumer:{name}", partial(self._consumer, package, self._sdk), lane)
            for language in self._ecosystem.languages if package.is_generated else ():
                yield Row(f"consumer:{language}", partial(self._consumer, package, language), lane)

    @property
    def archives(self) -> list[Path]:
        firsts = (self._built.get((package, 0)) for package in self._packages)
        return [archive.path for built in firsts if isinstance(built, list) for archive in built]

    def _version(self, package: Package) -> str:
        manifest = f"{package.folder}/{self._ecosystem.manifest}"
        try:
            places = list(self._ecosystem.versions(self._workspace.config.root, package))
        except (ValueError, SyntaxError) as error:
            raise Failed(f"cannot read {manifest}: {error}") from None
        for place, found, wanted in places:
            if found != wanted:
                remedy = "Run `sdkloom generate`." if package.is_generated else "Mend it."
                raise Failed(f"{manifest} has the {place} `{found}`, not `{wanted}`", remedy)
        return ", ".join(f"{place} {found}" for place, found, _ in places)

    def _contents(self, package: Package) -> str:
        archives = self._build(package)
        faults = [
            f"{archive.path.name} {fault}"
            for archive in archives
            for fault in self._faults(package, archive)
        ]
        if faults:
            more = f", and {len(faults) - 1} more" if faults[1:] else ""
            raise Failed(faults[0] + more, faults[1:])
        return ", ".join(f"{a.path.name} ({len(a.files)} files)" for a in archives)

    def _faults(self, package: Package, archive: Archive) -> Iterator[str]:
        included = [path.name for path in self._workspace.config.settings.sdks[self._sdk].include]
        required = release_config(self._workspace).required
        for name in required:
            if not archive.files.get(archive.legal + name, b"").strip():
                yield f"lacks {archive.legal}{name}"
        for name, is_held in self._ecosystem.entry_points(archive):
            if not is_held:
                yield f"lacks its entry point {name}"
        legal = (f"/{archive.legal}{name}" for name in (*required, *included))
        allowed = GitIgnoreSpec.from_lines([*archive.allowed, *legal, *package.allow])
        for path in allowed.match_files(archive.files, negate=True):
            yield f"holds {path}, which `release.packages.{package.name}.allow` does not list"

    def _reproducible(self, package: Package) -> str:
        firsts = self._build(package)
        # Within one tick of a zip's clock, an archive that records the time would look the same.
        age = time.time() - max(archive.path.stat().st_mtime for archive in firsts)
        time.sleep(min(max(_ZIP_TICK_SECONDS - age, 0), _ZIP_TICK_SECONDS))
        for first, second in zip(firsts, self._build(package, 1), strict=True):
            if first.path.read_bytes() != second.path.read_bytes():
                paths = sorted({path for path, _ in first.files.items() ^ second.files.items()})
                where = paths[0] if paths else "the times, modes or order of its files"
                raise Failed(f"two builds of {first.path.name} differ in {where}", paths[1:])
        return "two builds give the same bytes"

    def _consumer(self, package: Package, language: str) -> str:
        call = call_for(self._workspace, self._sdk) if package.is_generated else None
        earlier = self._packages[: self._packages.index(package)]
        others = [archive for other in earlier for archive in self._build(other)]
        for archive in self._build(package):
            runner = self._ecosystem.install(archive, others, self._new_folder(), language)
            if call:
                with call.expected() as program:
                    runner(program)
        return f"installs and calls {call.route}" if call else "installs and loads"

    def _build(self, package: Package, copy: int = 0) -> list[Archive]:
        if (package, copy) not in self._built:
            try:
                root = self._copies[copy]
                if not (root / package.folder / self._ecosystem.manifest).is_file():
                    raise Failed(
                        f"{package.folder} has no {self._ecosystem.manifest} that git sees"
                    )
                built = self._ecosystem.build(root, package, self._new_folder())
                self._built[package, copy] = built
            except Failed as failure:
                self._built[package, copy] = failure
                raise
            except (ValueError, SyntaxError) as error:
                raise Failed(f"cannot build {package.folder}: {error}") from None
        if isinstance(found := self._built[package, copy], Failed):
            raise Failed(f"no archive: {found}")
        return found

    @cached_property
    def _copies(self) -> tuple[Path, Path]:
        """The files that git would see, so that nothing ignored can reach an archive."""
        root, first, second = self._workspace.config.root, self._scratch / "a", self._scratch / "bb"
        folders = tuple(f"{package.folder}/".removeprefix("./") for package in self._packages)
        yesterday = time.time() - _DAY
        first.mkdir(parents=True, exist_ok=True)
        for path in list_files(root):
            if path.startswith(folders) and (source := root / path).is_file():
                if source.is_symlink() and not self._ecosystem.follows_links:
                    continue
                for copy in first, second:
                    (copy / path).parent.mkdir(parents=True, exist_ok=True)
                    source = Path(shutil.copy(source, copy / path))
                os.utime(source, (yesterday, yesterday))
        return first, second

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def keep(archives: Sequence[Path], out: Path) -> None:
    """Copy them to `out` with their sums, in place of those that the last run left."""
    if not out.exists():
        out.mkdir(parents=True)
        (out / ".gitignore").write_text("*\n")
    for line in (out / SUMS).read_text("utf-8").splitlines() if (out / SUMS).exists() else ():
        digest, _, name = line.partition("  ")
        if (old := out / Path(name).name).is_file() and _sha512(old) == digest:
            old.unlink()
    for archive in archives:
        write_atomically(out / archive.name, archive.read_bytes())
    lines = (f"{_sha512(path)}  {path.name}\n" for path in sorted(archives, key=lambda p: p.name))
    write_atomically(out / SUMS, "".join(lines).encode())


def _sha512(path: Path) -> str:
    return hashlib.sha512(path.read_bytes()).hexdigest()
