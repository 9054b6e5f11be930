# SPDX-License-Identifier: Apache-2.0

"""The rows that build with each ecosystem's own tool."""

import hashlib
import shutil
from pathlib import Path

import pytest

from tests.toolchains import require

slow = pytest.mark.slow
EXTRA = '[release.packages.extra]\nsdk = "{}"\npath = "sdk/extra"\n'


def generated(new_project, sdk, tool, version="1.2.3"):
    require(tool, tool)
    project = new_project(sdk, version)
    project.generate()
    return project


@pytest.mark.parametrize(("sdk", "tool"), [("go", "go"), ("typescript", "npm"), ("java", "mvn")])
def test_a_missing_toolchain_fails_its_rows(new_project, monkeypatch, tmp_path, sdk, tool):
    project = new_project(sdk)
    project.generate()
    (tmp_path / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path))
    rows = project.rows("archive", "reproducible", "consumer")
    assert len(rows) >= 3
    assert all(f"`{tool}` is not on PATH: install" in row for row in rows.values())


@slow
def test_python_archives_with_faults(new_project):
    project = new_project("python")
    project.generate()
    project.replace(
        "sdk/pyproject.toml", ', "NOTICE"]', "]\nscripts = {shop = 'shop_client.cli:main'}"
    )
    project.replace("sdk/pyproject.toml", "targets.wheel]", "targets.wheel]\nreproducible = false")
    project.replace("sdk/pyproject.toml", '"pydantic>=2.14,<3", ', "")
    project.write({"sdk/src/shop_client/key.pem": "", "sdk/src/shop_client/notes.log": ""})
    project.write({".gitignore": "*.log\n"})
    before = project.git("status", "--porcelain", "--untracked-files=all")

    rows = project.rows("archive", "reproducible", "consumer")
    wheel, sdist = "shop_client-1.2.3-py3-none-any.whl", "shop_client-1.2.3.tar.gz"
    for cause in (
        f"fail: {wheel} lacks shop_client-1.2.3.dist-info/licenses/NOTICE",
        f"{wheel} lacks its entry point shop_client.cli",
        f"{wheel} holds shop_client/key.pem, which `release.packages.python.allow` does not list",
        f"{sdist} lacks NOTICE",
        f"{sdist} holds src/shop_client/key.pem",
    ):
        assert cause in rows["archive:python"]
    assert "notes.log" not in rows["archive:python"]
    assert rows["reproducible:python"].startswith(
        f"fail: two builds of {wheel} differ in the times"
    )
    assert "No module named 'pydantic" in rows["consumer:python"]

    out = project.root / "build/release"
    sums = {name: hashlib.sha512((out / name).read_bytes()).hexdigest() for name in (wheel, sdist)}
    assert (out / "SHA512SUMS").read_text() == "".join(f"{d}  {n}\n" for n, d in sums.items())
    assert project.git("status", "--porcelain", "--untracked-files=all") == before


@slow
def test_an_npm_tarball_with_faults(new_project):
    project = generated(new_project, "typescript", "npm")
    stamp = "node -p process.pid > dist/stamp.txt && rm dist/shop/index.d.ts"
    project.replace("sdk/package.json", '"prepack": "tsc"', f'"prepack": "tsc && {stamp}"')
    project.replace("sdk/src/shop/client.ts", "/pets/", "/cats/")
    rows = project.rows("archive", "reproducible", "consumer")
    assert "lacks its entry point dist/shop/index.d.ts" in rows["archive:typescript"]
    assert "holds dist/stamp.txt" in rows["archive:typescript"]
    assert rows["reproducible:typescript"].endswith(".tgz differ in dist/stamp.txt")
    assert "Could not find a declaration file" in rows["consumer:typescript"]
    wrong_call = "fail: expected the request `GET /pets/{id}`, and got GET /cats/1"
    assert rows["consumer:javascript"] == wrong_call


@slow
def test_a_second_go_module_is_checked_against_the_first(new_project):
    project = generated(new_project, "go", "go", "2.0.0b1")
    first = "example.com/shop-client/v2"
    go_mod = f"module example.com/Extra\ngo 1.24\nrequire {first} v2.0.0\nreplace {first} => ../\n"
    project.write({"sdk/extra/go.mod": go_mod, "sdk/extra/LICENSE": "Use it.", "sdk/run.sh": ""})
    project.write({"sdk/extra/extra.go": f'package extra\nimport _ "{first}/shop"\n'})
    project.append("sdkloom.toml", EXTRA.format("go"))
    assert "path `example.com/Extra`, not `example.com/Extra/v2`" in project.row("version:extra")
    project.replace("sdk/extra/go.mod", "Extra", "Extra/v2")
    assert f"not `{first} v2.0.0-beta.1`" in project.row("version:extra")
    project.replace("sdk/extra/go.mod", "v2.0.0", "v2.0.0-beta.1")

    rows = project.rows("archive", "consumer")
    assert "example.com-shop-client-v2-v2.0.0-beta.1.zip holds run.sh" in rows["archive:go"]
    assert rows["archive:extra"].endswith("lacks NOTICE")
    assert rows["consumer:go"] == "pass: installs and calls GET /pets/{id}"
    assert rows["consumer:extra"] == "pass: installs and loads"

    project.append("sdkloom.toml", '[release.packages.go]\nallow = ["*.sh"]\n')
    project.write({".gitignore": "models.go\n"})
    rows = project.rows("archive:go", "consumer:go")
    assert rows["archive:go"].startswith("pass")
    assert "undefined: Pet" in rows["consumer:go"]
    assert len(list(project.root.glob("build/release/*.zip"))) == 1


@slow
def test_a_second_jar_is_checked_against_the_first(new_project):
    project = generated(new_project, "java", "mvn")
    pom = (project.root / "sdk/pom.xml").read_text()
    sibling = (
        "<groupId>shop.client</groupId><artifactId>shop-client</artifactId><version>1.2.3</version>"
    )
    # Only the build sees a `provided` dependency, so a consumer cannot load the class.
    dependency = f"<dependencies><dependency>{sibling}<scope>provided</scope></dependency>"
    pom = pom.replace(">shop-client<", ">extra<").replace("<dependencies>", dependency, 1)
    pom = pom.replace("<manifestEntries>", "<manifestEntries><Main-Class>a.Main</Main-Class>")
    source = "package shop.client; class Extra { void take(shop.client.shop.Pet pet) {} }"
    project.write({"sdk/extra/pom.xml": pom, "sdk/extra/src/main/java/Extra.java": source})
    project.append("sdkloom.toml", EXTRA.format("java"))

    rows = project.rows("version:extra", "archive:extra", "consumer:extra")
    assert rows["version:extra"] == "pass: version 1.2.3, dependency on shop-client 1.2.3"
    assert rows["archive:extra"].startswith("fail: extra-1.2.3.jar lacks META-INF/LICENSE")
    assert "lacks its entry point a.Main" in rows["archive:extra"]
    assert "NoClassDefFoundError: shop/client/shop/Pet" in rows["consumer:extra"]
    assert not (Path.home() / ".m2/repository/shop/client").exists()
