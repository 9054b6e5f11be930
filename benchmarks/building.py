# SPDX-License-Identifier: Apache-2.0

"""Building each language's driver, with our client and the peers' beside it."""

import json
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks import generators, tools
from benchmarks.setting import EXECUTION, Spec, configure, write
from benchmarks.timing import Contender
from benchmarks.tools import PINS, Word, run

DRIVERS = Path(__file__).with_name("drivers")


@dataclass(frozen=True)
class Driver:
    command: list[Word]
    peers: list[str]
    library: str
    rounds: int
    """How many round trips take some tenths of a second."""
    warm_ups: int = 1
    """As a multiple of `rounds`. A JIT compiler needs more."""
    note: str = ""


def generated(generator: Contender) -> Path:
    generator.measure()
    return generator.cwd / "out"


def ours(folder: Path, language: str, spec: Spec) -> Path:
    project = folder / "project"
    configure(project, {spec.name.lower(): spec.path, "nesting": DRIVERS / "nesting.yaml"})
    run(tools.sdkloom(), "generate", "--no-cache", "--target", language, cwd=project)
    return project / "out" / language


def python_packages(folder: Path, spec: Spec, *, lazy: bool) -> Path:
    """Puts `ours` and `openapi_client` in the folder, compiled. Gives the Python that runs them."""
    peer = generators.openapi_generator(folder, spec, languages=["python"], lazyImports=lazy)
    shutil.move(generated(peer) / "python" / spec.name / "openapi_client", folder)
    shutil.move(ours(folder, "python", spec) / "src/ours", folder)
    python = tools.python_bin("pydantic", "httpx2", "urllib3", "python-dateutil") / "python"
    # A module with a syntax error is left for whoever imports it.
    script = "import compileall, sys; compileall.compile_dir(sys.argv[1], quiet=2, workers=0)"
    run(python, "-c", script, folder)
    return python


def _python(folder: Path) -> Driver:
    python = python_packages(folder, EXECUTION, lazy=False)
    command = [python, shutil.copy(DRIVERS / "driver.py", folder)]
    return Driver(command, ["openapi-generator"], "httpx2", 1000)


def _go(folder: Path) -> Driver:
    module = folder / "driver"
    shutil.copytree(generated(generators.oapi_codegen(folder, EXECUTION)), module / "peer")
    shutil.copy(DRIVERS / "driver.go", module)
    runtime = "github.com/oapi-codegen/runtime"
    wiring = [f"-require={runtime}@{PINS[runtime]}", "-require=ours@v0.1.0"]
    run("go", "mod", "init", "driver", cwd=module)
    run("go", "mod", "edit", *wiring, f"-replace=ours={ours(folder, 'go', EXECUTION)}", cwd=module)
    run("go", "build", "-mod=mod", "-trimpath", "-buildvcs=false", cwd=module)
    return Driver([module / "driver"], ["oapi-codegen"], "net/http", 5000)


def _typescript(folder: Path) -> Driver:
    sources = folder / "src"
    shutil.copytree(ours(folder, "typescript", EXECUTION) / "src", sources / "ours")
    peers = {name: generators.hey_api(folder, EXECUTION, [name]) for name in ("zod", "valibot")}
    for name, peer in peers.items():
        shutil.copytree(generated(peer), sources / name)
    (folder / "node_modules").symlink_to(tools.node_modules())
    write(folder / "package.json", '{"type": "module"}')
    options = {"target": "es2023", "module": "nodenext", "outDir": "dist", "noCheck": True}
    write(folder / "tsconfig.json", json.dumps({"compilerOptions": options, "include": ["src"]}))
    run(folder / "node_modules/.bin/tsc", cwd=folder)
    command = ["node", shutil.copy(DRIVERS / "driver.mjs", folder)]
    note = "The peer validates when it decodes, and not when it encodes."
    return Driver(command, [peer.name for peer in peers.values()], "fetch", 10_000, note=note)


def _java(folder: Path) -> Driver:
    spec = _without_mixed_unions(folder)
    options = {"openApiNullable": False, "supportUrlQuery": False, "useJakartaEe": True}
    peer = generators.openapi_generator(folder, spec, languages=["java"], **options)
    packages = ours(folder, "java", spec), generated(peer) / "java" / spec.name
    sources = os.pathsep.join(str(package / "src/main/java") for package in packages)
    classes = f"{folder / 'classes'}{os.pathsep}{tools.jars()}"
    compiler = ("javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-d", folder / "classes")
    run(*compiler, "-cp", classes, "-sourcepath", sources, DRIVERS / "Driver.java")
    note = "The peer's Java for Execution does not compile, so both get it without mixed unions."
    command: list[Word] = ["java", "-cp", classes, "Driver"]
    return Driver(command, ["openapi-generator"], "java.net.http", 10_000, 25, note)


def _without_mixed_unions(folder: Path) -> Spec:
    """Execution, cut down to `TIRunContext` and the operation that the driver calls."""
    spec = json.loads(EXECUTION.path.read_text())
    schemas = spec["components"]["schemas"] | {"JsonValue": {}}
    for unused in ("next_kwargs", "arg_bindings"):
        del schemas["TIRunContext"]["properties"][unused]
    path = "/variables/{variable_key}"
    operation = spec["paths"][path]["get"]
    operation["responses"] = {"200": operation["responses"]["200"]}
    spec["paths"] = {path: {"get": operation}}
    needed = ["TIRunContext"]
    for name in needed:
        referred = re.findall(r'#/components/schemas/(\w+)"', json.dumps(schemas[name]))
        needed += sorted(set(referred) - set(needed))
    spec["components"]["schemas"] = {name: schemas[name] for name in needed}
    return Spec("Execution", write(folder / "subset.json", json.dumps(spec)), 1)


BUILDERS: dict[str, Callable[[Path], Driver]] = {
    "python": _python,
    "go": _go,
    "typescript": _typescript,
    "java": _java,
}
