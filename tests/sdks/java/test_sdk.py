# SPDX-License-Identifier: Apache-2.0

"""The committed Java SDK."""

import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.languages import java
from tests.sdks.java.package import MSGPACK, SDK, task_runtime
from tests.toolchains import ROOT, run
from tests.vectors.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("java")]

FORMATTER = "com.google.googlejavaformat:google-java-format:1.28.0"
JUNIT = "org.junit.platform:junit-platform-console-standalone:6.1.3"


def test_it_passes_the_strict_checks():
    java.check(SDK)
    java.compile_sources((SDK / "examples").glob("*/src/**/*.java"), task_runtime())


def test_hand_written_code_is_formatted():
    runtime = (ROOT / "templates/sdkloom_templates/java/runtime").glob("*.java")
    own = (f for f in SDK.rglob("*.java") if "DO NOT EDIT" not in f.read_text("utf-8"))
    internals = "api code comp file main model parser processing tree util".split()
    exports = [f"--add-exports=jdk.compiler/com.sun.tools.javac.{p}=ALL-UNNAMED" for p in internals]
    formatter = java.java(java.jars(FORMATTER), *exports, "com.google.googlejavaformat.java.Main")
    assert run(*formatter, "--dry-run", "--skip-reflowing-long-strings", *runtime, *own) == ""


def test_its_unit_tests_pass():
    libraries = [*java.build(SDK), *(jar for jar in java.jars(JUNIT) if "standalone" in jar.name)]
    classpath = java.compile_sources(Path(__file__).parent.glob("unit/*.java"), libraries)
    launcher = ("org.junit.platform.console.ConsoleLauncher", "execute", "--fail-if-no-tests")
    report = run(*java.java(classpath, *launcher, f"--scan-classpath={classpath[0]}"))
    assert re.search(r"\b0 tests failed", report)


def test_the_readme_example_runs():
    example = re.search(r"```java\n(.*?)```", (SDK / "README.md").read_text("utf-8"), re.DOTALL)[1]
    classpath, mains = java.compile_programs(java.build(SDK), [example])
    replies = [{"status": 200, "json": {"key": "greeting", "value": "hello"}}]
    with Server(replies) as server:
        settings = {"AIRFLOW_URL": server.url, "TASK_TOKEN": "t"}
        assert run(*java.java(classpath, *mains), env=settings) == f"hello{os.linesep}"
    [request] = server.requests
    assert request.target == "/execution/variables/greeting"
    assert request.headers["Authorization"] == "Bearer t"


def test_the_examples_in_the_manual_compile():
    page = (ROOT / "docs/sdks/java.md").read_text("utf-8")
    methods = [
        f"void example{index}() {{ {code} }}"
        for index, code in enumerate(re.findall(r"```java\n(.*?)```", page, re.DOTALL))
    ]
    packages = ["java.time", "java.util", "sdkloom.airflow"]
    packages += [f"sdkloom.airflow.{name}" for name in ("edge", "execution", "runtime", "task")]
    imports = "".join(f"import {package}.*;" for package in packages)
    # Both APIs have a schema of this name.
    imports += "import sdkloom.airflow.execution.HTTPExceptionResponse;"
    clients = "ExecutionClient client; EdgeClient edge; String[] args;"
    assert methods
    java.compile_programs(
        task_runtime(), [f"{imports}\npublic class Manual {{ {clients} {''.join(methods)} }}"]
    )


def test_the_task_runtime_names_the_schema_and_libraries_that_it_is_tested_with():
    schema = json.loads((ROOT / "specs/supervisor.json").read_text("utf-8"))["api_version"]
    task, client = (ElementTree.parse(SDK / pom) for pom in ("task/pom.xml", "pom.xml"))
    assert task.findtext(".//{*}Airflow-Supervisor-Schema-Version") == schema
    assert libraries_of(client) == [java.JACKSON]
    assert libraries_of(task)[1:] == [MSGPACK]


def libraries_of(pom):
    return [":".join(part.text for part in entry) for entry in pom.iterfind(".//{*}dependency")]
