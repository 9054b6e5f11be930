# SPDX-License-Identifier: Apache-2.0

"""Every case in every language. The format is in docs/testing.md."""

import base64
import json
from email import message_from_bytes, policy

import pytest

from sdkloom import ir
from sdkloom.ir.samples import sample
from tests.generating import generate_package
from tests.languages import toolchain
from tests.vectors.comparing import form_meaning, meaning, url_meaning
from tests.vectors.server import Server, body_of

SECRET = "s3cret"


@pytest.mark.slow
def test_the_package_and_its_examples_pass_the_strict_checks(driver, language):
    toolchain(language).check(driver.package)
    target = driver.workspace.target(language)
    apis = [api for api in map(driver.workspace.api, target.package.apis) if api.groups]
    programs = [
        target.example_program(
            api, [target.call_example(api, g, op) for g in api.groups for op in g.operations]
        )
        for api in apis
    ]
    toolchain(language).check_programs(driver.package, programs)


@pytest.mark.vectors("roundtrip")
def test_roundtrip(driver, case, vector):
    answer = driver.decode(case.api, vector["schema"], vector["json"])
    assert answer["outcome"] == "success", answer
    expected = vector.get("encodes", vector["json"])
    assert meaning(json.loads(answer["json"])) == meaning(expected)

    api = driver.workspace.api(case.api)
    declaration = declaration_of(api, vector["schema"])
    if isinstance(declaration, ir.Model) and expected is not None:
        declared = {field.wire_name for field in declaration.fields}
        assert declared & set(answer["present"]) == declared & set(expected)
    if isinstance(declaration, ir.Union) and expected is not None:
        assert answer["variant"] in [*(variant.name for variant in declaration.variants), "unknown"]
    if "variant" in vector:
        assert answer["variant"] == vector["variant"]


@pytest.mark.vectors("reject")
def test_reject(driver, case, vector):
    answer = driver.decode(case.api, vector["schema"], vector["json"])
    assert answer["outcome"] == "decode", answer
    assert vector.get("path", "") in answer["message"]


@pytest.mark.vectors("requests")
def test_request(driver, case, vector):
    with Server() as server:
        answer = call(driver, case, vector, server)
    assert len(server.requests) == 1, answer
    assert_request(server.requests[0], vector)
    if (
        "body" in vector
        and "json" in server.requests[0].headers.get("Content-Type", "").split(";")[0]
    ):
        assert meaning(json.loads(server.requests[0].body)) == meaning(vector["body"])


@pytest.mark.vectors("responses")
def test_response(driver, case, vector):
    api = driver.workspace.api(case.api)
    with Server([vector]) as server:
        answer = call(
            driver,
            case,
            {**sample_arguments(api, vector), **vector, "client": {"retries": 0}},
            server,
        )
    assert answer["outcome"] == vector["outcome"], answer
    if answer["outcome"] == "error":
        assert (answer["status"], answer["text"]) == (vector["status"], body_of(vector).decode())
        if declaration := "schema" in vector and declaration_of(api, vector["schema"]):
            assert answer["type"] == declaration.name
    if answer["outcome"] == "success" or "schema" in vector:
        assert_value(answer, vector)


@pytest.mark.vectors("exchanges")
def test_exchange(driver, case, vector):
    with Server(vector.get("otherReplies", [{"status": 204}])) as other, Server() as server:
        filled = (
            json.dumps(vector)
            .replace("$OTHER", other.url)
            .replace("$PORT", str(server.server_port))
        )
        vector = json.loads(filled)
        server.replies = vector.get("replies", server.replies)
        answer = call(driver, case, vector, server)
    assert answer["outcome"] == vector["outcome"], answer
    assert SECRET not in answer.get("message", "")
    for host, key in ((server, "requests"), (other, "otherRequests")):
        assert len(host.requests) == len(vector.get(key, []))
        for request, expected in zip(host.requests, vector.get(key, []), strict=True):
            assert_request(request, expected)
    if "waitsMs" in vector:
        assert server.requests[-1].at - server.requests[0].at >= vector["waitsMs"] / 1000
    result = vector.get("result", {})
    assert_value(answer, result)
    assert result.get("headers", {}).items() <= answer.get("headers", {}).items()
    for key in result.keys() & {"status", "seen"}:
        assert answer[key] == result[key]


