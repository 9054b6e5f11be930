# SPDX-License-Identifier: Apache-2.0

import json
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from sdkloom import ir
from sdkloom.targets.python.spelling import Types, client_name, local, member, subpackage
from tests.toolchains import installed, run

IMPORT_ALL = """
import importlib, pkgutil, sys
package = importlib.import_module(sys.argv[1])
for found in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
    importlib.import_module(found.name)
"""


def python(package, *arguments):
    environment = {"PYTHONPATH": str(package / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    return run(sys.executable, "-W", "error", *arguments, cwd=package, env=environment)


def mypy(package, *paths):
    """Each package gets its own copy of a cache, so that the libraries are analysed only once."""
    if not (cache := package / ".mypy_cache").exists():
        name = "-".join(
            f"{library}{version(library)}" for library in ("mypy", "pydantic", "httpx2")
        )
        shutil.copytree(installed(name, _analyse) / "cache", cache)
    run(sys.executable, "-m", "mypy", "--strict", *paths, cwd=package, env={"MYPYPATH": "src"})


def _analyse(folder):
    imports = "import anyio, httpx2, pydantic"
    run(sys.executable, "-m", "mypy", "--strict", "--cache-dir=cache", "-c", imports, cwd=folder)


def check(package):
    run(sys.executable, "-m", "ruff", "format", "--no-cache", "--diff", "src", cwd=package)
    run(sys.executable, "-m", "ruff", "check", "--no-cache", "src", cwd=package)
    mypy(package, "src")
    (source,) = (package / "src").iterdir()
    python(package, "-c", IMPORT_ALL, source.name)


def check_programs(package, programs):
    folder = package / "build"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for index, program in enumerate(programs):
        (folder / f"program{index}.py").write_text(program, encoding="utf-8")
    mypy(package, *sorted(folder.iterdir()))


def run_program(package, program):
    check_programs(package, [program])
    return python(package, "build/program0.py")


def build_driver(package, target, apis):
    """The driver finds everything by name, so it needs only a table."""
    table = {"package": target.package.name, "apis": {api.name: _names(api) for api in apis}}
    (package / "driver.json").write_text(json.dumps(table))
    return [sys.executable, "-BP", Path(__file__).with_name("python_driver.py"), package]


def _names(api):
    spell = Types("m.").annotation

    def typed(type_):
        """Its annotation, and for a union, each variant's name and annotation."""
        declared = api.declarations.get(getattr(ir.non_null(type_), "name", None))
        variants = declared.variants if isinstance(declared, ir.Union) else ()
        return {"type": spell(type_), "variants": [(v.name, spell(v.type)) for v in variants]}

    def operation_names(group, operation):
        paging, body = operation.pagination, operation.body
        return {
            "group": group.name and member(group.name, of_client=True),
            "method": member(operation.name, of_client=not group.name),
            "pages": paging and member(operation.pages_name, of_client=not group.name),
            "arguments": {p.name: (local(p.name), spell(p.type)) for p in operation.parameters},
            "body": body and spell(body.type),
            "encoding": operation.result.encoding,
            "result": typed(operation.result.type or ir.Scalar.STRING),
            "item": paging and spell(paging.item_type),
            "errors": [
                (reply.status, spell(reply.type), getattr(ir.non_null(reply.type), "name", None))
                for reply in operation.errors
                if reply.type
            ],
        }

    return {
        "module": subpackage(api.name),
        "client": client_name(api),
        "schemas": {name: typed(type_) for name, type_ in api.schemas.items()},
        "operations": {
            f"{group.name}.{operation.name}": operation_names(group, operation)
            for group in api.groups
            for operation in group.operations
        },
    }
