# SPDX-License-Identifier: Apache-2.0

"""Generated source is as ruff would have it, whatever the names and the text."""

import ast
import builtins
import json
import sys
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.targets.python import adapter
from sdkloom.targets.python.spelling import docstring, field_name, literal, type_name
from tests.generating import generate_package
from tests.sdks.python.package import SHOP
from tests.toolchains import run

AWKWARD = st.text("\"'\\ \n\t\u00a0\u2028é名a{", max_size=12) | st.text(max_size=12)
TEXTS = ['"quoted"', "ends in \\", 'a """ b', "a\n    b\n      c", "\u00a0a\n\u00a0b\u00a0", "'"]


def named(length):
    """Schemas and operations of every shape, with names about this long."""
    stem, text = "x" * length, TEXTS[length % len(TEXTS)]
    model, union = ({"$ref": f"#/components/schemas/{kind}{stem}"} for kind in "MU")
    types = [
        model,
        {"type": "array", "items": model},
        {"anyOf": [model, {"type": "null"}]},
        {"anyOf": [{"type": "object", "additionalProperties": model}, {"type": "null"}]},
        {"const": stem},
        {"type": "string", "description": text},
    ]
    names = [f"{prefix}{index}" for prefix in ("a", "camelCase", stem) for index in range(12)]
    schemas = {
        f"M{stem}": {
            "description": text,
            "properties": dict(zip(names, types * 6, strict=True)),
            "required": [name for index, name in enumerate(names) if index % 12 < 6],
            "additionalProperties": model,
        },
        f"U{stem}": {"oneOf": [model, {"type": "array", "items": union}]},
        f"V{stem}": {"oneOf": [model, {"type": "string"}]},
        f"E{stem}": {"enum": ["a", text], "description": text},
        f"T{stem}": {"type": "array", "prefixItems": [model, model], "items": False},
        **{f"A{index}{stem}": type_ for index, type_ in enumerate(types[:4])},
    }
    paths = {}
    for index, type_ in enumerate(types[:4]):
        content = {"application/json": {"schema": type_}}
        parameters = [{"name": name, "in": "query", "schema": type_} for name in ("q", stem)]
        operation = {
            "operationId": f"o{index}{stem}",
            "tags": [["short"], [], [stem], [stem]][index],
            "description": text,
            "parameters": parameters,
            "requestBody": {"content": content},
            "responses": {s: {"description": "", "content": content} for s in ("200", "404")},
        }
        paths[f"/{index}/{stem}"] = {"post": operation}
    return schemas, paths


def test_names_of_any_length_are_laid_out_as_ruff_would(tmp_path):
    document = {"openapi": "3.1.0", "info": {"title": "T", "version": "1"}, "paths": {}}
    document["components"] = {"schemas": {}}
    for schemas, paths in map(named, range(20, 112)):
        document["components"]["schemas"] |= schemas
        document["paths"] |= paths
    (spec := tmp_path / "openapi.json").write_text(json.dumps(document))
    generate_package("python", {"api": spec}, tmp_path)
    for check in (("format", "--diff"), ("check",)):
        run(sys.executable, "-m", "ruff", *check, "--no-cache", cwd=tmp_path / "python")


def test_the_bytes_do_not_depend_on_how_fields_are_shared_out(shop_package, tmp_path, monkeypatch):
    monkeypatch.setattr(adapter, "_CHUNK_SIZE", 2)
    generate_package("python", {"shop": SHOP}, tmp_path)
    models = "src/shop_client/shop/models.py"
    assert (tmp_path / "python" / models).read_bytes() == (shop_package / models).read_bytes()


def test_no_field_can_take_the_name_of_something_that_models_inherit(sdk):
    inherited = {*dir(sdk.runtime.Model), *dir(type(sdk.runtime.Model))}
    names = [name for name in inherited if not name.startswith("_")]
    assert "register" in names
    assert [name for name in names if field_name(SimpleNamespace(name=name)) == name] == []


def test_no_type_can_take_the_name_of_a_builtin():
    names = [name for name in dir(builtins) if name[0].isupper()]
    assert [name for name in [*names, "Error"] if type_name(name) == name] == ["Error"]


@settings(derandomize=True, deadline=None)
@given(AWKWARD)
def test_text_stays_text(text):
    assert ast.literal_eval(literal(text)) == text
    if comment := docstring(text):
        assert isinstance(ast.literal_eval(comment), str)
