# SPDX-License-Identifier: Apache-2.0

"""Whether the rest of the repository bears a manifest out."""

import re
from collections.abc import Iterator

from sdkloom.capabilities.catalog import read_catalog
from sdkloom.diagnostics import Diagnostic, Location
from sdkloom.workspace import Workspace


def unproven_claims(workspace: Workspace) -> Iterator[Diagnostic]:
    catalog = read_catalog(workspace)
    for sdk in catalog.sdks.values():
        for key, claim in sdk.manifest.claims.items() if sdk.manifest else ():
            if catalog.has_scenarios and claim.supported and key not in sdk.proofs:
                message = f"{sdk.title} claims `{key}`, and no scenario proves it"
                remedy = f"Add a scenario with `proves: [{key}]`, or write `supported: false`."
                yield Diagnostic("capability-unproven", message, remedy, claim.source)


def schema_version_faults(workspace: Workspace) -> Iterator[Diagnostic]:
    for sdk in read_catalog(workspace).sdks.values():
        path, name = sdk.config.schema_version_file, sdk.config.schema_version_constant
        if sdk.manifest is None or path is None:
            continue
        at = workspace.config.locate("capabilities", "sdks", sdk.name, "schema-version-file")
        found = _constant(workspace.sources.read_text(path, at), name)
        claimed, file = sdk.manifest.supervisor_schema_version, workspace.relative(path)
        if found is None:
            remedy = (
                "Name the file and constant in `schema-version-file` and `schema-version-constant`."
            )
            yield Diagnostic("capability-schema", f"{file} does not define `{name}`", remedy, at)
        elif found != claimed:
            message = f"the manifest says {claimed}, but `{name}` in {file} is {found}"
            at = Location(sdk.manifest.file, "/supervisor_schema_version")
            yield Diagnostic("capability-schema", message, f'Write "{found}".', at)


def _constant(source: str, name: str) -> str | None:
    """The value of `NAME = "x"` after any keywords and type, or of a property. Not in a comment."""
    definition = rf"""^[\w \t]*\b{re.escape(name)}\b[\w \t:\[\]]*=\s*["']?([\w.-]+)"""
    match = re.search(definition, source, re.MULTILINE)
    return match[1] if match else None
