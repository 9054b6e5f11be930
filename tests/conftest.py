# SPDX-License-Identifier: Apache-2.0

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDKLOOM_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield
