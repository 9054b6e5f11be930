# SPDX-License-Identifier: Apache-2.0

"""Writing a spec differently changes nothing on the wire."""

import pytest

from sdkloom.diff import compare
from tests.corpus.test_corpus import FOLDER, is_validator_test, rows
from tests.diff.rewriting import as_written, inlined, reordered
from tests.toolchains import ROOT

OURS = [
    ROOT / "specs/edge.yaml",
    ROOT / "specs/supervisor.json",
    ROOT / "specs/execution/2026-12-01.json",
    *sorted(ROOT.glob("tests/vectors/cases/*/openapi.yaml")),
]
PUBLISHED = [FOLDER / row["entry_file"] for row in rows() if not is_validator_test(row)]


@pytest.mark.parametrize(
    "entry",
    [*OURS, *(pytest.param(entry, marks=pytest.mark.corpus) for entry in PUBLISHED)],
    ids=lambda entry: f"{entry.parent.name}/{entry.name}",
)
def test_a_rewritten_spec_has_the_same_contract(entry):
    original = as_written(entry)
    assert compare(original, as_written(entry)) == []
    for copy in reordered(entry), inlined(entry):
        changes = compare(original, copy) + compare(copy, original)
        assert [change for change in changes if change.in_contract] == []
    changes = compare(original, inlined(entry, discriminated=True))
    assert [change for change in changes if change.impact == "wire"] == []
