# SPDX-License-Identifier: Apache-2.0

"""What is particular to Go in any generated module. The vectors cover the wire."""

import json
import random
import shutil
from pathlib import Path

import pytest

from tests.generating import generate_package
from tests.languages.go import check, check_programs, go

HERE = Path(__file__).parent
PIECES = [
    *("\n", "\n", "\n\n", "\n\n", " ", "  ", "\t", "\r\n", "\u00a0", "\ufeff", "\x00"),
    *(
        "Title",
        "word",
        "Ünï",
        "1",
        "- ",
        "1. ",
        "* ",
        "# ",
        "#",
        "[a]: ",
        "[a]",
        "https://a.example",
    ),
    *(
        "```",
        "\n```\n",
        "``",
        "''",
        "`",
        "{",
        "}",
        "\\",
        "*/",
        "+build x",
        "go:build x",
        "line a:1",
    ),
]


def test_the_runtime_passes_its_go_tests(tmp_path):
    generate_package("go", {"shop": HERE / "shop.yaml"}, tmp_path)
    for source in HERE.glob("*_test.go"):
        shutil.copy(source, tmp_path / "go/shop")
    check(tmp_path / "go")
    assert go("test", "./shop", cwd=tmp_path / "go").startswith("ok")


@pytest.mark.slow
def test_an_api_may_have_a_name_that_go_reserves(tmp_path):
    names = ("core", "func", "main", "internal", "vendor", "time", "client", "con")
    workspace = generate_package("go", dict.fromkeys(names, HERE / "shop.yaml"), tmp_path)
    target = workspace.target("go")
    programs = [
        target.example_program(
            api, [target.call_example(api, g, op) for g in api.groups for op in g.operations]
        )
        for api in map(workspace.api, names)
    ]
    check_programs(tmp_path / "go", programs)


def test_any_description_is_left_as_it_is_by_gofmt(tmp_path):
    chance = random.Random(0)

    def text():
        return "".join(chance.choices(PIECES, k=chance.randrange(16)))

    def members():
        names = ("a" * chance.randrange(1, 30) for _ in range(3))
        return {name: {"type": "string", "description": text()} for name in names}

    schemas = {f"S{i}": {"description": text(), "type": "string"} for i in range(3000)}
    schemas |= {f"M{'m' * i}": {"properties": members()} for i in range(60)}
    (tmp_path / "schema.json").write_text(json.dumps({"$defs": schemas}))
    generate_package("go", {"texts": tmp_path / "schema.json"}, tmp_path)
    check(tmp_path / "go")
