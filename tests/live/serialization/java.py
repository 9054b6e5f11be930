# SPDX-License-Identifier: Apache-2.0

from pathlib import Path

from tests.sdks.java.package import SDK, bundle_command


def build(folder):
    example = SDK / "examples/conformance/src/main/java/example/Conformance.java"
    return bundle_command(Path(__file__).with_name("SharedDags.java"), example)
