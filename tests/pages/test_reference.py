# SPDX-License-Identifier: Apache-2.0

import json
import re
from dataclasses import replace

import pytest

from sdkloom.config import Settings, load_config
from sdkloom.config.sdks import TARGETS
from sdkloom.pages.reference import reference_pages
from sdkloom.pipeline import generate
from sdkloom.workspace import Workspace
from tests.languages import toolchain
from tests.pages.project import DIALECTS, HOSTILE, as_site
from tests.toolchains import ROOT

CONFIG = """\
[apis.shop]
spec = "specs/v10.json"
history = "specs/*.json"
[sdks.typescript]
out = "out"
[docs]
reference = "docs"
"""


def shop(version, *, order="Order", fields=(), parameters=(), words="Text.", id_="id"):
    reference = {"$ref": f"#/components/schemas/{order}"}
    reply = {"description": words, "content": {"application/json": {"schema": reference}}}
    text = {"type": "string", "description": words}
    operation = {
        "operationId": "replace",
        "tags": ["orders"],
        "description": words,
        "security": [{"key": []}],
        "parameters": [
            {"name": id_, "in": "path", "required": True, "schema": {"type": "integer"}},
            *({"name": p, "in": "query", "description": words, "schema": text} for p in parameters),
        ],
        "requestBody": reply | {"required": True},
        "responses": {"200": reply, "404": {"description": words}},
    }
    key = {"type": "apiKey", "in": "header", "name": "X-Key", "description": words}
    properties = {
        "sizes": {"type": "array", "items": {"$ref": "#/components/schemas/Size"}},
        "count": {"type": ["integer", "null"], "minimum": 1, "default": 2},
        **dict.fromkeys(fields, text),
    }
    schemas = {
        order: {"description": words, "required": ["sizes"], "properties": properties},
        "Size": {"type": "string", "enum": ["s", *fields]},
    }
    return json.dumps({
        "openapi": "3.1.0",
        "info": {"title": words, "version": version, "description": words},
        "tags": [{"name": "orders", "description": words}],
        "paths": {f"/orders/{{{id_}}}": {"put": operation}},
        "components": {"schemas": schemas, "securitySchemes": {"key": key}},
    })  # fmt: skip


@pytest.fixture
def shop_project(empty_project):
    empty_project.write({
        "sdkloom.toml": CONFIG,
        "specs/v8.json": shop("8", order="Purchase", fields=["back"], id_="number"),
        "specs/v9.json": shop("9", parameters=["dry"]),
        "specs/v10.json": shop("10", fields=["back"], parameters=["dry"]),
        "specs/v11.json": shop("11"),
    })  # fmt: skip
    return empty_project


def test_an_operations_page(shop_project):
    shop_project.generate()
    page = as_site(shop_project.read("docs/shop/orders-replace.md"))
    assert "PUT /orders/{id}" in page.text
    assert "client.orders.replace(1, { sizes: [] })" in page.text
    assert page.row("dry") == ["dry", "query", "string", "no", "9", "Text."]
    assert page.row("sizes")[:3] == ["sizes", "list of Size", "yes"]
    assert page.row("count") == [
        "count",
        "integer or null",
        "no",
        "8",
        "Limits: minimum: 1. Default: 2.",
    ]
    assert page.row("404") == ["404", "Text."]
    assert {("a", "schemas.md#size"), ("a", "index.md#authentication")} <= set(page.links)
    overview = as_site(shop_project.read("docs/shop/index.md"))
    assert overview.row("key") == ["key", "API key", "header X-Key", "Text."]


def test_since_follows_renames_and_starts_again_after_a_gap(shop_project):
    shop_project.generate()
    operation = as_site(shop_project.read("docs/shop/orders-replace.md"))
    schemas = as_site(shop_project.read("docs/shop/schemas.md"))
    assert "Since: 8" in operation.text
    assert operation.row("id")[4] == "8"
    assert [schemas.row(field)[3] for field in ("sizes", "back")] == ["8", "10"]
    assert [schemas.row(value)[1] for value in ('"s"', '"back"')] == ["8", "10"]