@pytest.mark.vectors("then")
def test_a_second_spec_leaves_only_its_own_files_and_peoples(language, case, vector, tmp_path):
    def files(root):
        return {
            p.relative_to(root): p.read_bytes() for p in (root / language).rglob("*") if p.is_file()
        }

    reused, fresh = tmp_path / "reused", tmp_path / "fresh"
    generate_package(language, {"api": case.folder / "openapi.yaml"}, reused)
    notes = {path.with_name("notes.txt"): b"mine" for path in files(reused)}
    for path, content in notes.items():
        (reused / path).write_bytes(content)
    for root in (reused, fresh):
        generate_package(language, {"api": case.folder / vector}, root)
    assert files(reused) == files(fresh) | notes


def declaration_of(api, schema):
    type_ = ir.non_null(api.schemas[schema])
    return api.declarations[type_.name] if isinstance(type_, ir.Ref) else None


def find_operation(api, vector):
    """Of an operation with several media types, the method for `encoding` or `contentType`."""
    methods = [
        (group, operation)
        for group in api.groups
        for operation in group.operations
        if operation.id == vector["operationId"]
        and operation.result.encoding == vector.get("encoding", operation.result.encoding)
    ]
    media_type = vector.get("contentType", "").partition(";")[0]
    return next((method for method in methods if method[1].result.accept == media_type), methods[0])


def sample_arguments(api, vector):
    _, operation = find_operation(api, vector)
    params = {
        f"{p.place}:{p.wire_name}": sample(api, p.type, "x")
        for p in operation.parameters
        if p.required
    }
    return {"params": params} | (
        {"body": sample(api, operation.body.type, "x")} if operation.body else {}
    )


def call(driver, case, vector, server):
    group, operation = find_operation(driver.workspace.api(case.api), vector)
    given = dict(vector.get("params", {}))
    if operation.form:
        declared = {p.wire_name for p in operation.parameters if p.place == "form"}
        given |= {
            f"form:{name}": value
            for name, value in vector.get("body", {}).items()
            if name in declared
        }
        if rest := {
            name: value for name, value in vector.get("body", {}).items() if name not in declared
        }:
            given["form:"] = rest
    params = {}
    for key, value in given.items():
        name = next(
            p.name for p in operation.parameters if key in (p.wire_name, f"{p.place}:{p.wire_name}")
        )
        if value is not None:
            params[name] = json.dumps(value)
    client = vector.get("client", {})
    base_path = vector.get("basePath", case.expect.get("basePath", ""))
    return driver.ask(
        do="call",
        api=case.api,
        operation=f"{group.name}.{operation.name}",
        params=params,
        body=json.dumps(vector["body"]) if operation.body and "body" in vector else None,
        paginate=vector.get("paginate", False),
        client=client,
        **({} if "serverVariables" in client else {"baseUrl": server.url + base_path}),
    )


def assert_value(answer, expected):
    if "json" in expected:
        text = answer["json"] if "json" in answer else base64.b64decode(answer["base64"])
        assert meaning(json.loads(text)) == meaning(expected["json"])
    if "items" in expected:
        assert meaning([json.loads(item) for item in answer["items"]]) == meaning(expected["items"])
    if "variant" in expected:
        assert answer["variant"] == expected["variant"]
    if expected.keys() & {"text", "base64"}:
        received = (
            base64.b64decode(answer["base64"]) if "base64" in answer else answer["text"].encode()
        )
        assert received == body_of(expected)


def assert_request(request, expected):
    assert request.method == expected["method"]
    assert url_meaning(request.target) == url_meaning(expected["target"])
    for name, value in expected.get("headers", {}).items():
        assert request.headers.get_all(name) == (None if value is None else [value]), name
    if "sentText" in expected:
        assert request.body.decode() == expected["sentText"]
    if "sentJson" in expected:
        assert meaning(json.loads(request.body)) == meaning(expected["sentJson"])
    if "sentForm" in expected:
        assert form_meaning(request.body.decode()) == form_meaning(expected["sentForm"])
    if "parts" in expected:
        head = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
        parts = list(message_from_bytes(head + request.body, policy=policy.HTTP).iter_parts())
        parts.sort(key=lambda part: part.get_param("name", header="content-disposition"))
        wanted_parts = sorted(expected["parts"], key=lambda part: part["name"])
        for part, wanted in zip(parts, wanted_parts, strict=True):
            assert_part(part, wanted)


def assert_part(part, wanted):
    assert part.get_param("name", header="content-disposition") == wanted["name"]
    assert (part.get_filename() is not None) == wanted.get("file", False)
    content = part.get_payload(decode=True)
    if "json" in wanted:
        assert meaning(json.loads(content)) == meaning(wanted["json"])
    else:
        assert content == body_of(wanted)
    if "contentType" in wanted:
        assert part.get_content_type() == wanted["contentType"]
