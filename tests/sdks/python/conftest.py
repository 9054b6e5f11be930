# SPDX-License-Identifier: Apache-2.0

import sys
from importlib import import_module

import pytest

from tests.generating import generate_package
from tests.sdks.python.package import SDK, SHOP

sys.path.append(str(SDK / "src"))


@pytest.fixture(scope="session")
def shop_package(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    generate_package("python", {"shop": SHOP}, root)
    return root / "python"


@pytest.fixture(scope="session")
def sdk(shop_package):
    """The package generated from shop.yaml, imported."""
    sys.path.append(str(shop_package / "src"))
    import_module("shop_client.shop")
    return import_module("shop_client")


@pytest.fixture
def m(sdk):
    return sdk.shop.models
