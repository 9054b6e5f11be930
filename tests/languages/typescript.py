# SPDX-License-Identifier: Apache-2.0

import json
import shutil
from pathlib import Path

from sdkloom.targets.typescript import folder_of
from sdkloom.targets.typescript.client import argument_keys
from sdkloom.targets.typescript.spelling import Types, client_name, member
from tests.toolchains import installed, require, run

PACKAGES = ("typescript@7.1.2", "@types/node@20.19.25", "oxlint@1.100.0")


def node_modules():
    npm = require("npm", "Node.js 20 or later")

    def install(folder):
        run(npm, "install", "--prefix", folder, "--no-package-lock", *PACKAGES)

    return installed("-".join(PACKAGES).replace("/", "-"), install) / "node_modules"


def tsc(package, *arguments):
    run(
        node_modules() / ".bin/tsc",
        "--typeRoots",
        node_modules() / "@types",
        *arguments,
        cwd=package,
    )


def check(package):
    tsc(package, "--noUnusedLocals", "--noUnusedParameters")
    run(node_modules() / ".bin/oxlint", "--deny-warnings", "src", cwd=package)


def check_programs(package, programs):
    tsc(package)
    folder = package / "build"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for index, program in enumerate(programs):
        (folder / f"program{index}.ts").write_text(program, encoding="utf-8")
    options = {"rootDir": ".", "outDir": ".", "declaration": False}
    config = {
        "extends": "../tsconfig.json",
        "compilerOptions": options,
        "include": ["*.ts"],
        "exclude": [],
    }
    (folder / "tsconfig.json").write_text(json.dumps(config))
    tsc(folder)


def run_program(package, program):
    check_programs(package, [program])
    return run("node", package / "build/program0.js")


def build_driver(package, target, apis):
    """Types are gone at run time, so the driver needs only a table of names."""
    tsc(package)
    table = {api.name: _names(api) for api in apis}
    (package / "driver.json").write_text(json.dumps(table))
    shutil.copy(Path(__file__).with_name("driver.mjs"), package)
    return ["node", package / "driver.mjs"]


def _names(api):
    types = Types(client_name(api), "m.")
    return {
        "folder": folder_of(api.name),
        "client": client_name(api),
        "schemas": {name: types.codec(type_) for name, type_ in api.schemas.items()},
        "declarations": {name: Types(client_name(api)).name(name) for name in api.declarations},
        "operations": {
            f"{group.name}.{operation.name}": {
                "group": group.name and member(group.name),
                "method": member(operation.name),
                "pages": operation.pages_name and member(operation.pages_name),
                "positional": [parameter.name for parameter in operation.path_parameters],
                "body": operation.body and operation.body.encoding,
                "named": {p.name: key for key, p in argument_keys(operation).items()},
                "result": operation.result.encoding,
                "codec": operation.result.type and types.codec(operation.result.type),
            }
            for group in api.groups
            for operation in group.operations
        },
    }
