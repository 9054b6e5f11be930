# SPDX-License-Identifier: Apache-2.0

import json
from collections import Counter

import pytest
import yaml

from sdkloom.capabilities import parse_manifest, parse_vocabulary, supported_keys
from sdkloom.diagnostics import UnusableInput
from tests.pages.project import MANIFEST, VOCABULARY
from tests.toolchains import ROOT

OURS = (ROOT / "capabilities/vocabulary.yaml").read_text("utf-8")
AIRFLOWS = ROOT.parent / "shared/airflow/capabilities"
GATE_ON = 'authoring: {supported: true, since: "3.10", sdk_version: "0.1"}'


def read(text=MANIFEST, vocabulary=VOCABULARY, sdk="go"):
    return parse_manifest(text, "m.yaml", parse_vocabulary(vocabulary, "v.yaml"), sdk=sdk)


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "words"),
    [
        ("  logging: {supported: false}\n", "", "missing", 12, "Add `logging: {supported: false}`"),
        ("  args:", "  extra: {supported: false}\n  args:", "unknown", 15, "add it to the vocab"),
        ("  args:", "  success: {supported: true}\n  args:", "unknown", 15, "under `states`"),
        ("    native: {supported: false}\n", "", "key", 17, "`mapped` lacks `native`"),
        ("note:", "notes:", "key", 11, "Did you mean `note`?"),
        ("logging: {supported: false}", "logging: {}", "key", 13, "lacks `supported`"),
        ("logging: {supported: false}", "logging:", "type", 13, "must be a mapping"),
        ("logging: {supported: false}", "logging: true", "type", 13, "must be a mapping"),
        ("supported: true", "supported: yes", "type", 6, "must be true or false"),
        ("supported: true", 'supported: "true"', "type", 6, "without quotes"),
        ('"not yet"', "[a]", "type", 11, "must be text"),
        ('"3.4.1"', "", "type", 2, "must be text"),
        ('note: "not yet"', "since: 3.4", "since", 11, "Remove `since`"),
        ('note: "not yet"', "sdk_version: 1", "since", 11, "Remove `sdk_version`"),
        ("args: {supported: false}", "args: {supported: true}", "gate", 15, "`authoring`"),
        ("native: {supported: false}", "native: {supported: true}", "gate", 18, "mapped/native"),
        ('"3.4.0"', "next", "version", 7, "`next` is not a version"),
        ('"3.4.1"', '""', "version", 2, "is not a version"),
        ('"2026-12-01"', "2026-13-01", "version", 3, "is not a date"),
        ("sdk: go", "sdk: Go", "sdk", 1, "Write `sdk: go`"),
        (
            "authoring: {supported: false}\n  args: {supported: false}",
            f"{GATE_ON}\n  args: {{supported: true, since: 3.9}}",
            "order",
            15,
            "Write 3.10 or later",
        ),
    ],
)
def test_a_fault_has_its_line_and_remedy(project, old, new, code, line, words):
    project.edit("go.yaml", old, new)
    status, [fault] = project.run("generate")
    assert (status, fault["code"], fault["line"]) == (2, f"capability-{code}", line)
    assert fault["file"].endswith("go.yaml")
    assert words in f"{fault['message']} {fault['remedy']}"
    assert not (project.root / "docs").exists()


def test_a_duplicate_id_is_refused(project):
    project.edit("go.yaml", "  args:", "  logging: {supported: true}\n  args:")
    _, [fault] = project.run("generate")
    assert (fault["code"], fault["line"]) == ("duplicate-key", 15)


def test_the_faults_of_every_manifest_come_in_one_run(project):
    project.edit("sdkloom.toml", 'title = "Rust"', 'manifest = "rust.yaml"')
    project.write({"rust.yaml": MANIFEST})
    project.edit("go.yaml", "logging:", "Loging:")
    _, faults = project.run("generate")
    assert sorted(fault["remedy"] for fault in faults) == [
        "Add `logging: {supported: false}`.",
        "Did you mean `logging`?",
        "Write `sdk: rust`.",
    ]


@pytest.mark.parametrize("text", ["", "[]", "words"])
def test_a_file_that_is_no_mapping_is_one_fault(text):
    with pytest.raises(UnusableInput, match=r"^the file must be a mapping$"):
        read(text)


def test_unquoted_versions_and_dates_mean_what_was_typed():
    manifest = read(MANIFEST.replace('"3.4.0"', "3.10").replace('"', ""))
    assert manifest.claims["success"].since == "3.10"
    assert manifest.supervisor_schema_version == "2026-12-01"


def test_a_bom_and_crlf_change_nothing(project):
    project.generate()
    project.write({"go.yaml": "\ufeff" + MANIFEST.replace("\n", "\r\n")})
    assert project.run("check") == (0, [])


def test_a_must_behind_a_gate_is_unmet_only_once_the_gate_is_supported():
    assert read().unmet_musts == ["logging"]
    opened = MANIFEST.replace("authoring: {supported: false}", GATE_ON)
    assert read(opened).unmet_musts == ["logging", "args"]


