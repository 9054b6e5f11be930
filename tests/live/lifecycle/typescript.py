# SPDX-License-Identifier: Apache-2.0

from pathlib import Path

from tests.languages.typescript import check_programs
from tests.sdks.typescript_package import copy_sdk


def build(folder):
    package = copy_sdk(folder)
    check_programs(package, [Path(__file__).with_suffix(".ts").read_text(encoding="utf-8")])
    return ["node", package / "build/program0.js"]
