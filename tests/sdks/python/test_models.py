# SPDX-License-Identifier: Apache-2.0

"""What generated models do beyond the vectors."""

import json
import pickle
import traceback
from datetime import UTC, datetime

import pydantic
import pytest

from tests.languages.python import python


def test_absent_null_and_a_value_are_three_states(sdk, m):
    assert m.Order(order_id=1).note is sdk.MISSING
    sent = [
        json.loads(m.Order(order_id=1, **note).model_dump_json()) for note in ({}, {"note": None})
    ]
    assert sent == [{"orderId": 1, "edition": 1}, {"orderId": 1, "edition": 1, "note": None}]


def test_the_constructor_fills_in_a_tag_that_json_has_to_hold(sdk, m):
    assert sdk.encode(m.Payment, m.Cash()) == b'{"kind":"cash"}'
    with pytest.raises(sdk.DecodeError, match=r"^\$\.kind"):
        sdk.decode(m.Cash, "{}")


def test_a_whole_float_is_an_integer(sdk, m):
    order = sdk.decode(m.Order, '{"orderId": 3.0, "parts": [2.0]}')
    assert repr((order.order_id, order.parts)) == "(3, [2])"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("orderId", "7"),
        ("orderId", True),
        ("price", "7"),
        ("price", float("nan")),
        ("edition", True),
        ("note", 7),
        ("placed", 1700000000),
        ("placed", "1700000000"),
        ("placed", "2030-01-02T03:04:05"),
        ("key", "§3cret"),
    ],
)
def test_nothing_is_coerced_and_no_value_is_quoted(sdk, m, name, value):
    fields = {"orderId": 1, "password": "s3cret", name: value}
    with pytest.raises(sdk.DecodeError) as decoding:
        sdk.decode(m.Order, json.dumps(fields))
    with pytest.raises(pydantic.ValidationError) as building:
        m.Order(**fields)
    assert decoding.value.path == f"$.{name}"
    assert "§" not in str(decoding.value)
    assert "s3cret" not in "".join(traceback.format_exception(decoding.value)) + str(building.value)


def test_assignment_is_checked(m):
    order = m.Order(order_id=1)
    order.placed = datetime(2030, 1, 2, tzinfo=UTC)
    with pytest.raises(pydantic.ValidationError):
        order.placed = datetime(2030, 1, 2)


def test_printing_leaves_out_credentials_and_absent_fields(sdk, m):
    text = '{"orderId": 1, "password": "p", "new_token": "t", "payment": {"kind": "new", "pin": 4}}'
    order = sdk.decode(m.Order, text)
    assert repr(order) == (
        "Order(order_id=1, edition=1, payment=UnknownVariant(keys=['kind', 'pin']))"
    )
    assert order.payment.raw == {"kind": "new", "pin": 4}


def test_a_model_of_another_type_is_not_a_variant(m):
    with pytest.raises(pydantic.ValidationError, match="one of the variants"):
        m.Order(order_id=1, payment=m.Order(order_id=2))


def test_models_survive_pickling_and_have_a_json_schema(m):
    order = m.Order(order_id=1, payment=m.Cash())
    assert pickle.loads(pickle.dumps(order)) == order
    assert m.Order.model_json_schema()["properties"]["orderId"]["type"] == "integer"


def test_a_tuple_may_hold_itself(sdk, m):
    assert sdk.decode(m.Link, "[1, [2, null]]") == (1, (2, None))
    assert sdk.encode(m.Link, (1, (2, None))) == b"[1,[2,null]]"


def test_a_union_reads_each_level_once(sdk, m, monkeypatch):
    unions = sdk.runtime.unions
    visits, kind_of = [], unions._kind_of
    sdk.decode(m.Part, "[1]")
    monkeypatch.setattr(unions, "_kind_of", lambda class_: visits.append(1) or kind_of(class_))
    sdk.decode(m.Part, "[" * 100 + "1" + "]" * 100)
    assert len(visits) == 101


def test_importing_builds_no_model_and_loads_no_http_library(shop_package):
    program = """
import sys
from shop_client import decode, encode
from shop_client.shop import models as m
print(m.Order.__pydantic_complete__, "httpx2" in sys.modules)
# This Card was made by Order's validator, so its own has yet to be built.
card = decode(m.Order, '{"orderId": 1, "card": {"kind": "card", "expires": "2030-01-02"}}').card
print(encode(m.Payment, card).decode())
"""
    printed = python(shop_package, "-c", program)
    assert printed == 'False False\n{"kind":"card","expires":"2030-01-02"}\n'