def test_supported_keys_need_no_vocabulary():
    expected = ["success", "trigger", "mapped/stub"]
    assert supported_keys(MANIFEST, "m.yaml") == read().supported == expected


@pytest.mark.parametrize(("version", "status"), [("0.1.0b1", 0), ("0.2.0", 0), ("0.0.9", 2)])
def test_a_claim_cannot_date_from_after_the_sdks_version(project, version, status):
    project.edit("sdkloom.toml", 'title = "Go"', 'target = "typescript"')
    sdk = f'[sdks.typescript]\nout = "out"\nversion = "{version}"\n'
    project.write({"sdkloom.toml": project.read("sdkloom.toml") + sdk})
    found, faults = project.run("generate")
    assert (found, [fault["code"] for fault in faults]) == (status, ["capability-order"][:status])


def name_constant(project, file, constant="API_VERSION"):
    keys = f'schema-version-file = "{file}"\nschema-version-constant = "{constant}"'
    project.edit("sdkloom.toml", 'title = "Go"', keys)


@pytest.mark.parametrize(
    "source",
    [
        'const (\n\tOldVersion = "1"\n\t// Version = "2"\n\tVersion = "{}"\n)',
        'export const Version: string = "{}" as const;',
        '  public static final String Version =\n      "{}";',
        "group=x\nVersion={}\n",
    ],
)
def test_the_schema_version_must_equal_the_sdks_constant(project, source):
    name_constant(project, "source", "Version")
    project.write({"source": source.format("2026-12-01")})
    project.generate()
    project.write({"source": source.format("2027-02-28")})
    status, [fault] = project.run("check")
    assert (status, fault["code"], fault["line"]) == (1, "capability-schema", 3)
    assert fault["remedy"] == 'Write "2027-02-28".'


def test_a_missing_constant_is_an_error(project):
    name_constant(project, "source")
    project.write({"source": "nothing = 1"})
    _, [fault] = project.run("generate")
    assert fault["message"] == "source does not define `API_VERSION`"


def test_a_generated_constant_is_read_as_the_same_run_makes_it(project):
    name_constant(project, "out/src/wire/models.ts")
    sdk = '[apis.wire]\nspec = "wire.json"\n[sdks.typescript]\nout = "out"\n'
    schema = {"api_version": "2026-12-01", "$defs": {"A": {"type": "string"}}}
    project.write({"sdkloom.toml": project.read("sdkloom.toml") + sdk})
    project.write({"wire.json": json.dumps(schema)})
    project.generate()
    project.edit("wire.json", "2026-12-01", "2027-02-28")
    assert project.run("generate")[0] == 2
    project.edit("go.yaml", "2026-12-01", "2027-02-28")
    project.generate()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("format: 1", "format: 2", 1, "has format 2"),
        ("tier: SHOULD", "tier: should", 16, "Did you mean `SHOULD`?"),
        ("gate: authoring", "gate: autoring", 14, "Did you mean `authoring`?"),
        ("logging:", "success:", 11, "`success` appears twice"),
        ("mode: stub", "mode: native", 20, "`native` appears twice"),
        ("logging:", "a/b:", 11, "cannot be an id"),
        ("about: It maps.", "", 22, "lacks `about`"),
    ],
)
def test_a_fault_in_the_vocabulary(project, old, new, line, words):
    project.edit("vocabulary.yaml", old, new)
    status, [fault] = project.run("generate")
    assert (status, fault["line"]) == (2, line)
    assert words in f"{fault['message']} {fault['remedy']}"


def test_our_vocabulary_is_airflows_with_the_trigger_ungated():
    terms = parse_vocabulary(OURS, "v.yaml").terms
    kinds = {term.id: term.kind for term in terms.values()}
    assert Counter(kinds.values()) == {"states": 8, "capabilities": 35}
    assert sum(bool(term.gate) for term in terms.values()) == 16 + 3
    assert not terms["trigger-dag-run"].gate
    assert terms["mapped-tasks/dag-definition"].gate == "dag-definition-authoring"
    assert not terms["mapped-tasks/stub-task-handler"].gate


def airflows(sdk):
    if not AIRFLOWS.is_dir():
        pytest.skip(f"needs Airflow's own manifests in {AIRFLOWS}")
    return (AIRFLOWS / f"{sdk}-sdk.capabilities.yaml").read_text("utf-8")


def test_airflows_java_manifest_validates_unchanged():
    assert read(airflows("java"), OURS, "java").unmet_musts == ["dag-params"]


@pytest.mark.parametrize("sdk", ["go", "ts"])
def test_airflows_newer_manifests_need_only_their_ids(sdk):
    newer = ["custom-xcom-backend", "provider-operators"]
    with pytest.raises(UnusableInput) as refusal:
        read(airflows(sdk), OURS, sdk)
    messages = [fault.message for fault in refusal.value.diagnostics]
    assert messages == [f"`{id_}` is not in the vocabulary" for id_ in newer]

    vocabulary = yaml.safe_load(OURS)
    for id_, group in zip(newer, vocabulary["groups"][1:3], strict=True):
        group["capabilities"][id_] = {"about": "New."}
    assert len(read(airflows(sdk), yaml.safe_dump(vocabulary), sdk).claims) == 48
