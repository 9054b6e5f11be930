# SPDX-License-Identifier: Apache-2.0

import json

import pytest

from sdkloom.cli import main
from tests.diff.repository import Repository

SPEC = """\
openapi: 3.1.0
info: {title: Shop, version: '2030-01-01'}
paths:
  /pets/{id}:
    get:
      operationId: getPet
      parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
      responses:
        '200':
          description: The pet.
          content: {application/json: {schema: {$ref: '#/components/schemas/Pet'}}}
components:
  schemas:
    Pet: {type: object, required: [name], properties: {name: {type: string}}}
"""
CONFIG = """\
[apis.shop]
spec = "shop.yaml"

[sdks.{sdk}]
out = "sdk"
version = "{version}"
include = ["LICENSE", "NOTICE"]
"""


class Project(Repository):
    """One tiny API and one SDK."""

    def __init__(self, root, capsys, sdk, version):
        config = CONFIG.format(sdk=sdk, version=version)
        legal = {"LICENSE": "Use it.\n", "NOTICE": "Shop\n"}
        super().__init__(root, {"shop.yaml": SPEC, "sdkloom.toml": config, **legal})
        self._capsys = capsys

    def append(self, name, text):
        self.write({name: (self.root / name).read_text() + text})

    def generate(self):
        assert main(["generate"]) == 0

    def rows(self, *only):
        """Each row as `status: summary`, then its detail."""
        self._capsys.readouterr()
        status = main(["release-check", "--format=json", *(f"--only={row}" for row in only)])
        rows = json.loads(self._capsys.readouterr().out)["rows"]
        assert status == any(row["status"] != "pass" for row in rows)
        return {r["row"]: f"{r['status']}: {r['summary']}\n{r['detail']}".strip() for r in rows}

    def row(self, only):
        [outcome] = self.rows(only).values()
        return outcome


@pytest.fixture
def new_project(tmp_path, monkeypatch, capsys):
    def make(sdk="typescript", version="1.2.3"):
        project = Project(tmp_path / "my project", capsys, sdk, version)
        monkeypatch.chdir(project.root)
        return project

    return make
