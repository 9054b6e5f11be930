# SPDX-License-Identifier: Apache-2.0

"""The committed SDK: its hand-written part, its README and its archives."""

import asyncio
import base64
import hashlib
import hmac
import json
import re
import sys
import zipfile

import httpx2
import pytest
from sdkloom_airflow import ArgumentError, Attempt, NotFoundError
from sdkloom_airflow.edge import EdgeClient, models
from sdkloom_airflow.tasks import async_task_client, older_api_version, task_client
from sdkloom_airflow.tokens import EdgeToken, TaskToken

from tests.languages.python import check, check_programs, run_program
from tests.sdks.python.package import SDK, copy_sdk
from tests.toolchains import ROOT, run
from tests.vectors.server import Server

VARIABLE = {"status": 200, "json": {"key": "greeting", "value": "hello"}}
ID = "01234567-89ab-7def-8123-456789abcdef"


def issued(at):
    return f"header.{base64.urlsafe_b64encode(json.dumps({'iat': at}).encode()).decode()}.signature"


def examples_in(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def offer(token):
    return httpx2.Response(200, headers={"Refreshed-API-Token": token})


def test_an_edge_token_is_signed_for_the_decoded_path():
    signer = EdgeToken("s3cret", issuer="me", audience="them")
    with Server() as server, EdgeClient(server.url, token=signer) as edge:
        edge.jobs.set_state("d", "t", "manual__1:2+3", 1, -1, "running", models.BodyState())
    token = server.requests[0].headers["Authorization"]
    header, claims, signature = (base64.urlsafe_b64decode(f"{p}==") for p in token.split("."))
    signed = token.rpartition(".")[0].encode()
    assert signature == hmac.new(b"s3cret", signed, hashlib.sha512).digest()
    assert json.loads(header)["alg"] == "HS512"
    now = json.loads(claims)["iat"]
    assert json.loads(claims) == {
        "method": "jobs/state/d/t/manual__1:2+3/1/-1/running",
        "iss": "me",
        "aud": "them",
        "iat": now,
        "nbf": now,
        "exp": now + 60,
    }
    assert "s3cret" not in repr(signer)


def test_an_edge_token_needs_a_secret_and_a_workers_route():
    with pytest.raises(ArgumentError, match="needs a secret"):
        EdgeToken("")
    with pytest.raises(ArgumentError, match="worker's routes"):
        EdgeToken("s")(Attempt("worker", "GET", "/edge_worker/ui/worker"))


def test_a_late_reply_cannot_bring_an_older_token_back():
    token = TaskToken(issued(99))
    for offered, kept in ((issued(2), issued(2)), (issued(1), issued(2)), ("opaque", "opaque")):
        token.observe(offer(offered))
        assert token.current() == kept


def test_both_task_clients_take_the_token_of_an_error_reply():
    replies = [{"status": 404, "headers": {"Refreshed-API-Token": issued(1)}}, VARIABLE]
    seen = []
    with Server(replies * 2) as server:
        with task_client(server.url, "first", on_response=lambda *_: seen.append(1)) as client:
            with pytest.raises(NotFoundError):
                client.variables.get("absent")
            client.variables.get("greeting")

        async def again():
            async with async_task_client(server.url, "first") as client:
                with pytest.raises(NotFoundError):
                    await client.variables.get("absent")
                await client.variables.get("greeting")

        asyncio.run(again())
    sent = [request.headers["Authorization"] for request in server.requests]
    assert (sent, seen) == (["Bearer first", f"Bearer {issued(1)}"] * 2, [1, 1])


@pytest.mark.parametrize(
    ("answered", "older"), [("2025-04-11", "2025-04-11"), ("2026-12-01", None), (None, None)]
)
def test_an_older_api_version_is_reported(answered, older):
    reply = VARIABLE | {"headers": {"Airflow-API-Version": answered}}
    with Server([reply]) as server, task_client(server.url, "t") as client:
        assert older_api_version(client.raw.variables.get("greeting").http) == older


@pytest.mark.slow
def test_the_sdk_passes_the_strict_checks_and_its_readme_example_runs(tmp_path, monkeypatch):
    package = copy_sdk(tmp_path)
    check(package)
    key = {"dag_id": "d", "task_id": "t", "run_id": "r", "try_number": 1, "map_index": -1}
    ti = key | {"id": ID, "dag_version_id": ID, "pool_slots": 1, "queue": "q", "priority_weight": 1}
    command = {"type": "ExecuteTask", "token": "given", "ti": ti, "dag_rel_path": "d.py"}
    command |= {"bundle_info": {"name": "b"}, "log_path": None}
    job = {"status": 200, "json": key | {"command": command, "concurrency_slots": 1}}
    (example,) = examples_in(SDK / "README.md")
    with Server([job, VARIABLE]) as server:
        monkeypatch.setenv("AIRFLOW__API__BASE_URL", server.url)
        monkeypatch.setenv("AIRFLOW__API_AUTH__JWT_SECRET", "s")
        assert run_program(package, example) == "t hello\n"
    assert server.requests[1].target == "/execution/variables/greeting"
    assert server.requests[1].headers["Authorization"] == "Bearer given"


@pytest.mark.slow
def test_the_examples_in_the_manual_are_well_typed(tmp_path):
    calling, matching, raw = examples_in(ROOT / "docs/sdks/python.md")
    job = "from sdkloom_airflow import UnknownVariant\nfrom sdkloom_airflow.edge import models\n"
    job += "job: models.EdgeJobFetched\n"
    check_programs(copy_sdk(tmp_path), [calling + raw, job + matching])


@pytest.mark.slow
def test_the_archives_are_reproducible_and_carry_the_licence(tmp_path):
    builds = []
    for name in ("first", "second"):
        package = copy_sdk(tmp_path / name)
        (package / "README.md").touch()
        run(sys.executable, "-m", "uv", "build", "--python", sys.executable, cwd=package)
        builds.append({path.name: path.read_bytes() for path in package.glob("dist/sdkloom*")})
    assert builds[0] == builds[1] and len(builds[0]) == 2
    names = zipfile.ZipFile(next(package.glob("dist/*.whl"))).namelist()
    assert {"LICENSE", "NOTICE", "py.typed", "tokens.py"} <= {n.rpartition("/")[2] for n in names}
