# SPDX-License-Identifier: Apache-2.0

import configparser
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdkloom.airflow.coordinators.declaring import as_cfg, settings_for
from tests.toolchains import ROOT

JAVA = "airflow.sdk.coordinators.java.JavaCoordinator"


def documented(language):
    page = (ROOT / "docs/coordinators.md").read_text(encoding="utf-8")
    return re.search(rf"(?ms)^```{language}\n(.*?)^```", page)[1]


def java(**kwargs):
    return json.dumps({"jdk": {"classpath": JAVA, "kwargs": kwargs}})


def test_the_documented_declaration_renders_as_documented_and_passes_the_check(command):
    Path("coordinators.toml").write_text("\ufeff" + documented("toml"), "utf-8", newline="\r\n")
    assert command("render", "coordinators.toml") == (0, documented("ini"))
    Path("airflow.cfg").write_text(documented("ini"))
    assert command("check-settings", "airflow.cfg") == (0, [])


def test_a_shell_reads_the_rendered_variables_as_text(command):
    argument = "-Dx='$(exit 1)' `exit` 100% \\"
    Path("c.toml").write_text(f'[j]\nruntime = "java"\njvm_args = [{json.dumps(argument)}]')
    _, exports = command("render", "c.toml", "--as", "env")
    value = subprocess.check_output(["sh", "-c", exports + "printenv AIRFLOW__SDK__COORDINATORS"])
    assert json.loads(value)["j"]["kwargs"] == {"jvm_args": [argument]}


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text(st.sampled_from("%$(){}~#;=\n\\\"'é HOME")))
def test_any_text_survives_airflows_interpolation_and_expansion(text):
    parser = configparser.ConfigParser()
    declared = {text: {"runtime": "java", "queues": [text], "main_class": f"{text}$HOME"}}
    parser.read_string(as_cfg(settings_for(declared, lambda *_: None)))
    read = {key: json.loads(os.path.expandvars(value)) for key, value in parser["sdk"].items()}
    assert read["queue_to_coordinator"] == {text: text}
    assert read["coordinators"][text]["kwargs"] == {"main_class": f"{text}$HOME"}


def test_every_fault_of_a_declaration_is_reported_at_its_line(command):
    Path("c.toml").write_text(
        '[a]\nruntime = "Java"\n'
        '[b]\nruntime = "java"\nqueues = ["q"]\njars_root = "/jars"\njvm_args = "-Xmx1g"\n'
        '[c]\nruntime = "executable"\nqueues = ["q"]\nqueue = ["r"]\n'
    )
    status, findings = command("render", "c.toml")
    assert status == 2
    expected = {2: "`java`?", 6: "task_handler_bundle_name", 7: "list", 10: "`b`", 11: "`queues`?"}
    assert [finding["line"] for finding in findings] == list(expected)
    for finding in findings:
        assert expected[finding["line"]] in finding["message"] + finding["remedy"]


@pytest.mark.parametrize(
    ("coordinators", "queues", "code", "words"),
    [
        ("{'jdk': 1}", '{"q": "jdk"}', "json", "double quotes"),
        (f"[{java()}]", "{}", "json", "JSON object"),
        ('{"a": {}, "a": {}}', "{}", "json", "twice"),
        ("[" * 100_000, "{}", "json", "not valid"),
        ('{"jdk": "java"}', "{}", "entry", "needs a `classpath`"),
        (java().replace("kwargs", "jvm_args"), "{}", "entry", "ignores `jvm_args`"),
        (java().replace("JavaC", "JvmC"), "{}", "class", f"`{JAVA}`?"),
        (java(jars_root=["/jars"]), "{}", "kwarg", "`task_handler_bundle_name`"),
        (java(jvm_arg=[]), "{}", "kwarg", "`jvm_args`?"),
        (java(task_startup_timeout="10"), "{}", "kwarg", "positive number"),
        (java(task_handler_bundle_name="jar"), "{}", "bundle", "`jars`?"),
        (java(), '{"q": "jdk17"}', "route", "`jdk`?"),
        (java(), '{"q": ["jdk"]}', "route", "no coordinator"),
    ],
    ids=range(13),
)
def test_a_fault_in_settings_is_found(command, coordinators, queues, code, words):
    Path("airflow.cfg").write_text(
        f"[sdk]\ncoordinators = {coordinators}\nqueue_to_coordinator = {queues}\n"
        '[dag_processor]\ndag_bundle_config_list = [\n  {"name": "jars"}\n  ]\n'
    )
    status, (finding,) = command("check-settings", "airflow.cfg")
    assert (status, finding["code"]) == (1, f"coordinator-{code}")
    assert finding["line"] == (3 if code == "route" else 2)
    assert words in finding["message"] + finding["remedy"]


def test_the_environment_wins_and_a_class_of_ones_own_can_be_allowed(command, monkeypatch):
    Path("airflow.cfg").write_text(f"[sdk]\ncoordinators = {java()}")
    monkeypatch.setenv("AIRFLOW__SDK__COORDINATORS", '{"mine": {"classpath": "my.Own"}}')
    status, (finding,) = command("check-settings", "airflow.cfg")
    assert (status, finding["file"]) == (1, "AIRFLOW__SDK__COORDINATORS")
    assert command("check-settings", "--allow-class", "my.Own") == (0, [])


@pytest.mark.parametrize(
    "text", ["", "[SDK]\ncoordinators = {}", "no section", '[sdk]\ncoordinators = {"100%": 1}']
)
def test_a_file_with_no_readable_settings_is_unusable(command, text):
    Path("airflow.cfg").write_text(text)
    assert command("check-settings", "airflow.cfg")[0] == 2
