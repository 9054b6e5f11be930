# SPDX-License-Identifier: Apache-2.0

import json
import shutil
from pathlib import Path

from sdkloom import ir
from sdkloom.targets.go.layout import quoted
from sdkloom.targets.go.spelling import (
    Types,
    field_name,
    method_name,
    package_name,
    type_name,
    variant_name,
)
from tests.toolchains import installed, require, run

STATICCHECK = "v0.8.2"


def go(*arguments, cwd=None, env=None):
    program = require("go", "Go 1.24 or later")
    return run(program, *arguments, cwd=cwd, env={"GOWORK": "off", **(env or {})})


def check(package):
    go("vet", "./...", cwd=package)
    gofmt = Path(go("env", "GOROOT").strip(), "bin", "gofmt")
    unformatted = run(gofmt, "-s", "-l", ".", cwd=package).splitlines()
    assert not [path for path in unformatted if not path.startswith("_")], unformatted


def staticcheck(package):
    """Apart from `check`, since it has to be compiled first."""

    def install(folder):
        tool = f"honnef.co/go/tools/cmd/staticcheck@{STATICCHECK}"
        go("install", tool, env={"GOBIN": str(folder)})

    run(installed(f"staticcheck-{STATICCHECK}", install) / "staticcheck", "./...", cwd=package)


def _write_programs(package, programs):
    """`./...` leaves out a folder that starts with an underscore."""
    folder = package / "_programs"
    shutil.rmtree(folder, ignore_errors=True)
    for index, program in enumerate(programs):
        (folder / f"p{index}").mkdir(parents=True)
        (folder / f"p{index}" / "main.go").write_text(program, encoding="utf-8")
    return [f"./_programs/p{index}" for index in range(len(programs))]


def check_programs(package, programs):
    if programs:
        go("vet", *_write_programs(package, programs), cwd=package)


def run_program(package, program):
    return go("run", *_write_programs(package, [program]), cwd=package)


def build_driver(package, target, apis):
    """The driver calls by reflection, so it needs only each API's types and a table of names."""
    folder = package / "_driver"
    folder.mkdir(exist_ok=True)
    source = Path(__file__).with_name("driver.go").read_text("utf-8")
    source = source.replace("//go:build ignore\n\n", "").replace("MODULE", target.module)
    (folder / "main.go").write_text(source, encoding="utf-8")
    (folder / "apis.go").write_text(_registry(target.module, apis), encoding="utf-8")
    (folder / "names.json").write_text(json.dumps({api.name: _names(api) for api in apis}))
    go("build", "-o", "driver", ".", cwd=folder)
    return [folder / "driver"]


def _registry(module, apis):
    imports, entries = [], []
    for index, api in enumerate(apis):
        types = Types(f"p{index}.")
        schemas = "".join(
            f"{quoted(name)}: (*{types.of(type_)})(nil),\n" for name, type_ in api.schemas.items()
        )
        client = f"p{index}.NewClient" if api.groups else "nil"
        imports.append(f'import p{index} "{module}/{package_name(api.name)}"\n')
        entries.append(
            f"{quoted(api.name)}: {{p{index}.APIVersion, {client}, map[string]any{{\n{schemas}}}}},\n"
        )
    return (
        f'package main\nimport ("encoding/json"; "time"; "{module}/core")\n{"".join(imports)}'
        "var _ = []any{json.RawMessage{}, time.Time{}, core.Date{}}\n"
        f"var apis = map[string]api{{\n{''.join(entries)}}}\n"
    )


def _names(api):
    return {
        "types": {
            type_name(name): {
                "name": name,
                "variants": {variant_name(v): v.name for v in getattr(item, "variants", ())},
                "fields": {
                    field.wire_name: "" if field.constant is not None else field_name(field.name)
                    for field in (item.fields if isinstance(item, ir.Model) else ())
                },
            }
            for name, item in api.declarations.items()
        },
        "operations": {
            f"{group.name}.{operation.name}": {
                "group": method_name(group.name),
                "method": method_name(operation.name),
                "pages": method_name(operation.pages_name),
                "positional": [parameter.name for parameter in operation.path_parameters],
                "hasBody": operation.body is not None,
                "named": {p.name: field_name(p.name) for p in operation.named_parameters},
                "result": operation.result.encoding,
            }
            for group in api.groups
            for operation in group.operations
        },
    }