def test_changes_run_from_the_current_version_back(shop_project):
    shop_project.generate()
    text = shop_project.read("docs/shop/changes.md")
    _, newest, older = re.split("^## ", text, flags=re.MULTILINE)
    assert newest.startswith("10\n") and "`Order.back`: added" in newest
    assert older.startswith("9\n") and "query dry`: added" in older


def test_without_history_there_are_no_versions(shop_project):
    shop_project.generate()
    shop_project.edit("sdkloom.toml", 'history = "specs/*.json"\n', "")
    shop_project.generate()
    assert not (shop_project.root / "docs/shop/changes.md").exists()
    assert "Since" not in shop_project.read("docs/shop/orders-replace.md")


def test_a_history_that_matches_nothing_is_an_error(shop_project):
    shop_project.edit("sdkloom.toml", "specs/*", "spec/*")
    status, [fault] = shop_project.run("generate")
    assert (status, fault["line"], fault["message"]) == (2, 3, "`spec/*.json` matches no file")


def test_a_specs_text_stays_text(shop_project):
    hostile = shop(HOSTILE, fields=[HOSTILE], parameters=[HOSTILE], words=HOSTILE)
    shop_project.write({"specs/v10.json": hostile})
    shop_project.generate()
    for name in "index", "schemas", "changes", "orders-replace":
        for read in DIALECTS:
            page = read(shop_project.read(f"docs/shop/{name}.md"))
            assert HOSTILE in page.text
            assert "script" not in page.tags and ("a", "f") not in page.links
    page = as_site(shop_project.read("docs/shop/orders-replace.md"))
    assert page.row(HOSTILE) == [HOSTILE, "query", "string", "no", HOSTILE, HOSTILE]


def test_since_agrees_with_the_exported_execution_specs():
    config = load_config(ROOT)
    no_sdks = replace(config, settings=Settings(config.settings.apis))
    pages = reference_pages(Workspace(no_sdks), "execution")
    paths = sorted(ROOT.glob("specs/execution/*.json"))
    specs = {path.stem: json.loads(path.read_bytes()) for path in paths}

    def first(has):
        lacking = max((version for version, spec in specs.items() if not has(spec)), default="")
        return min(version for version in specs if version > lacking)

    operations = re.findall(r"\| `(\w+) (\S+)`<br>.*\| (\S+) \|", pages["index.md"])
    assert len(operations) == sum(map(len, specs[paths[-1].stem]["paths"].values()))
    for method, path, since in operations:
        assert since == first(lambda s, m=method, p=path: m.lower() in s["paths"].get(p, {}))

    section = pages["schemas.md"].partition("## TIRunContext\n")[2].partition("\n## ")[0]
    fields = {row[0]: row[3] for row in as_site(section).rows[1:]}
    assert len(set(fields.values())) > 2
    for field, since in fields.items():
        assert since == first(
            lambda s, f=field: f in s["components"]["schemas"]["TIRunContext"]["properties"]
        )


def shown(page, title):
    tab = rf"^/// tab \| {title}\n\n(`+)\w+\n(.*?)\n\1\n"
    return re.search(tab, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)[2]


@pytest.mark.slow
@pytest.mark.parametrize("language", TARGETS)
def test_every_call_in_the_reference_compiles(language, tmp_path):
    config = load_config(ROOT)
    ours = config.settings
    sdks = {language: replace(ours.sdks[language], out=tmp_path / language)}
    workspace = Workspace(replace(config, root=tmp_path, settings=Settings(ours.apis, sdks)))
    generate(workspace)
    target, programs = workspace.target(language), []
    for api in map(workspace.api, workspace.api_names(language)):
        folder = ours.docs.reference / api.name
        calls = [shown(page, target.title) for page in sorted(folder.glob("*-*.md"))]
        assert len(calls) == len(api.operations)
        if calls:
            assert shown(folder / "index.md", target.title) == target.setup_example(api).strip()
            programs.append(target.example_program(api, calls))
    assert programs
    toolchain(language).check_programs(tmp_path / language, programs)
