# SPDX-License-Identifier: Apache-2.0

"""The committed TypeScript SDK: strict checks, its Airflow helpers, and the examples in its docs."""

import base64
import hmac
import json
import os
import re
import time

import pytest

from sdkloom.airflow.processes import Process
from tests.airflow.fake_api import EDGE, FakeApi
from tests.languages.typescript import check, check_programs
from tests.sdks.typescript_package import SDK, copy_sdk, installed_program
from tests.toolchains import ROOT, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("example-ts")]

PRELUDE = """
import { edgeToken, olderApiVersion, taskClient, TaskToken } from "@sdkloom/airflow/airflow";
import { EdgeClient } from "@sdkloom/airflow/edge";
import { triggerDagRun, registerTask } from "@sdkloom/airflow/worker";
const print = (value) => console.log(JSON.stringify(value ?? null));
const jwt = (iat) => `head.${Buffer.from(JSON.stringify({ iat })).toString("base64url")}.tail`;
const reply = (status, headers) => new Response("null", { status, headers });
"""


def printed_by(script):
    output = run("node", installed_program("script.mjs", PRELUDE + script))
    return [json.loads(line) for line in output.splitlines()]


def decoded(part):
    return base64.urlsafe_b64decode(part + "==")


def examples(page):
    return re.findall(r"(?ms)^```ts\n(.*?)^```", page.read_text(encoding="utf-8"))


def test_the_sdk_passes_the_strict_checks(tmp_path):
    check(copy_sdk(tmp_path))


def test_the_examples_compile_and_the_readmes_worker_runs_a_task(tmp_path):
    package = copy_sdk(tmp_path)
    pages = (SDK / "README.md", ROOT / "docs/sdks/typescript.md")
    check_programs(package, [example for page in pages for example in examples(page)])
    with FakeApi() as api:
        api.add_job("greet", {"name": "Ada"})
        command = ["node", package / "build/program0.js"]
        worker = Process(command, tmp_path / "log", {**os.environ, **api.settings})
        try:
            api.wait(f"PATCH {EDGE}/jobs/state/.*/success")
        finally:
            worker.stop()
    assert api.wait("POST /execution/xcoms/.*/return_value").body == "Hello, Ada"


@pytest.mark.parametrize(
    ("options", "claims"),
    [({}, {"aud": "api"}), ({"issuer": "me", "audience": "you"}, {"iss": "me", "aud": "you"})],
)
def test_the_edge_token_signs_the_decoded_path(options, claims):
    (token,) = printed_by(f"""
        const token = edgeToken({{ secret: "sécret", ...{json.dumps(options)} }});
        const fetch = async (_, init) => (print(init.headers.authorization), reply(200));
        const client = new EdgeClient({{ baseUrl: "http://airflow.example/below", token, fetch }});
        await client.jobs.setState("d", "t", "a:1+é", 1, -1, "running", {{}});
    """)
    header, payload, signature = token.split(".")
    signed = f"{header}.{payload}".encode()
    assert decoded(signature) == hmac.digest("sécret".encode(), signed, "sha512")
    assert json.loads(decoded(header))["alg"] == "HS512"
    found = json.loads(decoded(payload))
    assert time.time() - 120 < found.pop("iat") == found.pop("nbf") == found.pop("exp") - 60
    assert found == {"method": "jobs/state/d/t/a:1+é/1/-1/running", **claims}


def test_an_error_renews_the_token_and_a_late_reply_cannot_undo_that():
    sent = printed_by("""
        const pending = [];
        const fetch = (_, init) => {
          print(JSON.parse(Buffer.from(init.headers.authorization.split(".")[1], "base64url")).iat);
          return new Promise((resolve) => pending.push(resolve));
        };
        const client = taskClient({ baseUrl: "http://airflow.example", token: jwt(99), fetch });
        const call = () => client.variables.delete("key").catch(() => {});
        const calls = [call(), call()];
        await new Promise(setImmediate);
        pending[1](reply(404, { "Refreshed-API-Token": jwt(20) }));
        await calls[1];
        pending[0](reply(200, { "Refreshed-API-Token": jwt(10) }));
        await calls[0];
        call();
        await new Promise(setImmediate);
        pending[2](reply(200));
    """)
    # The first token is the scheduler's, whose clock may be ahead of the API server's.
    assert sent == [99, 99, 20]


def test_only_an_older_api_version_is_reported():
    assert printed_by("""
        for (const version of ["2026-06-30", "2026-12-01", "2027-01-01"])
          print(olderApiVersion(reply(200, { "Airflow-API-Version": version })));
        print(olderApiVersion(reply(200)));
    """) == ["2026-06-30", None, None, None]


def test_bad_registrations_and_trigger_options_are_refused_at_start_up():
    faults = {
        'triggerDagRun({ dagId: "{{ x }}" })': "is a template",
        'triggerDagRun({ dagId: "d", logicalDate: "2026-01-02T03:04:05" })': "not a date",
        'triggerDagRun({ dagId: "d", logicalDate: "2026-02-30T03:04:05Z" })': "not a date",
        'triggerDagRun({ dagId: "d", runAfter: new Date(NaN) })': "not a date",
        'triggerDagRun({ dagId: "d", allowedStates: ["done"] })': "not a state",
        'triggerDagRun({ dagId: "d", pokeIntervalSeconds: 0 })': "must be positive",
        'registerTask("t", print); registerTask("t", print)': "already has a handler",
    }
    attempts = (f"try {{ {call} }} catch (error) {{ print(String(error)) }}" for call in faults)
    for message, words in zip(printed_by("\n".join(attempts)), faults.values(), strict=True):
        assert message.startswith("ArgumentError") and words in message


def test_a_request_that_fetch_cannot_make_is_refused_by_name():
    assert printed_by("""
        const runtime = new URL("../runtime/transport.js", import.meta.resolve("@sdkloom/airflow/edge"));
        const { Transport } = await import(runtime);
        const body = () => ({ content: "{}", mediaType: "application/json" });
        const call = { id: "search", method: "GET", path: "/", body };
        for (const fetch of [undefined, async (_, { body }) => new Response(body)]) {
          const transport = new Transport({ server: "http://127.0.0.1" }, { fetch });
          print(await transport.text(call).catch(String));
        }
    """) == [
        "ArgumentError: search: fetch cannot send a body with GET; pass a `fetch` that can",
        "{}",
    ]
