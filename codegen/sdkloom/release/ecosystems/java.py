# SPDX-License-Identifier: Apache-2.0

"""A jar from Maven. Nothing that we build enters the user's local repository."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from sdkloom.release.ecosystems import Archive, Ecosystem, Runner
from sdkloom.release.packages import Package
from sdkloom.release.rows import Failed
from sdkloom.release.tools import run
from sdkloom.versions import semver

_ALLOWED = ("/META-INF/MANIFEST.MF", "/META-INF/maven/**/pom.*", "/META-INF/services/*")
_DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0"
_QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
_MODULES = "sdkloom-modules.xml"


class _Coordinates(NamedTuple):
    group: str
    artifact: str
    version: str


class Maven(Ecosystem):
    manifest = "pom.xml"

    def versions(self, root: Path, package: Package) -> Iterator[tuple[str, str, str]]:
        earlier = self.packages[: self.packages.index(package)]
        siblings = {_coordinates(self._pom(root, other))[:2] for other in earlier}
        pom, wanted = self._pom(root, package), semver(package.version)
        yield "version", _coordinates(pom).version, wanted
        for dependency in map(_coordinates, pom.iterfind("{*}dependencies/{*}dependency")):
            if dependency[:2] in siblings and dependency.version != "${project.version}":
                yield f"dependency on {dependency.artifact}", dependency.version, wanted

    def build(self, root: Path, package: Package, out: Path) -> list[Archive]:
        """In one reactor, a package finds its siblings without their being installed."""
        modules = [other.folder for other in self.packages[: self.packages.index(package) + 1]]
        (root / _MODULES).write_text(
            self.templates.render("modules.pom.xml.jinja", modules=modules), "utf-8"
        )
        _maven("--file", _MODULES, "-Dmaven.test.skip=true", "package", cwd=root)
        group, artifact, version = _coordinates(self._pom(root, package))
        jar = root / package.folder / "target" / f"{artifact}-{version}.jar"
        classes = f"/{group.replace('.', '/')}/**/*.class", "/module-info.class"
        return [Archive(Path(shutil.copy(jar, out)), (*classes, *_ALLOWED), legal="META-INF/")]

    def entry_points(self, archive: Archive) -> Iterator[tuple[str, bool]]:
        manifest = re.sub(r"\r?\n ", "", archive.files.get("META-INF/MANIFEST.MF", b"").decode())
        classes = re.findall(r"^Main-Class: (\S+)", manifest, re.MULTILINE)
        for path, data in archive.files.items():
            if path.startswith("META-INF/services/"):
                classes += re.findall(r"^\s*([\w.$]+)", data.decode(), re.MULTILINE)
        return ((name, f"{name.replace('.', '/')}.class" in archive.files) for name in classes)

    def install(
        self, archive: Archive, others: Sequence[Archive], project: Path, language: str
    ) -> Runner:
        """The project has a local repository of its own, which copies from the user's."""
        repository = project / "repository"
        own, *_ = [_deposit(jar, repository) for jar in (archive, *others)]
        downloaded = (Path.home() / ".m2/repository").as_uri()
        pom = self.templates.render(
            "consumer.pom.xml.jinja", downloaded=downloaded, **own._asdict()
        )
        (project / self.manifest).write_text(pom, encoding="utf-8")
        options = f"-Dmaven.repo.local={repository}", "-Dmdep.outputFile=classpath"
        _maven(*options, f"{_DEPENDENCY_PLUGIN}:build-classpath", cwd=project)
        java = "java", *_QUICK_JVM, "-cp", (project / "classpath").read_text()

        def runner(program: str, *arguments: Path) -> None:
            (project / "Main.java").write_text(program, encoding="utf-8")
            run(*java, "Main.java", *arguments, cwd=project)

        runner(self.templates.render("LoadAll.java"), archive.path)
        return runner

    def _pom(self, root: Path, package: Package) -> ElementTree.Element:
        return ElementTree.parse(root / package.folder / self.manifest).getroot()


def _maven(*arguments: str, cwd: Path) -> None:
    options = " ".join([os.environ.get("MAVEN_OPTS") or " ".join(_QUICK_JVM), "-Djansi.mode=strip"])
    run("mvn", "--batch-mode", "--quiet", *arguments, cwd=cwd, env={"MAVEN_OPTS": options})


def _coordinates(element: ElementTree.Element) -> _Coordinates:
    return _Coordinates(
        *(
            (
                element.findtext(f"{{*}}{tag}") or element.findtext(f"{{*}}parent/{{*}}{tag}", "")
            ).strip()
            for tag in ("groupId", "artifactId", "version")
        )
    )


def _deposit(jar: Archive, repository: Path) -> _Coordinates:
    """As `mvn install` would, with the POM that the jar carries."""
    poms = (
        data for path, data in jar.files.items() if re.match(r"META-INF/maven/.*/pom.xml", path)
    )
    for pom in poms:
        found = _coordinates(ElementTree.fromstring(pom))
        if jar.path.stem == f"{found.artifact}-{found.version}":
            folder = repository.joinpath(*found.group.split("."), found.artifact, found.version)
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(jar.path, folder)
            (folder / f"{jar.path.stem}.pom").write_bytes(pom)
            return found
    raise Failed(f"{jar.path.name} does not carry its POM")


ECOSYSTEM = Maven
