# SPDX-License-Identifier: Apache-2.0

import pytest

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput

STRING = {"type": "string"}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def model(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def fields(api, name):
    return {field.wire_name: field for field in api.declarations[name].fields}


def carrying(sent=None, received=None):
    operation = {
        "responses": {"200": {"content": {"application/json": {"schema": received or {}}}}}
    }
    return {
        "/x": {
            "post": operation
            | {"requestBody": {"content": {"application/json": {"schema": sent or {}}}}}
        }
    }


@pytest.mark.parametrize(
    "schema",
    [
        {"anyOf": [ref("Pet"), {"type": "null"}]},
        {"oneOf": [{"enum": [None]}, ref("Pet")]},
        {"allOf": [ref("Pet")], "nullable": True},
        {"type": "object", "allOf": [ref("Pet")], "nullable": True},
        {"type": ["object", "null"], **ref("Pet")},
        {"oneOf": [ref("Pet")], "nullable": True},
        {"anyOf": [{"anyOf": [ref("Pet"), {"type": "null"}]}, {"type": "null"}]},
    ],
)
def test_every_spelling_of_nullable_is_the_named_type(api_of, schema):
    api = api_of({"Pet": model(name=STRING), "Home": model(pet=schema)})
    assert fields(api, "Home")["pet"].type == ir.Nullable(ir.Ref("Pet"))
    assert list(api.declarations) == ["Home", "Pet"]


def test_a_field_named_like_the_type_that_it_refers_to_makes_no_copy(api_of):
    api = api_of({"Run": model(state=ref("RunState")), "RunState": {"enum": ["a", "b"]}})
    assert list(api.declarations) == ["Run", "RunState"]


def test_an_override_takes_the_narrower_type(api_of):
    api = api_of(
        {
            "Data": model(a=STRING),
            "RichData": {"allOf": [ref("Data"), model(b=STRING)]},
            "Base": model(data=ref("Data"), size={"type": "number"}),
            "Child": {
                "allOf": [ref("Base"), model(data=ref("RichData"), size={"type": "integer"})]
            },
        }
    )
    assert [field.type for field in fields(api, "Child").values()] == [
        ir.Ref("RichData"),
        ir.Scalar.INTEGER,
    ]


def test_a_parent_that_lists_its_children_is_a_union_of_them(api_of):
    parent = model("kind", kind=STRING) | {
        "oneOf": [ref("Cat"), ref("Dog")],
        "discriminator": {"propertyName": "kind"},
    }
    api = api_of(
        {
            "Cat": {"allOf": [ref("Pet")]},
            "Pet": parent,
            "Dog": {"allOf": [ref("Pet"), model(bark=STRING)]},
        }
    )
    variants = api.declarations["Pet"].variants
    assert [(v.type.name, v.tags) for v in variants] == [("Cat", ("Cat",)), ("Dog", ("Dog",))]
    assert fields(api, "Cat")["kind"].constant == "Cat"


def test_a_child_may_give_its_own_tag(api_of):
    api = api_of(
        {
            "Pet": model("kind", kind=STRING) | {"discriminator": {"propertyName": "kind"}},
            "Cat": {"allOf": [ref("Pet")], "x-discriminator-value": "cat"},
            "Dog": {"allOf": [ref("Pet")], "x-ms-discriminator-value": "dog"},
        }
    )
    assert [fields(api, name)["kind"].constant for name in ("Cat", "Dog")] == ["cat", "dog"]


@pytest.mark.parametrize(
    "kind", [{"type": "integer"}, {"enum": [1, 2]}, {"type": "array"}, model(a=STRING)]
)
def test_a_discriminator_that_is_no_string_keeps_its_type(api_of, kind):
    plain = api_of(
        {"Pet": model("kind", kind=kind), "Cat": {"allOf": [ref("Pet"), model(b=STRING)]}}
    )
    api = api_of(
        {
            "Pet": model("kind", kind=kind) | {"discriminator": {"propertyName": "kind"}},
            "Cat": {"allOf": [ref("Pet"), model(b=STRING)]},
        }
    )
    assert api.declarations["Pet"].tag is None
    assert fields(api, "Cat")["kind"] == fields(plain, "Cat")["kind"]


def test_a_middle_generation_and_a_mapped_parent_are_variants_too(api_of):
    mapping = {"pet": "Pet", "dog": "Dog", "puppy": "Puppy"}
    api = api_of(
        {
            "Pet": model("kind", kind=STRING)
            | {"discriminator": {"propertyName": "kind", "mapping": mapping}},
            "Dog": {"allOf": [ref("Pet"), model(bark=STRING)]},
            "Puppy": {"allOf": [ref("Dog"), model(weeks=STRING)]},
        }
    )
    tags = {variant.type.name: variant.tags for variant in api.declarations["Pet"].variants}
    assert tags == {"Dog": ("dog",), "Puppy": ("puppy",), "PetBase": ("pet",)}
    assert fields(api, "Dog")["kind"].constant is None
    assert list(fields(api, "Puppy")) == ["kind", "bark", "weeks"]


def test_a_one_value_enum_stays_open_where_a_server_could_add_to_it(api_of):
    schemas = {name: model("state", state={"enum": ["on"]}) for name in ("Sent", "Received")}
    api = api_of(schemas, carrying(ref("Sent"), ref("Received")))
    assert fields(api, "Sent")["state"].constant == "on"
    assert not api.declarations[fields(api, "Received")["state"].type.name].closed


def test_an_optional_constant_without_that_default_is_not_sent_unasked(api_of):
    api = api_of({"Task": model(mapped={"const": True, "default": False})})
    assert fields(api, "Task")["mapped"].constant is None


def test_only_what_is_never_received_is_closed(api_of):
    schemas = {
        name: model(size={"enum": ["s", "m"]}) | {"additionalProperties": False}
        for name in ("In", "Out", "Idle")
    }
    api = api_of(schemas, carrying(ref("In"), ref("Out")))
    assert [name for name, item in api.declarations.items() if item.closed] == ["In", "InSize"]


def test_read_only_stays_required_in_a_model_that_is_never_sent(api_of):
    schemas = {name: model("id", id=STRING | {"readOnly": True}) for name in ("Both", "Out")}
    api = api_of(schemas, carrying(ref("Both"), model(a=ref("Both"), b=ref("Out"))))
    assert [fields(api, name)["id"].required for name in ("Both", "Out")] == [False, True]


def test_credentials_are_marked(api_of):
    pin = {"anyOf": [STRING, {"type": "null"}], "format": "password"}
    assert fields(api_of({"Card": model(pin=pin)}), "Card")["pin"].sensitive
    api = api_of({"Login": model(password=STRING, apiKey=STRING, token_type=STRING, user=STRING)})
    assert [name for name, field in fields(api, "Login").items() if field.sensitive] == [
        "password",
        "apiKey",
    ]


@pytest.mark.parametrize(
    ("schema", "code"),
    [
        ({"prefixItems": [STRING], "items": {"type": "integer"}}, "open-tuple"),
        ({"prefixItems": [STRING] * 128, "items": False}, "open-tuple"),
        ({"allOf": [STRING, {"type": "integer"}]}, "conflicting-types"),
        ({"$dynamicRef": "#node"}, "untyped-keyword"),
        (model(a=STRING) | {"if": {}, "then": model(b=STRING)}, "untyped-keyword"),
    ],
)
def test_nothing_is_widened_silently(api_of, schema, code):
    assert [warning.code for warning in api_of({"Odd": schema}).warnings] == [code]


@pytest.mark.parametrize(
    "schemas",
    [
        {"A": ref("A")},
        {"A": ref("B"), "B": {"allOf": [ref("A"), model(a=STRING)]}},
        {"A": {"oneOf": [ref("B"), STRING]}, "B": {"anyOf": [ref("A")]}},
    ],
)
def test_a_circle_that_describes_nothing_is_refused(api_of, schemas):
    with pytest.raises(UnusableInput) as raised:
        api_of(schemas)
    assert {diagnostic.code for diagnostic in raised.value.diagnostics} == {"circular-ref"}


def test_every_fault_is_reported_in_one_run(api_of):
    with pytest.raises(UnusableInput) as raised:
        api_of(
            {"Pet": model(a=ref("Pett"), b={"type": "strng"})},
            carrying({"$ref": "https://host.invalid/a.json"}),
        )
    remedies = {diagnostic.code: diagnostic.remedy for diagnostic in raised.value.diagnostics}
    assert remedies.keys() == {"dangling-ref", "unknown-type", "remote-ref"}
    assert "`Pet`" in remedies["dangling-ref"] and "`string`" in remedies["unknown-type"]


@pytest.mark.parametrize(
    "link",
    [
        ref,
        lambda name: {"allOf": [ref(name)]},
        lambda name: model(next=ref(name)),
        lambda name: {"items": ref(name)},
    ],
)
def test_references_chain_to_any_depth(api_of, link):
    schemas = {f"S{index}": link(f"S{index + 1}") for index in range(2000)} | {"S2000": STRING}
    assert api_of(schemas).schemas.keys() == schemas.keys()
