# SPDX-License-Identifier: Apache-2.0

import sys
from pathlib import Path

from tests.languages.python import check_programs
from tests.sdks.python.package import copy_sdk


def build(folder):
    package = copy_sdk(folder)
    source = Path(__file__).with_name("python_program.py").read_text(encoding="utf-8")
    check_programs(package, [source])
    return ["env", f"PYTHONPATH={package / 'src'}", sys.executable, package / "build/program0.py"]
