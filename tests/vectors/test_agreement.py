# SPDX-License-Identifier: Apache-2.0

"""On random schemas, the four languages keep every valid value and agree on the rest."""

import json
import os
import random
from contextlib import ExitStack

import jsonschema_rs
import pytest

from sdkloom.config.sdks import TARGETS
from tests.languages import toolchain
from tests.vectors.comparing import meaning
from tests.vectors.driver import Driver
from tests.vectors.random_schemas import Shapes

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("agreement")]

SEED = int(os.environ.get("SDKLOOM_SEED", 1))


@pytest.fixture(scope="module")
def shapes():
    shapes = Shapes(random.Random(SEED))
    for _ in range(40):
        shapes.add_named()
    return shapes


@pytest.fixture(scope="module")
def definitions(shapes):
    return {"$defs": {name: shape.schema for name, shape in shapes.named.items()}}


@pytest.fixture(scope="module")
def drivers(definitions, tmp_path_factory):
    spec = tmp_path_factory.mktemp("random") / "schema.json"
    spec.write_text(json.dumps(definitions))
    with ExitStack() as stack:
        yield {
            language: stack.enter_context(Driver(language, {"fuzz": spec}, spec.parent / language))
            for language in TARGETS
        }


def test_the_packages_pass_the_strict_checks(drivers):
    for language, driver in drivers.items():
        toolchain(language).check(driver.package)


def test_valid_values_survive_as_the_same_variant(shapes, definitions, drivers):
    shapes.random.seed(SEED)
    for name, shape in shapes.named.items():
        validator = jsonschema_rs.Draft202012Validator({**definitions, "$ref": f"#/$defs/{name}"})
        for value in (shape.make() for _ in range(15)):
            validator.validate(value)
            answers = {key: driver.decode("fuzz", name, value) for key, driver in drivers.items()}
            for language, answer in answers.items():
                assert answer["outcome"] == "success", (language, name, value, answer)
                assert meaning(json.loads(answer["json"])) == meaning(value), (language, name)
            assert len({answer.get("variant") for answer in answers.values()}) == 1, (name, answers)


def test_damaged_values_get_the_same_verdict(shapes, drivers):
    shapes.random.seed(SEED)
    verdicts_seen = set()
    for name, shape in shapes.named.items():
        for value in (damaged(shape.make(), shapes.random) for _ in range(15)):
            verdicts = {
                key: driver.decode("fuzz", name, value)["outcome"]
                for key, driver in drivers.items()
            }
            assert len(set(verdicts.values())) == 1, (name, value, verdicts)
            verdicts_seen.update(verdicts.values())
    assert verdicts_seen == {"success", "decode"}


def damaged(value, chance):
    """With one member dropped, or one value replaced by another kind."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.2:
        return chance.choice([None, True, 0.5, 1, [], {}, [[]]])
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.3:
        del copy[key]
    else:
        copy[key] = damaged(value[key], chance)
    return copy
