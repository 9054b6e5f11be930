# SPDX-License-Identifier: Apache-2.0

"""Pinned peers, installed from their registries into build/ when a row first needs them."""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "bench"
_IN_USE = FileLock(BUILD / "lock")

PINS = {
    "openapi-generator-cli": "7.26.0",
    "datamodel-code-generator": "0.118.0",
    "openapi-python-client": "0.29.1",
    "insert-license-header": "1.3.0",
    "nox": "2026.12.24",
    "pre-commit": "4.7.0",
    "pydantic": "2.14.4",
    "httpx2": "2.18.4",
    "urllib3": "2.8.1",
    "python-dateutil": "4.0.0",
    "@hey-api/openapi-ts": "0.99.0",
    "typescript": "5.9.3",
    "@types/node": "20.19.25",
    "zod": "4.6.7",
    "valibot": "1.6.0",
    "github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen": "v2.9.0",
    "github.com/oapi-codegen/runtime": "v1.10.1",
    "github.com/ogen-go/ogen/cmd/ogen": "v1.27.0",
    "github.com/google/addlicense": "v1.2.0",
    "github.com/oasdiff/oasdiff": "v1.46.0",
    "com.fasterxml.jackson.core:jackson-databind": "2.23.0",
    "com.fasterxml.jackson.datatype:jackson-datatype-jsr310": "2.23.0",
    "jakarta.annotation:jakarta.annotation-api": "2.1.1",
}

Word = str | Path


class Unmeasured(Exception):
    """A tool is missing, a command failed, or a run did not do its work."""


def environment(extra: Mapping[str, Word]) -> dict[str, str]:
    """Ours, less what would slow a Python tool down or point git at another repository."""
    dropped = ("PYTHON", "SDKLOOM_", "GIT_DIR", "GIT_INDEX", "GIT_WORK", "VIRTUAL_ENV")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return kept | {name: str(value) for name, value in extra.items()}


def run(*command: Word, cwd: Path | None = None, env: Mapping[str, Word] | None = None) -> str:
    """What a command prints. It is not timed."""
    if not shutil.which(command[0]):
        raise Unmeasured(f"needs `{command[0]}` on PATH")
    done = subprocess.run(
        command,
        cwd=cwd,
        env=environment(env or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        said = (done.stdout + done.stderr).strip()[-2000:]
        raise Unmeasured(
            f"exited with {done.returncode}: {said}\n{shlex.join(map(str, command))[:500]}"
        )
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def _installed(pins: list[str], install: Callable[[Path], object]) -> Path:
    folder = BUILD / "tools" / hashlib.sha256(" ".join(pins).encode()).hexdigest()[:12]
    if not (folder / "pins.txt").exists():
        print("installing", *pins, file=sys.stderr)
        install(emptied(folder))
        (folder / "pins.txt").write_text("\n".join(pins))
    return folder


def _pip(folder: Path, *arguments: Word) -> None:
    uv = (sys.executable, "-m", "uv")
    run(*uv, "venv", "--allow-existing", "--python", sys.executable, folder)
    run(*uv, "pip", "install", "--compile-bytecode", "--python", folder, *arguments)


def python_bin(*packages: str) -> Path:
    """The programs of an environment that holds only these packages, compiled to bytecode."""
    pins = [f"{package}=={PINS[package]}" for package in packages]
    return _installed([*pins, sys.version], lambda folder: _pip(folder, *pins)) / "bin"


@cache
def sdkloom() -> Path:
    """This checkout, installed afresh in the same way as the Python peers."""
    _IN_USE.acquire()  # Until exit: a second run would reinstall it under the first.
    folder = BUILD / "tools" / "sdkloom"
    _pip(folder, "--reinstall-package", "sdkloom", ROOT)
    return folder / "bin" / "sdkloom"


def go_program(name: str) -> Path:
    pin = next(f"{path}@{version}" for path, version in PINS.items() if path.endswith(f"/{name}"))
    return _installed([pin], lambda folder: run("go", "install", pin, env={"GOBIN": folder})) / name


def node_modules() -> Path:
    packages = ("@hey-api/openapi-ts", "typescript", "@types/node", "zod", "valibot")
    pins = [f"{package}@{PINS[package]}" for package in packages]
    folder = _installed(pins, lambda folder: run("npm", "install", "--prefix", folder, *pins))
    return folder / "node_modules"


def jars() -> Path:
    """A class path entry for Jackson, and for what openapi-generator's models need besides."""
    pins = [f"{name}:{version}" for name, version in PINS.items() if ":" in name]
    entry = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"

    def install(folder: Path) -> None:
        (folder / "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>bench</groupId>"
            "<artifactId>jars</artifactId><version>1</version><dependencies>"
            + "".join(entry.format(*pin.split(":")) for pin in pins)
            + "</dependencies></project>"
        )
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
        run("mvn", "-B", "-q", goal, "-DoutputDirectory=lib", cwd=folder)

    return _installed(pins, install) / "lib" / "*"
