# SPDX-License-Identifier: Apache-2.0

"""A wheel and an sdist, built and installed by uv."""

import os
import re
import shutil
import sys
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from sdkloom.release.ecosystems import DIRECT, Archive, Ecosystem, Runner
from sdkloom.release.packages import Package
from sdkloom.release.tools import run

_SOURCES = ("*.py", "*.pyi", "py.typed")
_METADATA = ("METADATA", "RECORD", "WHEEL", "entry_points.txt")
_SDIST = ("/pyproject.toml", "/PKG-INFO", "/README.md", "/.gitignore")


class Python(Ecosystem):
    manifest = "pyproject.toml"

    def versions(self, root: Path, package: Package) -> Iterator[tuple[str, str, str]]:
        table = tomllib.loads((root / package.folder / self.manifest).read_text("utf-8-sig"))
        yield "version", table.get("project", {}).get("version", ""), package.version

    def build(self, root: Path, package: Package, out: Path) -> list[Archive]:
        """uv makes the wheel from the sdist, which proves that the sdist is whole."""
        _uv("build", "--no-sources", "--out-dir", out, cwd=root / package.folder)
        [wheel], [sdist] = out.glob("*.whl"), out.glob("*.tar.gz")
        stem = sdist.name.removesuffix(".tar.gz")
        module, about = stem.partition("-")[0], f"{stem}.dist-info"
        sources = [f"/{_any_case(module)}/**/{name}" for name in _SOURCES]
        metadata = [f"/{about}/{name}" for name in _METADATA]
        return [
            Archive(wheel, (*sources, *metadata), legal=f"{about}/licenses/"),
            Archive(sdist, (*(f"/src{name}" for name in sources), *_SDIST), prefix=f"{stem}/"),
        ]

    def entry_points(self, archive: Archive) -> Iterator[tuple[str, bool]]:
        """An sdist's are checked in the wheel that was made from it."""
        for path, data in archive.files.items():
            if path.endswith(".dist-info/entry_points.txt"):
                for module in re.findall(r"=\s*([\w.]+)", data.decode()):
                    yield module, module in _modules(archive)

    def install(
        self, archive: Archive, others: Sequence[Archive], project: Path, language: str
    ) -> Runner:
        python = project / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
        wheels = [other.path for other in others if other.path.suffix == ".whl"]
        _uv("venv", "--python", sys.executable, cwd=project)
        _uv("pip", "install", "--python", python, archive.path, *wheels, cwd=project)

        def runner(program: str) -> None:
            (project / "main.py").write_text(program, encoding="utf-8")
            run(python, "-I", "main.py", cwd=project, env=DIRECT)

        if archive.path.suffix == ".whl":
            runner(f"for name in {_modules(archive)!r}:\n    __import__(name)\n")
        return runner


def _uv(*arguments: str | Path, cwd: Path) -> None:
    beside_us = shutil.which("uv", path=Path(sys.executable).parent)
    run(beside_us or "uv", "--quiet", *arguments, cwd=cwd)


def _modules(wheel: Archive) -> list[str]:
    paths = (path for path in wheel.files if path.endswith(".py") and "__main__" not in path)
    return [path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in paths]


def _any_case(name: str) -> str:
    """An archive's name is in lower case, whatever the import name is."""
    return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in name)


ECOSYSTEM = Python
