# SPDX-License-Identifier: Apache-2.0

"""A large API's package loads only what a program uses."""

import json
import random
import textwrap

import pytest

from tests.generating import generate_package
from tests.languages.python import check, python

GROUPS = 200
PRELUDE = """
import sys
from api_client import decode, encode
from api_client.api import ApiClient, models

def defined():
    from api_client.runtime import Model
    return sorted(m.__name__ for m in Model.__subclasses__() if ".runtime." not in m.__module__)
"""


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def holding(*names):
    return {"properties": {"id": {"type": "string"}} | {name.lower(): ref(name) for name in names}}


def generated(root, schemas, replies):
    """`replies` has the schema that each group's one operation returns."""
    paths = {}
    for group, name in replies.items():
        reply = {"description": "", "content": {"application/json": {"schema": ref(name)}}}
        operation = {"operationId": f"read_{group}", "responses": {"200": reply}}
        operation["tags"] = [] if group == "loose" else [group]
        paths[f"/{group}"] = {"get": operation}
    document = {"openapi": "3.1.0", "info": {"title": "T", "version": "7"}, "paths": paths}
    (spec := root / "openapi.json").write_text(
        json.dumps(document | {"components": {"schemas": schemas}})
    )
    generate_package("python", {"api": spec}, root)
    return root / "python"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Each link is shared by one more group than the link before it."""
    schemas = {f"Link{n}": holding(f"Link{n + 1}") for n in range(GROUPS)}
    schemas |= {f"Link{GROUPS}": holding(), "Spare": holding("Price"), "Price": holding()}
    schemas |= {"Book": holding("Price"), "Pen": holding("Price")}
    replies = {f"g{n}": f"Link{n}" for n in range(GROUPS)} | {"books": "Book", "loose": "Pen"}
    package = generated(tmp_path_factory.mktemp("large"), schemas, replies)
    return lambda code: python(package, "-c", PRELUDE + textwrap.dedent(code)).strip()


def test_a_group_defines_only_the_models_that_it_leads_to(run):
    code = """
        with ApiClient("http://127.0.0.1") as client:
            print(defined(), models.API_VERSION)
            assert client.books is client.books and client.raw.books
            print(defined())
    """
    assert run(code) == "[] 7\n['Book', 'Price']"


def test_every_name_is_there_for_every_way_of_asking(run):
    code = """
        import pickle
        from api_client.api.models import Spare
        assert "Pen" in dir(models) and "Pen" not in defined() and not hasattr(models, "Pencil")
        from api_client.api.models import *
        spare = pickle.loads(pickle.dumps(Spare(price=Price(id="a"))))
        print(encode(Spare, spare).decode(), API_VERSION, Pen is models.Pen)
    """
    assert run(code) == '{"price":{"id":"a"}} 7 True'


def test_threads_may_start_on_a_long_chain_at_once(run):
    code = """
        from concurrent.futures import ThreadPoolExecutor

        def read(n):
            text = '{"link%d": {"id": "x"}}' % (n + 1)
            return getattr(decode(getattr(models, f"Link{n}"), text), f"link{n + 1}").id

        with ThreadPoolExecutor(8) as pool:
            print("".join(pool.map(read, range(16))))
    """
    assert run(code) == "x" * 16


def test_a_long_chain_has_a_json_schema_that_ends_in_any_value(run):
    code = """
        definitions = models.Link0.model_json_schema()["$defs"]
        print(len(definitions) <= 12, [link for link in definitions if link == "Link200"])
    """
    assert run(code) == "True []"


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_sharing_passes_the_strict_checks(seed, tmp_path):
    chance = random.Random(seed)
    stems = ["A", "AB", "Ab1", "Item", "ITEMS", "Long" * 12]
    names = [f"{chance.choice(stems)}{n:0{chance.randint(1, 4)}}X" for n in range(200)]
    shapes = [
        holding,
        lambda *used: holding(*used) | {"additionalProperties": ref(chance.choice(names))},
        lambda *used: {"oneOf": [{"type": "string"}, {"type": "array", "items": ref(used[0])}]},
        lambda *used: {"type": "array", "prefixItems": list(map(ref, used)), "items": False},
        lambda *_: {"enum": ["a", "b"]},
        lambda *_: holding(),
    ]
    schemas = {
        name: chance.choice(shapes)(*chance.sample(names, chance.randint(1, 2))) for name in names
    }
    groups = ["common", "standalone", "client", "loose", "v01", "v1", "v10", "v2", *"abcdefghjk"]
    package = generated(tmp_path, schemas, {group: chance.choice(names) for group in groups})
    assert len(list(package.glob("src/*/api/models/_*.py"))) > 10
    check(package)
