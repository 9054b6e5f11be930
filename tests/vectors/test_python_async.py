# SPDX-License-Identifier: Apache-2.0

"""Python has two clients. test_vectors.py calls the sync one, and this file the async one."""

import pytest

from tests.vectors import test_vectors
from tests.vectors.conftest import CASES
from tests.vectors.driver import Driver

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("python")]

test_request = test_vectors.test_request
test_response = test_vectors.test_response
test_exchange = test_vectors.test_exchange


class AsyncDriver(Driver):
    def ask(self, **order):
        return super().ask(**order, **{"async": True})


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    specs = {case.api: case.folder / "openapi.yaml" for case in CASES}
    with AsyncDriver("python", specs, tmp_path_factory.mktemp("async")) as running:
        yield running
