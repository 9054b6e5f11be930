# SPDX-License-Identifier: Apache-2.0

"""Each kind of change, in each direction."""

import json

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.diff import as_markdown, as_text, compare
from tests.diff.rewriting import as_written

STRING, INTEGER, NUMBER = ({"type": kind} for kind in ("string", "integer", "number"))


def model(required=(), **properties):
    return {"type": "object", "properties": {"id": STRING, **properties}, "required": [*required]}


def field(schema):
    return model(a=schema)


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def content(schema, *media_types):
    return {"content": {name: {"schema": schema} for name in media_types or ["application/json"]}}


def tagged(*tags):
    return {"oneOf": [model(["kind"], kind={"const": tag}, **{tag: STRING}) for tag in tags]}


def spec(operation, schemas=None, path="/pets", method="post", **rest):
    operation = {"operationId": "call", "responses": {"204": {}}, **operation}
    components = {"schemas": schemas or {}, **rest.pop("components", {})}
    return {
        "openapi": "3.1.0",
        "paths": {path: {method: operation}},
        "components": components,
        **rest,
    }


def sending(schema, **others):
    return spec({"requestBody": content(ref("Pet"))}, {"Pet": schema, **others})


def receiving(schema, **others):
    return spec({"responses": {"200": content(ref("Pet"))}}, {"Pet": schema, **others})


@pytest.fixture(scope="module")
def diff(tmp_path_factory):
    file = tmp_path_factory.mktemp("specs") / "spec.json"

    def lowered(document):
        file.write_text(json.dumps(document))
        return as_written(file)

    return lambda old, new, *flows: compare(lowered(old), lowered(new), *flows)


def worst(changes):
    return changes[0].impact if changes else "nothing"


def enum(*values):
    return field({"enum": [*values]})


def limited(**limits):
    return field({"type": ["string", "number"], **limits})


def pair(*items):
    return field({"type": "array", "prefixItems": items, "items": False})


def listing(items):
    return field({"type": "array", "items": items})


SCHEMAS = {
    "optional field added": (model(), field(STRING), "compatible", "compatible"),
    "required field added": (model(), model(["a"], a=STRING), "wire", "compatible"),
    "optional field removed": (field(STRING), model(), "wire", "source"),
    "required field removed": (model(["a"], a=STRING), model(), "wire", "wire"),
    "now required": (model(), model(["id"]), "wire", "source"),
    "now optional": (model(["id"]), model(), "source", "wire"),
    "now nullable": (field(STRING), field({"type": ["string", "null"]}), "source", "wire"),
    "not nullable": (field({"type": ["string", "null"]}), field(STRING), "wire", "source"),
    "read-only added": (model(), model(["a"], a=STRING | {"readOnly": True}), "nothing", "compatible"),
    "now write-only": (model(["a"], a=STRING), model(["a"], a=STRING | {"writeOnly": True}), "nothing", "wire"),
    "other kind": (field(STRING), field(INTEGER), "wire", "wire"),
    "wider number": (field(INTEGER), field(NUMBER), "source", "wire"),
    "narrower integer": (field(INTEGER), field(INTEGER | {"format": "int32"}), "wire", "source"),
    "format dropped": (field(STRING | {"format": "uuid"}), field(STRING), "source", "wire"),
    "now anything": (field(STRING), field({}), "source", "wire"),
    "items": (listing(STRING), listing(INTEGER), "wire", "wire"),
    "tuple grown": (pair(STRING), pair(STRING, STRING), "wire", "wire"),
    "tuple to list": (pair(STRING, STRING), listing(STRING), "source", "wire"),
    "map values": (field({"additionalProperties": INTEGER}), field({"additionalProperties": NUMBER}), "source", "wire"),
    "map to model": (field({"additionalProperties": STRING}), field(model(["id"])), "wire", "source"),
    "enum grown": (enum("x", "y"), enum("x", "y", "z"), "compatible", "compatible"),
    "enum shrunk": (enum("x", "y", "z"), enum("x", "y"), "wire", "source"),
    "enum opened": (enum("x", "y"), field(STRING), "source", "source"),
    "now an enum": (field(STRING), enum("x", "y"), "wire", "source"),
    "suggestion dropped": (field({"anyOf": [STRING, {"enum": ["x", "y"]}]}), field({"anyOf": [STRING, {"enum": ["x"]}]}), "source", "source"),
    "constant": (model(["a"], a={"const": "x"}), model(["a"], a={"const": "y"}), "wire", "wire"),
    "constant to enum": (model(["a"], a={"const": "x"}), model(["a"], a={"enum": ["x", "y"]}), "source", "wire"),
    "tagged variant added": (tagged("x", "y"), tagged("x", "y", "z"), "compatible", "compatible"),
    "tagged variant removed": (tagged("x", "y", "z"), tagged("x", "y"), "wire", "source"),
    "variants reordered": (tagged("x", "y"), tagged("y", "x"), "nothing", "nothing"),
    "untagged variant added": (field({"type": ["string", "integer"]}), field({"type": ["string", "integer", "boolean"]}), "compatible", "wire"),
    "variant absorbed": (field({"type": ["string", "integer", "number"]}), field({"type": ["string", "number"]}), "source", "source"),
    "shorter": (limited(maxLength=9), limited(maxLength=8), "wire", "compatible"),
    "longer": (limited(maxLength=8), limited(maxLength=9), "compatible", "compatible"),
    "idle minimum": (limited(), limited(minLength=0), "compatible", "compatible"),
    "now exclusive": (limited(minimum=1), limited(exclusiveMinimum=1), "wire", "compatible"),
    "now inclusive": (limited(exclusiveMaximum=1), limited(maximum=1), "compatible", "compatible"),
    "3.0's exclusive": (limited(minimum=1, exclusiveMinimum=True), limited(exclusiveMinimum=1), "nothing", "nothing"),
    "finer steps": (limited(multipleOf=0.3), limited(multipleOf=0.1), "compatible", "compatible"),
    "pattern": (limited(), limited(pattern="^a"), "wire", "compatible"),
    "limit on items": (listing(STRING), listing(STRING | {"maxLength": 3}), "wire", "compatible"),
    "default": (limited(default=1), limited(default=2), "wire", "compatible"),
    "description": (model(), model() | {"description": "A pet."}, "nothing", "nothing"),
}  # fmt: skip


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_change_is_judged_by_its_direction(diff, name):
    old, new, in_request, in_response = SCHEMAS[name]
    assert worst(diff(sending(old), sending(new))) == in_request
    assert worst(diff(receiving(old), receiving(new))) == in_response


