# SPDX-License-Identifier: Apache-2.0

import hashlib
import json
import os
import struct
import subprocess
import zipfile
from pathlib import Path

import pytest

METADATA = {"sdk": {"supervisor_schema_version": "2026-12-01"}, "dags": {"native": {}}}
VERSION = "Airflow-Supervisor-Schema-Version: 2026-12-01"


def program(script):
    Path("program").write_text(f"#!/bin/sh\n{script}\nexit\n")
    Path("program").chmod(0o755)
    return Path("program").read_bytes()


def jar(name, *manifest, classes=("app/Main.class",)):
    Path(name).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", "\r\n".join([*manifest, "", ""]))
        for entry in classes:
            archive.writestr(entry, b"")


def test_a_bundle_is_program_source_metadata_and_trailer(command):
    binary = program(f"echo '{json.dumps(METADATA)}'")
    Path("main.go").write_text("// café\n", encoding="utf-8")
    packing = ("pack", "program", "--out", "out/bundle", "--dag", "stub", "--source", "main.go")
    assert command(*packing) == (0, [])
    bundle = Path("out/bundle").read_bytes()
    source_length, metadata_length, version = struct.unpack("<III", bundle[-64:-52])
    assert bundle[-52:] == hashlib.sha256(binary).digest() + bytes(12) + b"AFBNDL01"
    assert version == 1
    assert bundle[: -64 - metadata_length] == binary + "// café\n".encode()
    metadata = json.loads(bundle[-64 - metadata_length : -64])
    assert metadata["dags"] == {"native": {}, "stub": {}}
    assert metadata["sources"][0]["length"] == source_length == 9
    assert json.loads(subprocess.check_output(["out/bundle"])) == METADATA
    command(*packing)
    assert Path("out/bundle").read_bytes() == bundle


def test_a_foreign_program_is_packed_with_given_metadata(command):
    Path("program").write_bytes(b"for another platform")
    status, (finding,) = command("pack", "program", "--out", "bundle")
    assert status == 2 and "--metadata" in finding["remedy"]
    text = "\ufeffsdk: {supervisor_schema_version: 2026-12-01}\r\ndags: {one: {}}\r\n"
    Path("metadata.yaml").write_bytes(text.encode())
    status, (warning,) = command("pack", "program", "--out", "a.bin", "--metadata", "metadata.yaml")
    assert (status, warning["code"]) == (0, "bundle-name")
    assert os.access("a.bin", os.X_OK)
    status, (finding,) = command("pack", "a.bin", "--out", "again")
    assert (status, finding["message"]) == (2, "the program is already packed")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("echo cycle in a, b >&2; exit 1", "cycle in a, b"),
        ("echo Hello", "needs `sdk.supervisor_schema_version`"),
        ("true", "needs `sdk.supervisor_schema_version`"),
        (f"echo '{json.dumps(METADATA | {'dags': {}})}'", "names no Dag"),
        (f"echo '{json.dumps(METADATA).replace('2026', '2027')}'", "does not know"),
    ],
)
def test_a_program_that_airflow_could_not_use_is_not_packed(command, script, words):
    program(script)
    status, (finding,) = command("pack", "program", "--out", "bundle")
    assert status == 2 and words in finding["message"]
    assert not Path("bundle").exists()


def test_the_attributes_may_be_wrapped_and_spread_over_jars(command):
    jar("lib/app.jar", "main-class: app.", " Main", "", "Name: other", "Main-Class: not.Main")
    jar("lib/sdk.jar", VERSION, classes=())
    assert command("check-jar", "lib") == (0, [])
    assert [finding["code"] for finding in command("check-jar", "lib/app.jar")[1]] == [
        "bundle-schema"
    ]


@pytest.mark.parametrize(
    ("name", "manifest", "words"),
    [
        ("app.jar", [VERSION], "no jar has a `Main-Class`"),
        ("app.jar", [VERSION, "Main-Class: app.Mian"], "which no jar holds"),
        ("app.jar", [VERSION.replace("2026", "2027"), "Main-Class: app.Main"], "does not know"),
        ("app.JAR", [VERSION, "Main-Class: app.Main"], "named `*.jar`"),
    ],
)
def test_a_faulty_jar_is_a_finding(command, name, manifest, words):
    jar(name, *manifest)
    status, (finding,) = command("check-jar", name)
    assert status == 1 and words in finding["message"]


def test_a_file_that_is_no_jar_is_unusable(command):
    Path("text.jar").write_text("no zip")
    assert command("check-jar", "text.jar")[0] == command("check-jar", "absent.jar")[0] == 2
