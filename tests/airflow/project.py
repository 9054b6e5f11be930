# SPDX-License-Identifier: Apache-2.0

"""A small repository with one SDK, `mine`, for the conformance harness to judge."""

import json
import shutil

from tests.toolchains import ROOT

VOCABULARY = """
format: 1
groups:
  - title: Basics
    states: {success: &term {about: Anything.}, failed: *term, skipped: *term, removed: *term}
  - title: Dags
    gate: authoring
    capabilities: {authoring: *term, ordering: *term}
"""
MANIFEST = """\
# Ours.
sdk: mine
min_airflow_version: "3.4.1"
supervisor_schema_version: "2026-12-01"
states:
  success:
    supported: false  # Stale.
    note: Kept.
  failed: {supported: true}
  skipped:
    supported: true
    since: "3.3"
    sdk_version: 1.0  # The first.
  removed: {supported: true, since: "3.3"}
capabilities:
  authoring: {supported: false}
  ordering: {supported: false}
"""


def write_project(root, worker=("true",)):
    (root / ".git").mkdir()
    (root / "scenarios").mkdir()
    for name in ("failure", "skip"):
        shutil.copy(ROOT / f"capabilities/scenarios/{name}.yaml", root / "scenarios")
    success = (ROOT / "capabilities/scenarios/success.yaml").read_text()
    (root / "scenarios/success.yaml").write_text(success.replace(", mixed-lang-stub-target", ""))
    (root / "vocabulary.yaml").write_text(VOCABULARY)
    (root / "mine.yaml").write_text(MANIFEST)
    (root / "sdkloom.toml").write_text(f"""
        [capabilities]
        vocabulary = "vocabulary.yaml"
        scenarios = "scenarios"
        sdks.mine.manifest = "mine.yaml"
        [conformance.sdks.mine]
        worker = {json.dumps(worker, default=str)}
    """)
