# SPDX-License-Identifier: Apache-2.0

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.ir.names import member_names, pascal, snake

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
spellings = st.lists(
    st.text("aAbB1_- +é名", max_size=4) | st.text(max_size=6), unique=True, max_size=8
)


@pytest.mark.parametrize(
    ("text", "as_snake", "as_pascal"),
    [
        ("TIRunContext", "ti_run_context", "TIRunContext"),
        ("listDAGs", "list_dags", "ListDAGs"),
        ("X-Request-ID", "x_request_id", "XRequestID"),
        ("2fa", "n2fa", "N2fa"),
        ("-1", "minus_1", "Minus1"),
        ("<=", "less_equal", "LessEqual"),
        ("größe", "grosse", "Grosse"),
        ("", "empty", "Empty"),
    ],
)
def test_spelling(text, as_snake, as_pascal):
    assert (snake(text), pascal(text)) == (as_snake, as_pascal)


@seeded
@given(spellings)
def test_member_names_are_legal_distinct_and_independent_of_order(texts):
    names = member_names(texts)
    assert all(re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) for name in names)
    assert len({name.replace("_", "") for name in names}) == len(texts)
    assert member_names(texts[::-1]) == names[::-1]


@seeded
@given(spellings.filter(len))
def test_adding_a_schema_renames_only_one_that_wants_the_same_name(api_of, keys):
    def names(chosen):
        schemas = {key: {"properties": {"inner": {"properties": {"a": {}}}}} for key in chosen}
        return {item.source.pointer: name for name, item in api_of(schemas).declarations.items()}

    added, *others = keys
    others = [key for key in others if pascal(key).lower() != pascal(added).lower()]
    assert names(others).items() <= names([added, *others]).items()


def test_a_name_spelt_as_wanted_keeps_it_in_any_order(api_of):
    for keys in (["item_set", "ItemSet"], ["ItemSet", "item_set"]):
        api = api_of({key: {"properties": {"a": {}}} for key in keys})
        assert api.schemas["ItemSet"].name == "ItemSet"


def test_operation_names(api_of):
    paths = {
        "/items/{id}": {"get": {"operationId": "read_item_items__id__get"}, "delete": {}},
        "/a": {"get": {"operationId": "list_a_get"}, "put": {"operationId": "same"}},
        "/b": {"get": {"operationId": "list_b_get"}, "put": {"operationId": "same"}},
    }
    names = [operation.name for operation in api_of(paths=paths).operations]
    assert names[:4] == ["read_item", "delete_items_by_id", "list_a_get", "same"]
    assert names[4] == "list_b_get" and names[5].startswith("same_x")
