# SPDX-License-Identifier: Apache-2.0

"""The committed modules in sdks/go."""

import json
import re

import pytest

from tests.languages.go import check, go, staticcheck
from tests.toolchains import ROOT
from tests.vectors.server import Server

SDK = ROOT / "sdks/go"
MODULES = pytest.mark.parametrize(
    "module", [path.parent for path in sorted(SDK.rglob("go.mod"))], ids=lambda path: path.name
)
SNIPPET_CONTEXT = """package main
import (
    "context"; "errors"; "fmt"; "net/http"
    "sdkloom.example/airflow/core"; "sdkloom.example/airflow/dag"; "sdkloom.example/airflow/edge"
    "sdkloom.example/airflow/execution"; "sdkloom.example/airflow/task"
)
var (
    ctx context.Context; token, runID string; client *execution.Client; job *edge.EdgeJobFetched
    bundle task.Bundle; load task.Handler
)
func main() {}
"""


@MODULES
def test_it_passes_its_go_tests_and_the_strict_checks(module):
    check(module)
    go("test", "./...", cwd=module)


@MODULES
@pytest.mark.slow
def test_it_passes_staticcheck(module):
    staticcheck(module)


def test_the_clients_need_only_the_standard_library():
    assert go("list", "-m", "all", cwd=SDK).split() == ["sdkloom.example/airflow"]


@pytest.mark.parametrize("name", ["LICENSE", "NOTICE"])
def test_the_task_module_has_its_own_copy_of(name):
    assert (SDK / "task" / name).read_bytes() == (ROOT / name).read_bytes()


def test_the_manuals_snippets_compile(tmp_path):
    pages = (ROOT / "docs/sdks" / name for name in ("go.md", "go-tasks.md"))
    text = "".join(page.read_text("utf-8") for page in pages)
    snippets = re.findall(r"(?ms)^```go\n(.*?)^```", text)
    functions = "".join(f"func _() error {{\n{code}return nil\n}}\n" for code in snippets)
    (tmp_path / "main.go").write_text(SNIPPET_CONTEXT + functions, encoding="utf-8")
    go("vet", tmp_path / "main.go", cwd=SDK / "task")


def test_the_readme_example_runs(tmp_path):
    program = re.search(r"```go\n(.*?)```", (SDK / "README.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "main.go").write_text(program, encoding="utf-8")
    with Server([{"status": 200, "json": None}]) as server:
        env = {"AIRFLOW__API__BASE_URL": server.url, "AIRFLOW__API_AUTH__JWT_SECRET": "secret"}
        assert go("run", tmp_path / "main.go", cwd=SDK, env=env) == "the queue is empty\n"
    (request,) = server.requests
    assert request.target == "/edge_worker/v1/jobs/fetch/worker-1"
    assert json.loads(request.body) == {"free_concurrency": 1, "supports_task_instance_uuid": True}
