# SPDX-License-Identifier: Apache-2.0

"""The committed Java SDK."""

import os
import re
from pathlib import Path

import pytest

from tests.languages import java
from tests.toolchains import ROOT, run
from tests.vectors.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("java")]

SDK = ROOT / "sdks/java"
JUNIT = "org.junit.platform:junit-platform-console-standalone:6.1.3"


def test_it_passes_the_strict_checks():
    java.check(SDK)


def test_its_unit_tests_pass():
    libraries = [*java.build(SDK), *(jar for jar in java.jars(JUNIT) if "standalone" in jar.name)]
    classpath = java.compile_sources(Path(__file__).parent.glob("*.java"), libraries)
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
    packages += [f"sdkloom.airflow.{name}" for name in ("edge", "execution", "runtime")]
    imports = "".join(f"import {package}.*;" for package in packages)
    # Both APIs have a schema of this name.
    imports += "import sdkloom.airflow.execution.HTTPExceptionResponse;"
    clients = "ExecutionClient client; EdgeClient edge;"
    assert methods
    java.check_programs(SDK, [f"{imports}\npublic class Manual {{ {clients} {''.join(methods)} }}"])
