# SPDX-License-Identifier: Apache-2.0

"""Each SDK's conformance example, built by the command in this repository's config."""

import atexit
import os
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sdkloom.airflow.bundles import read_jar
from sdkloom.airflow.conformance.subjects import Subject
from sdkloom.config import load_config
from tests.toolchains import ROOT, require, run

TOOLCHAINS = {"go": ("go", "Go"), "java": ("mvn", "Maven and a JDK"), "ts": ("npm", "Node.js")}


@dataclass
class Example:
    command: list
    """A bundle's takes `--comm` and `--logs`. A worker's runs in ROOT."""
    env: dict
    is_worker: bool


@cache
def built_example(sdk):
    require(*TOOLCHAINS[sdk])
    config = load_config(ROOT).settings.conformance.sdks[sdk]
    out = Path(tempfile.mkdtemp(prefix=f"example-{sdk}-"))
    atexit.register(shutil.rmtree, out)
    # The fakes put every task in the Dag `dag`.
    env = Subject(sdk, config, ()).environment(out) | {"CONFORMANCE_DAGS": "dag"}
    run(*config.build, cwd=ROOT, env=env)
    if config.worker:
        return Example(list(config.worker), env, is_worker=True)
    if config.coordinator == "executable":
        return Example([f for f in out.iterdir() if not f.suffix], {}, is_worker=False)
    jars = sorted(out.glob("*.jar"))
    main = next(filter(None, (read_jar(jar)[0].get("main-class") for jar in jars)))
    quick = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
    return Example(["java", *quick, "-cp", os.pathsep.join(map(str, jars)), main], {}, False)
