# SPDX-License-Identifier: Apache-2.0

"""sdkloom installed as others install it: as a hook, from a git URL and from a wheel."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.guard.repository import HEADER, MODELS, Repository

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("adoption")]

CHECKOUT = Path(__file__).parents[2]
TOOLS = Path(sys.executable).parent


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """A repository with the package as it stands in the work tree."""
    repository = Repository(tmp_path_factory.mktemp("published") / "sdkloom", {})
    for name in "codegen", "templates":
        shutil.copytree(
            CHECKOUT / name, repository.root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in "pyproject.toml", "README.md", "LICENSE", "NOTICE", ".pre-commit-hooks.yaml":
        shutil.copy(CHECKOUT / name, repository.root)
    repository.commit()
    return repository


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_hooks_block_a_commit_until_the_suggested_command_is_run(
    new, published, runner, tmp_path, monkeypatch
):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "hooks"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "hooks"))
    monkeypatch.setenv("PATH", f"{TOOLS}{os.pathsep}{os.environ['PATH']}")  # prek looks for uv.
    revision = published.git("rev-parse", "HEAD").stdout.strip()
    header = "".join(f"# {line}\n" for line in HEADER.splitlines())
    hook = f'- {{repo: "{published.root.as_uri()}", rev: "{revision}", hooks: [id: sdkloom-check]}}'
    new.write({".pre-commit-config.yaml": f"{header}repos:\n{hook}\n"})
    new.generate()
    call(TOOLS / runner, "install", cwd=new.root)
    first = new.commit(check=False)
    assert first.returncode == 0, first.stderr

    for code, spoil in {
        "drift-stale": lambda: new.replace("specs/parts/owner.yaml", "city", "borough"),
        "drift-edited": lambda: new.replace(MODELS, "borough", "parish"),
        "header-missing": lambda: new.write({"tool.py": "print()\n"}),
    }.items():
        spoil()
        blocked = new.commit(check=False)
        assert blocked.returncode != 0
        assert f"error[{code}]" in blocked.stderr
        suggested = re.search(r"Run `sdkloom ([^`]+)`", blocked.stderr)[1]
        assert new.run(*suggested.split()).status == 0
        passed = new.commit(check=False)
        assert passed.returncode == 0, passed.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_generates_the_same_bytes(new, published, source, tmp_path):
    uv, environment = TOOLS / "uv", tmp_path / "environment"
    package = f"git+{published.root.as_uri()}"
    if source == "wheel":
        call(uv, "build", "--out-dir", tmp_path, cwd=published.root)
        (package,) = tmp_path.glob("*.whl")
    call(uv, "venv", "--python", sys.executable, environment, cwd=tmp_path)
    call(uv, "pip", "install", "--python", environment, package, cwd=tmp_path)

    theirs, ours = Repository(tmp_path / "theirs", {}), Repository(tmp_path / "ours", {})
    options = "--lint", "--spec", new.root / "specs/shop.yaml", "--out"
    call(environment / "bin" / "sdkloom", "generate", *options, theirs.root, cwd=tmp_path)
    new.generate(*options, ours.root)
    assert {"python", "go", "typescript", "java"} < theirs.snapshot().keys()
    assert theirs.snapshot() == ours.snapshot()
