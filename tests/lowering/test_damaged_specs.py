# SPDX-License-Identifier: Apache-2.0

"""Whatever is put wherever in a spec, the result is an IR or a diagnostic, never a traceback."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from sdkloom import ir
from sdkloom.diagnostics import UnusableInput
from sdkloom.ir import graph
from sdkloom.lowering import lower
from sdkloom.sources import Sources
from sdkloom.spec.documents import Spec
from sdkloom.spec.parsing import parse

CASES = Path(__file__).parent.parent / "vectors" / "cases"
KEYS = """$ref type enum const required properties items prefixItems additionalProperties allOf oneOf
anyOf discriminator mapping minItems maxItems format schema content parameters security""".split()
JUNK = (
    None,
    True,
    False,
    1.5,
    "",
    "//[",
    "a\0b",
    "#",
    "object",
    [],
    [None],
    [[]],
    [{}],
    {},
    {"a": []},
)


def collections_in(value):
    if isinstance(value, dict | list):
        yield value
        for member in value.values() if isinstance(value, dict) else value:
            yield from collections_in(member)


@pytest.mark.parametrize("seed", range(4))
def test_damage(seed, tmp_path):
    chance, file = random.Random(seed), tmp_path / "spec.json"
    texts = [
        json.dumps(parse(p.read_text("utf-8"), p.name))
        for p in sorted(CASES.glob("*/openapi.yaml"))
    ]
    for _ in range(150):
        document = json.loads(chance.choice(texts))
        holder = chance.choice(list(collections_in(document)))
        if isinstance(holder, list):
            holder.append(chance.choice(JUNK))
        else:
            holder[chance.choice(chance.choice([list(holder) or KEYS, KEYS]))] = chance.choice(JUNK)
        file.write_text(json.dumps(document))
        with suppress(UnusableInput):
            api = lower(Spec(file, Sources(tmp_path)), "api")
            used = graph.reachable(api.schemas.values(), api.declarations)
            assert not any(isinstance(api.declarations[name], ir.Alias) for name in used)
