# SPDX-License-Identifier: Apache-2.0

from tests.languages import java
from tests.toolchains import ROOT

SDK = ROOT / "sdks/java"
MSGPACK = "org.msgpack:msgpack-core:0.9.12"


def task_runtime():
    """Its classpath, compiled under the strict checks."""
    sources = (SDK / "task/src/main/java").rglob("*.java")
    return java.compile_sources(sources, [*java.build(SDK), *java.jars(MSGPACK)])


def bundle_command(main, *others):
    """What starts the bundle whose `main` is in the first of these files."""
    return java.java(java.compile_sources([main, *others], task_runtime()), main.stem)
