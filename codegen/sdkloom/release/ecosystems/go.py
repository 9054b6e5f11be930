# SPDX-License-Identifier: Apache-2.0

"""A module zip, made by the package that the go command itself uses for that."""

import json
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sdkloom.release.ecosystems import DIRECT, Archive, Ecosystem, Runner
from sdkloom.release.packages import Package
from sdkloom.release.tools import run
from sdkloom.versions import go_module, semver

_ALLOWED = ("*.go", "/go.mod", "/go.sum", "README.md")
_ALONE = {"GOWORK": "off"}


class GoModules(Ecosystem):
    manifest = "go.mod"
    follows_links = False

    def versions(self, root: Path, package: Package) -> Iterator[tuple[str, str, str]]:
        """Users never see a `replace`, so a sibling has to be required at this very version."""
        module = _module(root / package.folder)
        path = module["Module"]["Path"]
        yield "module path", path, go_module(_without_major(path), package.version)
        earlier = self.packages[: self.packages.index(package)]
        siblings = {_without_major(_module(root / p.folder)["Module"]["Path"]) for p in earlier}
        for required in module.get("Require") or ():
            if (base := _without_major(required["Path"])) in siblings:
                wanted = f"{go_module(base, package.version)} v{semver(package.version)}"
                yield "require", f"{required['Path']} {required['Version']}", wanted

    def build(self, root: Path, package: Package, out: Path) -> list[Archive]:
        folder, version = root / package.folder, f"v{semver(package.version)}"
        path = _module(folder)["Module"]["Path"]
        zipped, tool = out / f"{path.replace('/', '-')}-{version}.zip", out / "modzip"
        tool.mkdir()
        for name, text in self.templates.verbatim("modzip").items():
            (tool / name).write_text(text, encoding="utf-8")
        run("go", "run", ".", path, version, folder, zipped, cwd=tool, env=_ALONE)
        return [Archive(zipped, _ALLOWED, prefix=f"{path}@{version}/")]

    def entry_points(self, archive: Archive) -> Iterator[tuple[str, bool]]:
        yield self.manifest, self.manifest in archive.files

    def install(
        self, archive: Archive, others: Sequence[Archive], project: Path, language: str
    ) -> Runner:
        """The module cache is the project's own: Go trusts a cached version for ever."""
        cache = project.with_name(f"{project.name}-modules")
        theirs = json.loads(run("go", "env", "-json", cwd=project, env=_ALONE))
        ours = [_cache(zipped, cache) for zipped in (archive, *others)]
        env = _ALONE | {
            "GOMODCACHE": str(cache),
            "GOFLAGS": f"{theirs['GOFLAGS']} -mod=mod -modcacherw",
            "GOPROXY": f"{Path(theirs['GOMODCACHE'], 'cache/download').as_uri()},{theirs['GOPROXY']}",
            "GONOSUMDB": ",".join(filter(None, [*ours, theirs["GONOSUMDB"]])),
        }
        run("go", "mod", "init", "consumer", cwd=project, env=env)
        run("go", "mod", "edit", f"-require={archive.prefix[:-1]}", cwd=project, env=env)
        run("go", "mod", "download", "all", cwd=project, env=env)
        env |= DIRECT | {"GOPROXY": "off", "GONOPROXY": "none"}

        def runner(program: str) -> None:
            (project / "main.go").write_text(program, encoding="utf-8")
            run("go", "run", ".", cwd=project, env=env)

        run("go", "build", f"{ours[0]}/...", cwd=project, env=env)
        return runner


def _module(folder: Path) -> Any:
    return json.loads(run("go", "mod", "edit", "-json", "go.mod", cwd=folder, env=_ALONE))


def _without_major(path: str) -> str:
    return re.sub(r"/v\d+$", "", path)


def _cache(archive: Archive, cache: Path) -> str:
    """Put the module where a download would have, and return its path."""
    path, _, version = archive.prefix[:-1].rpartition("@")
    escaped = re.sub("[A-Z]", lambda capital: f"!{capital[0].lower()}", path)
    folder = cache / "cache/download" / escaped / "@v"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(archive.path, folder / f"{version}.zip")
    (folder / f"{version}.mod").write_bytes(archive.files["go.mod"])
    (folder / f"{version}.info").write_text(json.dumps({"Version": version}))
    return path


ECOSYSTEM = GoModules
