# SPDX-License-Identifier: Apache-2.0

import json

import pytest

from sdkloom.cli import main
from tests.diff.repository import Repository

FILES = {
    "api/shop.yaml": """\
openapi: 3.1.0
paths:
  /pets:
    get:
      operationId: getPet
      responses: {'200': {content: {application/json: {schema: {$ref: '../my parts/pet.yaml'}}}}}
""",
    "my parts/pet.yaml": "{required: [name], properties: {name: {type: string}}}\n",
    "names.yaml": "{overlay: 1.0.0, actions: [{target: $.paths.*.get, update: {x-sdkloom-name: find}}]}",
    "sdkloom.toml": '[apis.shop]\nspec = "api/shop.yaml"\noverlays = ["names.yaml"]\n',
}
BREAK = "Pet.name: became optional (in responses of `GET /pets`)"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    repository = Repository(tmp_path, FILES)
    repository.commit("v1")
    monkeypatch.chdir(tmp_path)
    return repository


@pytest.mark.parametrize(
    "words", ["v1 api/shop.yaml", "v1:api/shop.yaml api/shop.yaml", "--api shop v1"]
)
def test_a_revision_is_read_through_git_with_all_its_files(repository, capsys, words):
    assert main(["diff", *words.split()]) == 0
    assert capsys.readouterr().out == "No changes.\n"
    repository.replace("my parts/pet.yaml", "[name]", "[]")
    assert main(["diff", *words.split()]) == 1
    assert capsys.readouterr().out == f"Breaks deployed clients (1)\n  {BREAK} [optional]\n"


def test_paths_are_relative_to_the_working_folder(repository, monkeypatch, capsys):
    repository.replace("my parts/pet.yaml", "[name]", "[]")
    repository.commit("v2")
    monkeypatch.chdir("api")
    assert main(["diff", "v1", "v2:shop.yaml"]) == 1
    assert BREAK in capsys.readouterr().out


def test_each_side_has_the_overlay_of_its_own_revision(repository, capsys):
    repository.replace("names.yaml", "find", "fetch")
    words = ["diff", "v1", "api/shop.yaml", "--overlay", "names.yaml"]
    assert main([*words, "--format", "markdown"]) == 1
    expected = (
        "### Breaks source code only\n\n- `GET /pets`: method changed from `find` to `fetch`\n"
    )
    assert capsys.readouterr().out == expected
    assert main([*words, "--fail-on", "wire"]) == 0


def test_an_api_is_followed_to_its_new_file(repository, capsys):
    repository.git("mv", "api/shop.yaml", "api/shop-2.yaml")
    repository.replace("sdkloom.toml", "shop.yaml", "shop-2.yaml")
    repository.replace("my parts/pet.yaml", "[name]", "[]")
    assert main(["diff", "--api", "shop", "v1", "--format", "json"]) == 1
    [change] = json.loads(capsys.readouterr().out)["changes"]
    assert (change["impact"], change["pointer"]) == ("wire", "/properties/name")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("v9 api/shop.yaml", "`v9` is neither a file nor a revision"),
        ("gone.yaml api/shop.yaml", "gone.yaml: No such file"),
        ("v1:gone.yaml api/shop.yaml", "v1:gone.yaml:1:1: error[unreadable]"),
        ("v1:api api/shop.yaml", "no such file at that revision"),
        ("--api shoop v1", "Did you mean `shop`?"),
    ],
)
def test_unusable_input_is_named(repository, capsys, words, cause):
    assert main(["diff", *words.split()]) == 2
    assert cause in capsys.readouterr().err
