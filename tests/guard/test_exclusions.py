# SPDX-License-Identifier: Apache-2.0

"""Managed regions, read back by the tools that they are for."""

import json
import re

import pytest
import yaml
from pathspec import GitIgnoreSpec

from tests.guard.repository import MANIFEST

BEGIN, END = "# BEGIN sdkloom: generated files", "# END sdkloom"


@pytest.mark.parametrize("out", ["sdk", "my sdk [v2] #é+"])
def test_each_list_names_the_generated_files_and_no_other(new, out):
    new.replace("sdkloom.toml", '"sdk"', f'"{out}"')
    new.write(
        {f"{out}/src/shop/mine.ts": "", f"{out}/packagexjson": "", f"a/{out}/package.json": ""}
    )
    new.generate()
    generated = {MANIFEST, *json.loads(new.read(MANIFEST))["files"]["typescript"]}
    paths = [path for path, data in new.snapshot().items() if data is not None]

    answers = new.git("check-attr", "-z", "linguist-generated", *paths).stdout.split("\0")
    assert {
        path for path, value in zip(answers[::3], answers[2::3], strict=False) if value == "set"
    } == generated
    exclude = yaml.safe_load(new.read(".pre-commit-config.yaml"))["exclude"]
    assert {path for path in paths if re.search(exclude, path)} == generated
    ignored = GitIgnoreSpec.from_lines(new.read(".prettierignore").splitlines())
    assert set(ignored.match_files(paths)) == generated
    assert set(new.read(".rat-excludes").splitlines()) & set(paths) == generated


def test_text_outside_a_region_keeps_every_byte(new):
    above, below = (
        f"\ufeff*.png binary  \r\n{BEGIN}\r\n".encode(),
        f"{END}\r\n".encode() + b"caf\xe9",
    )
    new.write({".gitattributes": above + b"old\r\n" + below, ".prettierignore": "dist"})
    new.generate()
    data = new.snapshot()[".gitattributes"]
    assert data.startswith(above + f"/{MANIFEST} linguist-generated\r\n".encode())
    assert data.endswith(b" linguist-generated\r\n" + below)
    assert new.read(".prettierignore").startswith(f"dist\n\n{BEGIN}\n")


@pytest.mark.parametrize(
    "lines", [[BEGIN], [END], [END, BEGIN], [BEGIN, BEGIN, END], [BEGIN, END, BEGIN, END]]
)
def test_broken_markers(project, lines):
    project.write({".prettierignore": "\n".join(lines)})
    finding = ("region-markers", ".prettierignore", len(lines))
    assert project.findings("generate") == (2, [finding])
    assert finding in project.findings("check")[1]
    assert project.read(".prettierignore") == "\n".join(lines)


def test_an_existing_pre_commit_exclude_is_shared(new):
    config = ".pre-commit-config.yaml"
    new.write({config: "exclude: ^vendor/\nrepos: []\n"})
    assert new.codes("generate") == (2, {("region-markers", config)})
    new.write({config: f"exclude: |\n    (?x)\n    ^vendor/|\n    {BEGIN}\n    {END}\nrepos: []\n"})
    new.generate()
    exclude = yaml.safe_load(new.read(config))["exclude"]
    matched = [bool(re.search(exclude, path)) for path in ("vendor/a", "sdk/package.json", "a.py")]
    assert matched == [True, True, False]
