# SPDX-License-Identifier: Apache-2.0

import json
import shutil
from pathlib import Path

from tests.airflow.examples import built_example
from tests.toolchains import ROOT

SDK = ROOT / "sdks/typescript"


def copy_sdk(folder):
    """A copy to build in, so that tests neither touch the checkout nor meet each other."""
    built = shutil.ignore_patterns("dist", "build", "node_modules")
    return shutil.copytree(SDK, folder / "typescript", ignore=built)


def installed_program(name, source):
    """A file of plain JavaScript, in a project that has installed the SDK's packed tarball."""
    program = Path(built_example("ts").env["CONFORMANCE_OUT"], name)
    program.write_text(source, encoding="utf-8")
    return program


def worker_command(**options):
    source = Path(__file__).with_name("typescript_worker.mjs").read_text(encoding="utf-8")
    return ["node", installed_program("test-worker.mjs", source), json.dumps(options)]
