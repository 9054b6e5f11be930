# SPDX-License-Identifier: Apache-2.0

"""The harness without Airflow. tests/live/test_conformance.py runs it with one."""

import ast
from pathlib import Path

import pytest

from sdkloom.airflow import conformance
from sdkloom.airflow.conformance.dags import dag_file
from sdkloom.airflow.conformance.judging import same_json
from sdkloom.capabilities import read_catalog
from sdkloom.config import load_config
from sdkloom.workspace import Workspace
from tests.airflow.project import MANIFEST, write_project
from tests.toolchains import ROOT

RESULTS = {"success": [], "failure": [], "skip": ["skip: state is failed"]}
UPDATED = """\
# Ours.
sdk: mine
min_airflow_version: "3.4.1"
supervisor_schema_version: "2026-12-01"
states:
  success:
    supported: true  # Stale.
    since: "3.4.1"
    note: Kept.
  failed: {supported: true}
  skipped:
    supported: false
    sdk_version: null  # The first.
  removed: {supported: false, since: null}
capabilities:
  authoring: {supported: false}
  ordering: {supported: false}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    def run(subjects, *_):
        return {
            s.sdk: {one.name: RESULTS.get(one.name, []) for one in s.scenarios} for s in subjects
        }

    write_project(tmp_path)
    monkeypatch.setattr(conformance, "_run", run)


def verdicts(findings):
    return [(finding["code"], finding["pointer"], finding["line"]) for finding in findings]


def test_claims_fail_both_ways(command):
    status, findings = command("conformance")
    assert status == 1
    assert verdicts(findings) == [
        ("understated", "/states/success", 6),
        ("overstated", "/states/skipped", 10),
        ("overstated", "/states/removed", 14),
    ]
    assert findings[1]["detail"] == "skip: skip: state is failed"
    assert "no scenario" in findings[2]["message"]


def test_a_scenario_that_did_not_run_settles_nothing(command):
    _, findings = command("conformance", "--scenario", "failure")
    assert verdicts(findings) == [("overstated", "/states/removed", 14)]


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_update_changes_the_entries_and_nothing_else(command, mark, newline):
    Path("mine.yaml").write_text(mark + MANIFEST, "utf-8", newline=newline)
    assert command("conformance", "--update") == (0, [])
    assert Path("mine.yaml").read_bytes().decode() == mark + UPDATED.replace("\n", newline)
    assert command("conformance") == (0, [])


def test_an_id_is_not_proved_without_its_gate(command):
    Path("scenarios/order.yaml").write_text("proves: [ordering]\nexpect: {tasks: {a: {state: x}}}")
    command("conformance", "--update")
    assert Path("mine.yaml").read_text() == UPDATED


def test_entries_that_share_an_anchor_are_left_as_they_are(command):
    text = MANIFEST.replace("failed: {", "failed: &yes {")
    Path("mine.yaml").write_text(text := text.replace('{supported: true, since: "3.3"}', "*yes"))
    status, (finding,) = command("conformance", "--update")
    assert (status, finding["code"]) == (2, "conformance-update")
    assert Path("mine.yaml").read_text() == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tasks: {a: {retrys: 1}}", "`retries`?"),
        ("tasks: {a: null}", "must be a mapping"),
        ("tasks: {a: {args: {'x): import os #': 1}}}", "not an identifier"),
        ("tasks: {a: {after: [b]}, b: {}}", "not an earlier task"),
        ("tasks: {a: {retries: many}}", "whole number"),
        ("target: {end: {as: success}}", "lacks `once`"),
        ("coordinators: {big: {heap: 1}}", "has a worker"),
    ],
)
def test_a_faulty_scenario_is_refused_with_its_line(command, text, words):
    Path("scenarios/new.yaml").write_text(
        f"proves: [success]\nexpect: {{tasks: {{a: {{state: success}}}}}}\n{text}"
    )
    status, (finding,) = command("conformance")
    assert (status, finding["file"], finding["line"]) == (2, "scenarios/new.yaml", 3)
    assert words in finding["message"] + finding["remedy"]


@pytest.mark.parametrize(
    ("words", "remedy"), [(("--sdk", "mien"), "`mine`?"), (("--scenario", "skp"), "`skip`?")]
)
def test_an_unknown_choice_gets_a_suggestion(command, words, remedy):
    status, (finding,) = command("conformance", *words)
    assert status == 2 and finding["remedy"].endswith(remedy)


def test_our_own_scenarios_are_valid_and_become_python():
    workspace = Workspace(load_config(ROOT))
    subjects = conformance.read_subjects(workspace, read_catalog(workspace), (), ())
    scenarios = [scenario for subject in subjects for scenario in subject.scenarios]
    blocks = ast.parse(dag_file(scenarios, "http://airflow.example")).body[1:]
    dags = {block.items[0].context_expr.args[0].value for block in blocks}
    assert {"ts_xcom", "java_two_coordinators", "go_native_trigger_target"} <= dags
    assert not {"go_native_trigger", "ts_native_trigger_target"} & dags


def test_numbers_compare_by_value_but_true_is_not_one():
    assert same_json({"a": [3, None]}, {"a": [3.0, None]})
    assert not same_json([1], [True])
    assert not same_json(2**53 + 1, float(2**53))
    assert not same_json({"a": None}, {})
