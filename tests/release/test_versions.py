# SPDX-License-Identifier: Apache-2.0

"""The rows that build nothing."""

import shutil

import pytest

from sdkloom.cli import main

BREAK = "required: [name], ", ""
ADDITION = "properties: {", "properties: {age: {type: integer}, "
RENAME = "getPet", "findPet"
WORDING = "The pet.", "One pet."
CAPABILITIES = """
[capabilities]
vocabulary = "vocabulary.yaml"
sdks.ts = {target = "typescript", manifest = "ts.yaml"}
"""
VOCABULARY = """\
format: 1
groups:
  - {title: States, states: {success: {tier: MUST, about: It ends well.}}}
"""
MANIFEST = """\
sdk: ts
min_airflow_version: "3.4.1"
supervisor_schema_version: "2030-01-01"
states: {success: {supported: true, since: "3.4.1"}}
capabilities: {}
"""
WITHDRAWAL = 'true, since: "3.4.1"', "false"


def released(new_project, version="1.2.3"):
    project = new_project(version=version)
    project.commit(f"v{version}")
    return project


def with_manifest(project):
    project.write({"vocabulary.yaml": VOCABULARY, "ts.yaml": MANIFEST})
    project.append("sdkloom.toml", CAPABILITIES)
    return project


@pytest.mark.parametrize(
    ("old", "change", "too_low", "enough"),
    [
        ("1.2.3", BREAK, "1.3.0", "2.0.0"),
        ("1.2.3", RENAME, "1.9.0b1", "2.0.0b1"),
        ("1.2.3", ADDITION, "1.2.4", "1.3.0"),
        ("0.2.3", BREAK, "0.2.4", "0.3.0"),
        ("0.2.3", ADDITION, "0.2.3", "0.2.4"),
        ("2.0.0b1", BREAK, "2.0.0-beta.1", "2.0.0b2"),
        ("1.2.3", WORDING, "1.2.2", "1.2.3"),
    ],
)
def test_the_bump_must_cover_the_change(new_project, old, change, too_low, enough):
    project = released(new_project, old)
    project.replace("shop.yaml", *change)
    project.replace("sdkloom.toml", old, too_low)
    assert project.row("bump").startswith("fail")
    project.replace("sdkloom.toml", too_low, enough)
    assert project.row("bump").startswith("pass")


def test_a_low_bump_names_the_change_and_the_version_needed(new_project):
    project = released(new_project)
    project.replace("shop.yaml", *BREAK)
    summary, reason = project.row("bump").splitlines()
    assert summary.endswith("breaking changes since 1.2.3 (v1.2.3) need at least 2.0.0")
    assert reason.startswith("shop: Pet.name: became optional")


def test_a_pre_release_hides_no_break_and_nor_does_a_tag_on_head(new_project):
    project = released(new_project)
    project.replace("shop.yaml", *BREAK)
    project.replace("sdkloom.toml", "1.2.3", "1.3.0b1")
    project.commit("v1.3.0-beta.1")
    project.replace("sdkloom.toml", "1.3.0b1", "1.3.0")
    project.commit("v1.3.0", "very-unrelated")
    assert "need at least 2.0.0" in project.row("bump")


def test_each_sdk_may_have_its_own_tags(new_project):
    project = new_project()
    project.append("sdkloom.toml", '[release]\ntag = "{sdk}/v{version}"\n')
    project.commit("typescript/v1.2.3")
    project.replace("shop.yaml", *BREAK)
    project.commit("go/v9.0.0", "v9.0.0")
    project.commit()
    assert "(typescript/v1.2.3) need at least 2.0.0" in project.row("bump")


def test_a_withdrawn_capability_is_a_break_and_an_unmet_must_bars_1_0(new_project):
    project = with_manifest(new_project())
    project.commit("v1.2.3")
    assert project.row("musts") == "pass: every MUST is met"
    project.replace("ts.yaml", *WITHDRAWAL)
    assert project.row("bump").endswith("need at least 2.0.0\ncapability `success` withdrawn")
    assert project.row("musts") == "fail: 1.2.3 is 1.0 or later, but has 1 unmet MUST\nsuccess"
    project.replace("sdkloom.toml", "1.2.3", "0.9.0")
    assert project.row("musts").startswith("pass")


