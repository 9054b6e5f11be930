# SPDX-License-Identifier: Apache-2.0

"""Our verdicts on the Execution API's history, beside those of `oasdiff breaking` 1.46.0."""

from itertools import pairwise

import pytest

from sdkloom.diff import compare
from tests.diff.rewriting import as_written
from tests.toolchains import ROOT

VERSIONS = """2025-04-11 2025-04-28 2025-05-20 2025-08-10 2025-09-23 2025-10-27 2025-11-05
2026-04-06 2026-06-30 2026-10-30 2026-12-01""".split()
RUN = ("PATCH /task-instances/{task_instance_id}/run",)
STATE = ("PATCH /task-instances/{task_instance_id}/state",)

# By the newer version. Each is also found by oasdiff, under the id beside it.
AGREED = {
    "2025-05-20": {
        ("TIRunContext.upstream_map_indexes.*", RUN): "response-property-list-of-types-widened",
    },
    "2026-04-06": {
        ("GET /dag-runs/{dag_id}/previous", ()): "api-path-removed-without-deprecation",
        ("DagRun.start_date", RUN): "response-property-became-nullable",
        ("TIRunContext.upstream_map_indexes", RUN): "response-required-property-removed",
    },
    "2026-06-30": {
        ("TIAwaitingInputStatePayload.next_method", STATE): "new-required-request-property",
        ("TIAwaitingInputStatePayload.state", STATE): "new-required-request-property-with-default",
    },
    "2026-12-01": {
        ("TIDeferredStatePayload.trigger_kwargs", STATE): "request-property-list-of-types-narrowed",
    },
}
# oasdiff calls these breaks, as the models say `additionalProperties: false`. Clients keep them.
NEW_RESPONSE_FIELDS = {
    "2025-08-10": {"DagRun.state"},
    "2025-11-05": {"DagRun.triggering_user_name"},
    "2026-04-06": {"DagRun.note", "DagRun.partition_key", "DagRunAssetReference.partition_key"},
    "2026-06-30": {
        "AssetEventDagRunReference.partition_key",
        "DagRun.partition_date",
        "DagRun.team_name",
    },
}


@pytest.mark.parametrize(("old", "new"), list(pairwise(VERSIONS)))
def test_the_wire_breaks_are_those_agreed_with_oasdiff(old, new):
    changes = compare(*(as_written(ROOT / f"specs/execution/{name}.json") for name in (old, new)))
    breaks = {(c.subject, c.operations) for c in changes if c.impact == "wire"}
    assert breaks == AGREED.get(new, {}).keys()
    added = {c.subject for c in changes if (c.impact, c.code) == ("compatible", "field-added")}
    assert added >= NEW_RESPONSE_FIELDS.get(new, set())
