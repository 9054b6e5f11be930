# SPDX-License-Identifier: Apache-2.0

from pathlib import Path

from tests.languages import java
from tests.toolchains import ROOT


def build(folder):
    source = Path(__file__).with_name("Lifecycle.java")
    return java.java(java.compile_sources([source], java.build(ROOT / "sdks/java")), source.stem)
