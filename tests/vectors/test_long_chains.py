# SPDX-License-Identifier: Apache-2.0

"""Large APIs have schemas that lead to hundreds of others, each through the one before."""

import json

import pytest

from tests.languages import toolchain
from tests.vectors.driver import Driver

pytestmark = pytest.mark.slow

LENGTH = 300
DEPTH = 40
HOLDERS = [
    (lambda ref: ref, lambda value: value),
    (lambda ref: {"type": "array", "items": ref}, lambda value: [value]),
    (lambda ref: {"anyOf": [ref, {"type": "null"}]}, lambda value: value),
    (lambda ref: {"type": "object", "additionalProperties": ref}, lambda value: {"k": value}),
]


def linked(stem, *, is_ring):
    schemas = {}
    for index in range(LENGTH):
        properties = {"id": {"type": "integer"}}
        if is_ring or index + 1 < LENGTH:
            hold = HOLDERS[index % len(HOLDERS)][0]
            properties["next"] = hold({"$ref": f"#/$defs/{stem}{(index + 1) % LENGTH}"})
        schemas[f"{stem}{index}"] = {"type": "object", "required": ["id"], "properties": properties}
    return schemas


def ending_in(value):
    for index in reversed(range(DEPTH)):
        value = {"id": index, "next": HOLDERS[index % len(HOLDERS)][1](value)}
    return value


@pytest.fixture(scope="module")
def chains(language, tmp_path_factory):
    spec = tmp_path_factory.mktemp("chains") / "schema.json"
    schemas = linked("Chain", is_ring=False) | linked("Ring", is_ring=True)
    spec.write_text(json.dumps({"$defs": schemas}))
    with Driver(language, {"chains": spec}, spec.parent) as driver:
        yield driver


def test_the_package_passes_the_strict_checks(chains, language):
    toolchain(language).check(chains.package)


@pytest.mark.parametrize("first", ["Chain0", "Ring0"])
def test_every_link_is_kept_and_checked(chains, first):
    value = ending_in({"id": 7, "unknown": None})
    answer = chains.decode("chains", first, value)
    assert answer["outcome"] == "success", answer
    assert json.loads(answer["json"]) == value
    assert chains.decode("chains", first, ending_in({"id": "7"}))["outcome"] == "decode"
