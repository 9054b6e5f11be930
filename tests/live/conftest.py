# SPDX-License-Identifier: Apache-2.0

"""One real Airflow for every live test."""

import shutil
from pathlib import Path

import pytest

from sdkloom.airflow.server import LocalAirflow
from tests.live.proxy import Proxy
from tests.toolchains import TOOLS

SETTINGS = {
    "AIRFLOW__API_AUTH__JWT_ISSUER": "sdkloom-tests",
    # The server renews a token that has 30 s or less left, so every reply carries a new one.
    "AIRFLOW__EXECUTION_API__JWT_EXPIRATION_TIME": "30",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under xdist, one process has the shared Airflow while the others run the remaining tests."""
    for item in items:
        if "airflow" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("airflow"))


@pytest.fixture(scope="session")
def airflow(tmp_path_factory):
    """It has the Dags of dags/. A test may add files to `airflow.dags`, then `wait_for_dags`."""
    server = LocalAirflow(TOOLS, tmp_path_factory.mktemp("airflow"), SETTINGS)
    shutil.copytree(Path(__file__).with_name("dags"), server.dags, dirs_exist_ok=True)
    with server:
        yield server


@pytest.fixture
def proxy(airflow):
    with Proxy(airflow.port) as recording:
        yield recording
