# SPDX-License-Identifier: Apache-2.0

import json

import pytest

from sdkloom.lowering import lower
from sdkloom.sources import Sources
from sdkloom.spec.documents import Spec


@pytest.fixture(scope="session")
def api_of(tmp_path_factory):
    """The IR of an OpenAPI document with these schemas and paths."""
    folder = tmp_path_factory.mktemp("lowering")

    def lower_document(schemas=None, paths=None, **top):
        document = {
            "openapi": "3.1.0",
            "paths": paths or {},
            "components": {"schemas": schemas or {}},
            **top,
        }
        (folder / "spec.json").write_text(json.dumps(document))
        return lower(Spec(folder / "spec.json", Sources(folder)), "api")

    return lower_document
