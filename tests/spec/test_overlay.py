# SPDX-License-Identifier: Apache-2.0

import pytest

from sdkloom.diagnostics import UnusableInput
from sdkloom.spec.documents import Node
from sdkloom.spec.overlay import apply_overlay
from sdkloom.spec.parsing import parse


def overlaid(text, *actions):
    document = parse(text, "spec.yaml")
    apply_overlay(Node({"overlay": "1.0.0", "actions": list(actions)}, "overlay.yaml"), document)
    return document


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ({"target": "$", "update": {"a": {"c": 1, "b": [4]}}}, {"b": [1, 2, 3, 4], "c": 1}),
        ({"target": "$.a.b", "update": 4}, {"b": [1, 2, 3, 4]}),
        ({"target": "$.a.b[0]", "update": 9}, {"b": [9, 2, 3]}),
        ({"target": "$.a.b[?@ < 3]", "remove": True}, {"b": [3]}),
        ({"target": "$.a", "copy": "$.other"}, {"b": [1, 2, 3], "d": 1}),
    ],
)
def test_actions(action, expected):
    assert overlaid("{a: {b: [1, 2, 3]}, other: {d: 1}}", action)["a"] == expected


def test_a_change_does_not_spread_through_a_yaml_alias():
    document = overlaid("{a: &a {b: {c: 1}}, twin: *a}", {"target": "$.a.b.c", "remove": True})
    assert document == {"a": {"b": {}}, "twin": {"b": {"c": 1}}}


def test_every_faulty_action_is_reported():
    with pytest.raises(UnusableInput) as raised:
        overlaid(
            "a: {}",
            {"target": "$.b", "remove": True},
            {"target": "$[", "update": {}},
            {"target": "$", "updaet": {}},
        )
    assert [(item.code, item.location.pointer) for item in raised.value.diagnostics] == [
        ("overlay-no-match", "/actions/0/target"),
        ("bad-overlay", "/actions/1/target"),
        ("bad-overlay", "/actions/2/updaet"),
    ]
