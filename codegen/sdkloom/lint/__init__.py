# SPDX-License-Identifier: Apache-2.0

"""Whether a spec obeys the OpenAPI or JSON Schema standard. Lowering judges whether we can use it."""

from sdkloom.diagnostics import Diagnostic
from sdkloom.lint.bundle import Bundle
from sdkloom.lint.shapes import json_schema_flaws
from sdkloom.spec.documents import Spec


def validate(spec: Spec) -> list[Diagnostic]:
    """Nothing for a document of a kind that we do not read: lowering refuses that."""
    root = spec.root
    if not isinstance(root.value, dict) or "swagger" in root:
        return []
    version = ".".join(root.text("openapi").split(".")[:2])
    if "openapi" in root and version not in ("3.0", "3.1"):
        return []
    bundle = Bundle(spec)
    if "openapi" in root:
        from sdkloom.lint.openapi import openapi_flaws

        flaws = openapi_flaws(bundle, version)
    else:
        flaws = json_schema_flaws(bundle)
    return list(dict.fromkeys([*bundle.diagnostics, *flaws]))