def query(**parameter):
    given = [{"name": "q", "in": "query", "schema": STRING, **parameter}] if parameter else []
    return spec({"parameters": [{"name": "page", "in": "query", "schema": INTEGER}, *given]})


def replies(**by_status):
    return spec({"responses": {status[1:]: reply for status, reply in by_status.items()}})


def body(*media_types, **rest):
    return spec({"requestBody": content(model(), *media_types) | rest})


def secured(*alternatives):
    schemes = {
        "token": {"type": "http", "scheme": "bearer"},
        "oauth": {"type": "oauth2"},
        "key": {"type": "apiKey", "in": "header", "name": "X-Key"},
    }
    security = [{name: [] for name in names.split()} for names in alternatives]
    return spec({"security": security}, components={"securitySchemes": schemes})


LIST = {"type": "array", "items": STRING}
FORM = "application/x-www-form-urlencoded"
OPERATIONS = {
    "removed": (spec({}), spec({"operationId": "other"}, method="get"), "wire", "operation-removed"),
    "moved": (spec({}), spec({}, path="/animals"), "wire", "operation-moved"),
    "id": (spec({}), spec({"operationId": "other"}), "source", "method-renamed"),
    "id, name kept": (spec({}), spec({"operationId": "other", "x-sdkloom-name": "call"}), "compatible", "operation-id-changed"),
    "tag": (spec({}), spec({"tags": ["pets"]}), "source", "method-renamed"),
    "placeholder": (spec({}, path="/{a}"), spec({}, path="/{b}"), "source", "parameter-renamed"),
    "deprecated": (spec({}), spec({"deprecated": True}), "compatible", "deprecated"),
    "optional parameter": (query(), query(required=False), "compatible", "parameter-added"),
    "first parameter": (spec({}), query(), "source", "parameter-added"),
    "required parameter": (query(), query(required=True), "wire", "parameter-added"),
    "parameter removed": (query(required=False), query(), "wire", "parameter-removed"),
    "parameter to text": (query(schema=INTEGER), query(schema=STRING), "source", "type-changed"),
    "parameter from text": (query(schema=STRING), query(schema=INTEGER), "wire", "type-changed"),
    "parameter to list": (query(schema=STRING), query(schema=LIST), "source", "type-changed"),
    "explode": (query(schema=LIST), query(schema=LIST, explode=False), "wire", "style-changed"),
    "required body": (spec({}), body(required=True), "wire", "body-added"),
    "body removed": (body(), spec({}), "wire", "body-removed"),
    "media type": (body(), body("application/x+json"), "wire", "media-type-changed"),
    "JSON beside a form": (body(FORM), body(FORM, "application/json"), "source", "media-type-preferred"),
    "result removed": (replies(_200=content(STRING)), replies(_200={}), "wire", "result-changed"),
    "result added": (replies(_200={}), replies(_200=content(STRING)), "source", "result-changed"),
    "result may be empty": (replies(_200=content(STRING)), replies(_200=content(STRING), _204={}), "wire", "optional"),
    "other success": (replies(_200=content(STRING)), replies(_201=content(STRING)), "compatible", "reply-removed"),
    "error body": (replies(_404=content(STRING)), replies(_404=content(LIST)), "wire", "type-changed"),
    "header": (replies(_204={"headers": {"ETag": {}}}), replies(_204={}), "wire", "header-removed"),
    "now secured": (secured(), secured("token"), "wire", "security-changed"),
    "second credential": (secured("token"), secured("token key"), "wire", "security-changed"),
    "other way in": (secured("token"), secured("oauth", "key"), "compatible", "security-changed"),
    "base path": (spec({}, servers=[{"url": "/v1"}]), spec({}, servers=[{"url": "/v2"}]), "wire", "server-changed"),
    "schema renamed": (receiving(field(ref("A")), A=model()), receiving(field(ref("B")), B=model()), "source", "type-renamed"),
    "unused schema": (receiving(model(), A=model(["id"])), receiving(model(), A=model()), "source", "optional"),
    "unused schema removed": (receiving(model(), A=model()), receiving(model()), "source", "type-removed"),
}  # fmt: skip


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_change_is_named(diff, name):
    old, new, impact, code = OPERATIONS[name]
    changes = diff(old, new)
    assert worst(changes) == impact
    assert code in {change.code for change in changes if change.impact == impact}


