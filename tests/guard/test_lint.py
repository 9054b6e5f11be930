# SPDX-License-Identifier: Apache-2.0

"""`sdkloom lint`."""

import csv
import json
import socket
from pathlib import Path

import pytest

from tests.guard.repository import OWNER, SPEC

CORPUS = Path(__file__).parents[3] / "shared" / "corpus"
# Its path has `{id}` and its parameter is `petId`. The Initiative tests only the shape.
STRICTER_THAN_THE_INITIATIVE = {"oai-tests/3.1/pass/operation-object-example"}


def test_the_configs_specs_are_linted_with_their_overlays(new):
    new.replace("specs/shop.yaml", "title: Shop, ", "")
    assert new.findings("lint") == (1, [("invalid-spec", "specs/shop.yaml", 2)])
    new.replace("specs/overlay.yaml", "{description:", "{title:")
    assert new.findings("lint") == (0, [])
    assert new.run("lint", "specs/shop.yaml").status == 1


@pytest.mark.parametrize("version", ["3.0.3", "3.1.0"])
@pytest.mark.parametrize("flaw", ["default: 7", "maxLength: long"])
def test_a_flaw_in_another_file_is_told_there(new, version, flaw):
    new.replace("specs/shop.yaml", "3.1.0", version)
    new.write({"specs/parts/owner.yaml": f"{OWNER}  age:\n    type: string\n    {flaw}\n"})
    assert new.findings("lint") == (1, [("invalid-spec", "specs/parts/owner.yaml", 6)])


def test_a_repeated_operation_id(new):
    again = "paths:\n  /cats:\n    get: {operationId: listPets}\n"
    new.replace("specs/shop.yaml", "paths:\n", again)
    assert ("invalid-spec", "specs/shop.yaml", 7) in new.findings("lint")[1]


@pytest.mark.parametrize(
    "dialect",
    ["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"],
)
def test_plain_json_schema(new, dialect):
    new.write({"a.yaml": f"$schema: {dialect}\ntype: string\nminLength: -1\n"})
    assert new.findings("lint", "a.yaml") == (1, [("invalid-spec", "a.yaml", 3)])


def test_a_recursive_schema_is_valid(new):
    tree = '    Tree: {allOf: [{type: array, items: {$ref: "#/components/schemas/Tree"}}]}\n'
    new.write({"specs/shop.yaml": SPEC + tree})
    assert new.findings("lint") == (0, [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("swagger: '2.0'", "swagger-2"),
        ("[1]", "not-a-spec"),
        ("a: [", "syntax"),
        ("$defs: {A: {$ref: '#/$defs/A'}}", "circular-ref"),
        (SPEC.replace("parts/owner.yaml", "#/nothing"), "dangling-ref"),
        (SPEC.replace("parts/owner.yaml", "../../outside.yaml"), "outside-ref"),
    ],
    ids=lambda value: value[:14],
)
def test_unusable_input(new, tmp_path, text, code):
    (tmp_path / "outside.yaml").write_text(OWNER)
    new.write({"specs/shop.yaml": text})
    assert new.codes("lint", "specs/shop.yaml") == (2, {(code, "specs/shop.yaml")})


@pytest.mark.parametrize(
    ("schema", "status"),
    [
        ({"$ref": "URL"}, 2),
        ({"$schema": "URL"}, 0),
        ({"default": {"$ref": "URL"}}, 0),
        ({"$id": "URL", "$ref": "#/components/schemas/Pet", "default": {}}, 0),
    ],
)
def test_nothing_is_fetched(new, schema, status):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.json"
        text = json.dumps(schema).replace("URL", url)
        new.write(
            {
                "specs/shop.yaml": f"{SPEC}    Far: {text}\n",
                "specs/depot.json": '{"type": "object", '
                + text[1:].replace("#/components/schemas/Pet", "#/$defs/A")[:-1]
                + ', "$defs": {"A": {}}}',
            }
        )
        assert new.run("lint").status == status
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the OpenAPI Initiative's test files")
def test_the_verdicts_of_the_openapi_initiative(new):
    with (CORPUS / "SOURCES.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "oai-tests" in row["name"]]
    refused = {row["name"] for row in rows if new.run("lint", CORPUS / row["entry_file"]).status}
    failing = {row["name"] for row in rows if "/fail/" in row["name"]}
    assert failing
    assert refused == failing | STRICTER_THAN_THE_INITIATIVE
