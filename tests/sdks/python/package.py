# SPDX-License-Identifier: Apache-2.0

import shutil

from tests.toolchains import ROOT

SDK = ROOT / "sdks/python"
SHOP = ROOT / "tests/sdks/python/shop.yaml"


def copy_sdk(folder):
    """A copy to build in, so that tests neither touch the checkout nor meet each other."""
    built = shutil.ignore_patterns("dist", "build", "__pycache__", ".*")
    return shutil.copytree(SDK, folder / "python", ignore=built)
