# SPDX-License-Identifier: Apache-2.0

"""Hostile sizes, through the command line, with 1 GiB of memory and two seconds of CPU."""

import json
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

HEAD = "openapi: 3.1.0\ninfo: {title: t, version: '1'}\n"


def circle(length):
    schemas = {
        f"S{i}": {"$ref": f"#/components/schemas/S{(i + 1) % length}"} for i in range(length)
    }
    return json.dumps({"openapi": "3.1.0", "components": {"schemas": schemas}})


def bomb():
    levels = (f"x-{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12))
    return f"{HEAD}x-0: &a0 lol\n{''.join(levels)}"


def referring_to(file):
    return f"{HEAD}components: {{schemas: {{A: {{$ref: {file}}}}}}}"


INPUTS = {
    "circle": ("circular-ref", lambda: {"a.json": circle(2000)}),
    "circle of files": (
        "circular-ref",
        lambda: {
            "a.yaml": referring_to("b.yaml"),
            "b.yaml": "$ref: c.yaml",
            "c.yaml": "$ref: b.yaml",
        },
    ),
    "alias bomb": ("too-large", lambda: {"a.yaml": bomb()}),
    "deep JSON": ("too-deep", lambda: {"a.json": '{"a":' * 100_000 + "1" + "}" * 100_000}),
    "deep JSON by reference": (
        "too-deep",
        lambda: {"a.yaml": referring_to("b.json"), "b.json": "[" * 100_000 + "]" * 100_000},
    ),
    "deep flow YAML": (
        "too-deep",
        lambda: {"a.yaml": f"{HEAD}x-a: {'[' * 100_000}{']' * 100_000}"},
    ),
    "deep block YAML": ("too-deep", lambda: {"a.yaml": f"{HEAD}x-a:\n{'- ' * 100_000}1"}),
    "65 MiB": ("too-large", lambda: {"a.json": " " * (65 << 20)}),
    "Swagger": ("swagger-2", lambda: {"a.yaml": "swagger: '2.0'"}),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (2, 2))


@pytest.mark.parametrize("kind", INPUTS)
def test_refused(kind, tmp_path):
    code, make = INPUTS[kind]
    files = make()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [
        sys.executable,
        "-m",
        "sdkloom",
        "generate",
        "--spec",
        next(iter(files)),
        "--out",
        "out",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 2, done.stderr
    assert f"error[{code}]" in done.stderr
    assert not (tmp_path / "out").exists()