def test_a_contract_may_change_only_with_its_api_version(new_project):
    project = released(new_project)
    for change in RENAME, WORDING:
        project.replace("shop.yaml", *change)
    assert project.row("contract") == "pass: API version 2030-01-01, unchanged since v1.2.3"
    project.replace("shop.yaml", *ADDITION)
    assert project.row("contract").endswith("is still 2030-01-01\nPet.age: added [field-added]")
    project.replace("shop.yaml", "2030-01-01", "2030-02-02")
    assert project.row("contract").startswith("pass")


def test_a_new_overlay_needs_a_bump_but_changes_no_contract(new_project):
    project = released(new_project)
    action = "{target: $.components.schemas.Pet.required, remove: true}"
    project.write({"fix.yaml": f"{{overlay: 1.0.0, actions: [{action}]}}"})
    project.replace("sdkloom.toml", '"shop.yaml"', '"shop.yaml"\noverlays = ["fix.yaml"]')
    assert project.row("contract").startswith("pass")
    assert project.row("bump").startswith("fail")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("## 2.0.0b1\n", "pass"),
        ("\ufeff## [v2.0.0-beta.1] - 2030-01-02\r\n", "pass"),
        ("TypeScript 2.0.0b1\r\n------\r\n", "pass"),
        ("## Go 2.0.0b1\n", "fail"),
        ("## 2.0.0\n## 12.0.0b1\n## 2.0.0b11\n\nSee 2.0.0b1.\n", "fail"),
    ],
)
def test_the_changelog_needs_a_heading_for_the_version(new_project, text, status):
    project = new_project(version="2.0.0b1")
    project.write({"CHANGELOG.md": text})
    has = "has" if status == "pass" else "has no heading for"
    assert project.row("changelog").startswith(f"{status}: CHANGELOG.md {has} 2.0.0b1")


def test_with_no_tag_it_says_so_and_passes(new_project):
    project = new_project()
    project.commit()
    rows = project.rows("bump", "contract", "changelog")
    assert list(rows.values()) == ["pass: no release tag yet"] * 3
    project.git("tag", "v1.2.3")
    project.commit()
    assert project.row("changelog").startswith("fail: there is no CHANGELOG.md")


def test_without_history_it_cannot_tell(new_project, monkeypatch, tmp_path):
    project = released(new_project)
    project.commit()
    project.git("clone", "--depth=1", project.root.as_uri(), tmp_path / "shallow")
    monkeypatch.chdir(tmp_path / "shallow")
    assert project.row("bump").startswith(
        "unknown: cannot tell the last release in a shallow clone"
    )
    shutil.rmtree(".git")
    assert project.row("bump") == "unknown: cannot tell the last release outside a git repository"


def test_a_hand_edit_fails_check_and_the_version_row(new_project, capsys):
    project = new_project(version="2.0.0b1")
    project.generate()
    assert project.row("version") == "pass: version 2.0.0-beta.1"
    project.replace("sdk/package.json", "2.0.0-beta.1", "2.0.0b1")
    assert main(["release-check", "--only=check", "--only=version"]) == 1
    printed = capsys.readouterr().out
    assert "\n  sdk/package.json:" in printed
    assert "\ncheck               FAIL     1 to mend" in printed
    assert "FAIL     sdk/package.json has the version `2.0.0b1`, not `2.0.0-beta.1`" in printed


def test_scenarios_that_cannot_run_fail_their_row(new_project):
    project = with_manifest(new_project())
    project.append("sdkloom.toml", 'scenarios = "scenarios"\n[conformance.sdks.ts]\nbuild = []\n')
    outcome = project.row("conformance")
    assert outcome.startswith("fail")
    assert "`conformance.sdks.ts` needs either `worker` or `coordinator`" in outcome


@pytest.mark.parametrize(
    ("table", "words", "cause"),
    [
        ("", ["--only=archives"], "Did you mean `archive`?"),
        ("", ["--only=bump", "--skip=typescript"], "no row is left"),
        ('[release]\ntag = "v1"', [], "needs one `{version}`"),
        ("[release.packages.typscript]", [], "Did you mean `typescript`?"),
        ('[release.packages.x]\nsdk = "typescript"\npath = ".."', [], "lies outside"),
    ],
)
def test_unusable_input_is_named(new_project, capsys, table, words, cause):
    new_project().append("sdkloom.toml", table)
    assert main(["release-check", *words]) == 2
    assert cause in capsys.readouterr().err
