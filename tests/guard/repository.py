# SPDX-License-Identifier: Apache-2.0

"""A scratch repository, and the command line run in it."""

import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO

from sdkloom.cli import main

HEADER = "Copyright 2020-2022 Acme Ltd\n\nShare it kindly.\n"
SPEC = """\
openapi: 3.1.0
info: {title: Shop, version: "1"}
paths:
  /pets:
    get:
      operationId: listPets
      responses:
        "200":
          description: The pets.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pet"}
components:
  schemas:
    Pet:
      type: object
      description: Un café, 猫.
      properties:
        name: {type: string}
        owner: {$ref: "parts/owner.yaml"}
"""
OWNER = "type: object\nproperties:\n  city: {type: string}\n"
OVERLAY = """\
overlay: 1.0.0
info: {title: Names, version: "1"}
actions:
  - target: $.info
    update: {description: Größe first}
"""
DEPOT = '{"$defs": {"Crate": {"type": "object", "properties": {"size": {"type": "integer"}}}}}\n'
CONFIG = """\
[apis.shop]
spec = "specs/shop.yaml"
overlays = ["specs/overlay.yaml"]

[apis.depot]
spec = "specs/depot.json"

[sdks.typescript]
out = "sdk"
description = "Für alle"

[exclusions]
gitattributes = true
pre-commit = true
prettierignore = true
rat-excludes = true

[headers]
file = "HEADER.txt"
exclude = ["/specs/", "/sdkloom.toml"]
"""
PROJECT = {
    "sdkloom.toml": CONFIG,
    "HEADER.txt": HEADER,
    "specs/shop.yaml": SPEC,
    "specs/parts/owner.yaml": OWNER,
    "specs/overlay.yaml": OVERLAY,
    "specs/depot.json": DEPOT,
}
MODELS = "sdk/src/shop/models.ts"
MANIFEST = ".sdkloom-manifest.json"


@dataclass
class Run:
    status: int
    out: str
    err: str


class Repository:
    def __init__(self, root, files):
        self.root = root
        root.mkdir(parents=True)
        self.git("init", "--quiet")
        self.write(files)

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(content.encode() if type(content) is str else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        """An edit that keeps the file's time stamps."""
        assert old in self.read(path)
        before = (self.root / path).stat()
        self.write({path: self.read(path).replace(old, new)})
        os.utime(self.root / path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def snapshot(self):
        """Every file's bytes, and None for every folder."""
        paths = (path.relative_to(self.root) for path in self.root.rglob("*"))
        return {
            path.as_posix(): None
            if (self.root / path).is_dir()
            else (self.root / path).read_bytes()
            for path in paths
            if path.parts[0] != ".git"
        }

    def run(self, *arguments):
        out, err = StringIO(), StringIO()
        with chdir(self.root), redirect_stdout(out), redirect_stderr(err):
            status = main(list(map(str, arguments)))
        return Run(status, out.getvalue(), err.getvalue())

    def generate(self, *arguments):
        result = self.run("generate", *arguments)
        assert result.status == 0, result.err
        return result

    def findings(self, *arguments):
        """The exit status, and the code, file and line of each diagnostic."""
        result = self.run(*arguments, "--format", "json")
        return result.status, [(d["code"], d["file"], d["line"]) for d in json.loads(result.out)]

    def codes(self, *arguments):
        status, findings = self.findings(*arguments)
        return status, {(code, file) for code, file, _ in findings}

    def start(self, *arguments, prelude=""):
        """The command line in a process of its own, after some Python."""
        program = f"{prelude}\nimport sys, sdkloom.cli\nsys.exit(sdkloom.cli.main())"
        command = [sys.executable, "-c", program, *arguments]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, cwd=self.root, stdout=pipe, stderr=pipe, text=True)

    def spawn(self, *arguments, prelude=""):
        with self.start(*arguments, prelude=prelude) as process:
            out, err = process.communicate()
        return Run(process.returncode, out, err)

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *map(str, arguments)]
        return subprocess.run(command, cwd=self.root, check=check, capture_output=True, text=True)

    def commit(self, check=True):
        self.git("add", "--all")
        return self.git("commit", "--allow-empty", "--message", "Change", check=check)