def test_renaming_a_discriminated_schema_changes_its_tag(diff):
    def pets(cat):
        union = {"oneOf": [ref(cat), ref("Dog")], "discriminator": {"propertyName": "id"}}
        return receiving(union, Dog=model(bark=STRING), **{cat: model(purr=STRING)})

    first = diff(pets("Cat"), pets("Feline"))[0]
    assert (first.impact, first.message) == ("wire", "tag changed from `Cat` to `Feline`")


def test_a_change_in_a_recursive_type_is_told_once_with_its_operations(diff):
    def tree(required):
        node = model(required, parent=ref("Node"), children={"items": ref("Pet")})
        return receiving({"oneOf": [STRING, ref("Node")]}, Node=node)

    [change] = diff(tree(["id"]), tree([]))
    assert (change.subject, change.flows) == ("Node.id", ("response",))
    assert change.operations == ("POST /pets",)
    assert change.location.pointer == "/components/schemas/Node/properties/id"


def test_a_json_schema_travels_both_ways_unless_told(diff):
    old, new = model() | {"title": "Job"}, model(["a"], a=STRING) | {"title": "Task"}
    assert worst(diff(old, new)) == "wire"
    changes = diff(old, new, ["response"])
    assert [(c.impact, c.subject) for c in changes] == [("source", "Job"), ("compatible", "Task.a")]


def test_text_from_a_spec_stays_text(diff):
    changes = diff(sending(model()), sending(model(**{"a`<b>\n# c\x1b[2J": STRING})))
    assert as_markdown(changes) == "### Compatible\n\n- `` Pet.a`<b>\\n# c\\x1b[2J ``: added\n"
    assert "\x1b" not in as_text(changes)


def objects(inner):
    def closed(properties, required):
        listed = [name for name in properties if name in required]
        return {
            "type": "object",
            "properties": properties,
            "required": listed,
            "additionalProperties": False,
        }

    names = st.sampled_from("ab")
    return st.builds(closed, st.dictionaries(names, inner, min_size=1), st.sets(names))


LEAVES = [STRING, INTEGER, NUMBER, {"type": ["string", "null"]}, {"type": ["integer", "string"]}]
RANDOM_SCHEMAS = objects(
    st.recursive(
        st.sampled_from([*LEAVES, {"enum": ["x", "y"]}, STRING | {"maxLength": 1}]),
        lambda inner: objects(inner) | inner.map(lambda items: {"type": "array", "items": items}),
        max_leaves=2,
    )
)


def instances(schema):
    """Some values that the schema allows."""
    if "properties" in schema:
        found = [{}]
        for name, member in schema["properties"].items():
            longer = [value | {name: item} for value in found for item in instances(member)]
            found = longer if name in schema["required"] else found + longer
        return found
    if "items" in schema:
        return [[], *([item] for item in instances(schema["items"]))]
    return list(filter(jsonschema_rs.validator_for(schema).is_valid, ["x", "zz", 1, 1.5, None]))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(old=RANDOM_SCHEMAS, new=RANDOM_SCHEMAS)
def test_a_request_that_a_validator_now_refuses_is_a_wire_break(diff, old, new):
    is_refused = not all(map(jsonschema_rs.validator_for(new).is_valid, instances(old)))
    assert not is_refused or worst(diff(sending(old), sending(new))) == "wire"
