# SPDX-License-Identifier: Apache-2.0

from pathlib import Path

from tests.languages.go import go
from tests.toolchains import ROOT


def build(folder):
    source = Path(__file__).with_suffix(".go")
    go("build", "-o", folder / "bundle", source, cwd=ROOT / "sdks/go/task")
    return [folder / "bundle"]
