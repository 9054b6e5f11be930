# SPDX-License-Identifier: Apache-2.0

"""Specs at the JVM's limits, and with the names that generated code itself uses."""

import json

import pytest

from tests.languages import java
from tests.vectors.driver import Driver
from tests.vectors.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("java")]

NAMES = """ApiVersion Builder Call Codec Con Deprecated JsonNode LimitsClient Long Map Nullable
OfString Opt Override Raw System Transport UUID Unknown Upload Void Wire ThingsOperations""".split()
MEMBERS = """additional_properties build builder codec get_class notify set_member to_builder
value_at wait yield java record sealed var""".split()
STRING, INTEGER = {"type": "string"}, {"type": "integer"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def model(required=(), **properties):
    return {"type": "object", "required": list(required), "properties": properties}


def slots(longs, strings):
    """The map of other members takes one more."""
    fields = {f"n{i}": INTEGER for i in range(longs)} | {f"s{i}": STRING for i in range(strings)}
    return model(fields, **fields)


def value_of(schema):
    return {name: 1 if type_ is INTEGER else "a" for name, type_ in schema["properties"].items()}


SCHEMAS = {
    **{name: model(value=STRING) for name in NAMES},
    "Named": {"oneOf": [STRING, *map(ref, NAMES)]},
    "Members": model(**dict.fromkeys(MEMBERS, INTEGER)),
    "Full": slots(126, 1),
    "Over": slots(127, 0),
    "Huge": model(password=STRING, **{f"f{i}": STRING for i in range(3000)}),
    "Zone": {"type": "string", "enum": ["codec", *(f"zone{i}" for i in range(7000))]},
    # Each variant fails only after it has read its child, so plain trial takes 2^depth steps.
    "Tree": {"oneOf": [ref("Left"), ref("Right")]},
    "Left": model(["end"], child=ref("Tree"), end=STRING),
    "Right": model(["end"], child=ref("Tree"), end=INTEGER),
}
CALL = {
    "tags": ["things"],
    "parameters": [{"name": name, "in": "query", "schema": STRING} for name in [*MEMBERS, "token"]],
    "responses": {"204": {"description": "Done"}},
}
FILTERS = [{"name": f"f{i}", "in": "query", "schema": STRING} for i in range(1000)]
SEARCH = CALL | {"parameters": [{"name": "call", "in": "path", "schema": STRING}, *FILTERS]}
PROGRAM = """
import limits.client.limits.*;

public class Program {
  public static void main(String[] args) {
    var full = Full.CODEC.decode(args[0]);
    System.out.println(full.equals(full.toBuilder().build()) && full.toString().contains("s0=a"));
    System.out.println(Full.class.isRecord() + " " + Over.class.isRecord());
    System.out.println(Huge.builder().password("s3cret").f2999("last").build());
    System.out.println(Zone.ZONE6999.value() + " " + Zone.ZONE6999.isKnown());
    System.out.println(ThingsWaitParams.builder().token("s3cret").wait_("w").build());
  }
}
"""


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    root = tmp_path_factory.mktemp("limits")
    spec = {
        "openapi": "3.1.0",
        "info": {"title": "limits", "version": "1"},
        "paths": {f"/{name}": {"get": {"operationId": name, **CALL}} for name in ("wait", "raw")},
        "components": {"schemas": SCHEMAS},
    }
    spec["paths"]["/{call}"] = {"get": {"operationId": "search", **SEARCH}}
    (root / "openapi.json").write_text(json.dumps(spec))
    with Driver("java", {"limits": root / "openapi.json"}, root) as running:
        yield running


@pytest.mark.parametrize("schema", ["Members", "Full", "Over", "Huge", *NAMES])
def test_a_model_survives_a_round_trip(driver, schema):
    value = value_of(SCHEMAS[schema])
    assert json.loads(driver.decode("limits", schema, value)["json"]) == value


def test_nested_unions_are_not_tried_again_at_each_level(driver):
    tree = {"end": 0}
    for depth in range(200):
        tree = {"child": tree, "end": depth}
    answer = driver.decode("limits", "Tree", tree)
    assert (answer["variant"], json.loads(answer["json"])) == ("right", tree)


def test_wide_and_huge_types_behave_like_the_others(driver):
    classpath, mains = java.compile_programs(java.build(driver.package), [PROGRAM])
    printed = java.run(*java.java(classpath, *mains, json.dumps(value_of(SCHEMAS["Full"]))))
    assert printed.splitlines() == [
        "true",
        "true false",
        "Huge[password=***, f2999=last]",
        "zone6999 true",
        "ThingsWaitParams[wait_=w, token=***]",
    ]


def test_an_operation_may_have_a_thousand_parameters(driver):
    params = {"call": '"c"', "f0": '"a"', "f999": '"z"'}
    with Server() as server:
        order = {"api": "limits", "operation": "things.search", "baseUrl": server.url}
        driver.ask(do="call", params=params, body=None, paginate=False, client={}, **order)
    assert [request.target for request in server.requests] == ["/c?f0=a&f999=z"]
