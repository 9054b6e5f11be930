# SPDX-License-Identifier: Apache-2.0

"""`sdkloom init`."""

import tomllib

from tests.guard.repository import OWNER, SPEC, Repository

SPECS = {"pet shop/openapi.yaml": SPEC, "pet shop/parts/owner.yaml": OWNER}


def test_the_config_works(tmp_path):
    others = {
        "pet shop/v2.yaml": SPEC,
        "old.yaml": "swagger: '2.0'\n",
        "package.json": '{"name": "a"}',
        "ignored/openapi.yaml": SPEC,
        ".gitignore": "ignored/\n",
    }
    repository = Repository(tmp_path / "a", SPECS | others)
    assert repository.codes("init", "--target", "typescript") == (0, {("swagger-2", "old.yaml")})
    assert tomllib.loads(repository.read("sdkloom.toml"))["apis"] == {
        "pet_shop": {"spec": "pet shop/openapi.yaml"},
        "pet_shop_v2": {"spec": "pet shop/v2.yaml"},
    }
    repository.generate()
    assert repository.findings("check") == (0, [])
    assert "sdkloom check --hook" in repository.read(".pre-commit-config.yaml")


def test_nothing_is_overwritten(tmp_path):
    theirs = {".pre-commit-config.yaml": "exclude: a\nrepos: []\n", "pyproject.toml": "[project]\n"}
    repository = Repository(tmp_path / "a", SPECS | theirs)
    assert "Add this to its `repos`" in repository.run("init", "--target", "typescript").out
    repository.generate()
    before = repository.snapshot()
    assert "Kept sdkloom.toml" in repository.run("init").out
    assert repository.snapshot() == before
    assert {path: repository.read(path) for path in theirs} == theirs


def test_a_repository_without_specs(tmp_path):
    repository = Repository(tmp_path / "a", {})
    assert (repository.codes("init"), repository.snapshot()) == ((2, {("no-spec", None)}), {})
