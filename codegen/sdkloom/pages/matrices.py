# SPDX-License-Identifier: Apache-2.0

"""Where the capability tables go: whole files, and regions between Airflow's markers."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from sdkloom.capabilities import Catalog, Sdk, Term, read_catalog
from sdkloom.config.capabilities import CapabilitiesConfig
from sdkloom.diagnostics import unusable
from sdkloom.pages import marks, matrix_markdown, matrix_rst
from sdkloom.plan import Output, Region
from sdkloom.workspace import Workspace

T = TypeVar("T")
JSON_FORMAT = 1
_MARKER = "{} AUTO-GENERATED LANG-SDK COMPAT MATRIX"
_MARKDOWN_COMMENT, _RST_COMMENT = "<!-- {} -->", ".. {}"


def matrices(workspace: Workspace, config: CapabilitiesConfig) -> Output:
    catalog, output = read_catalog(workspace), Output()

    def by_suffix(path: Path, key: str, formats: Mapping[str, T]) -> T:
        if path.suffix.lower() not in formats:
            message, at = (
                f"{path.name} names no format",
                workspace.config.locate("capabilities", key),
            )
            raise unusable("config-value", message, f"End it in {' or '.join(formats)}.", at)
        return formats[path.suffix.lower()]

    def add_region(path: Path, comment: str, text: str) -> None:
        begin, end = (comment.format(_MARKER.format(word)) for word in ("BEGIN", "END"))
        output.regions.append(Region(workspace.relative(path), begin, end, f"\n{text}\n\n"))

    pages: dict[str, Callable[[Catalog], str]] = {
        ".md": lambda catalog: matrix_markdown.page(catalog, workspace.templates("pages")),
        ".rst": matrix_rst.page,
        ".json": _json,
    }
    regions = {
        ".md": (_MARKDOWN_COMMENT, matrix_markdown.comparison),
        ".rst": (_RST_COMMENT, matrix_rst.comparison),
    }
    for path in config.matrices:
        output.files[workspace.relative(path)] = by_suffix(path, "matrices", pages)(catalog)
    for path in config.matrix_regions:
        comment, render = by_suffix(path, "matrix-regions", regions)
        add_region(path, comment, render(catalog))
    for sdk in catalog.sdks.values():
        for path in sdk.config.readmes if sdk.manifest else ():
            add_region(path, _MARKDOWN_COMMENT, matrix_markdown.readme_block(catalog, sdk))
    return output


def _json(catalog: Catalog) -> str:
    sdks = catalog.sdks.values()
    document = {
        "format": JSON_FORMAT,
        "sdks": {sdk.name: _sdk_json(sdk) for sdk in sdks},
        "entries": [
            {
                "key": term.key,
                "id": term.id,
                "kind": term.kind,
                "mode": term.mode or None,
                "group": group.title,
                "tier": term.tier,
                "gate": term.gate or None,
                "about": term.about,
                "sdks": {sdk.name: _claim_json(sdk, term) for sdk in sdks},
            }
            for group in catalog.vocabulary.groups
            for term in group.terms
        ],
    }
    return json.dumps(document, indent=2) + "\n"


def _sdk_json(sdk: Sdk) -> dict[str, Any]:
    if sdk.manifest is None:
        return {"title": sdk.title}
    return {
        "title": sdk.title,
        "min_airflow_version": sdk.manifest.min_airflow_version,
        "supervisor_schema_version": sdk.manifest.supervisor_schema_version,
        "unmet_musts": sdk.manifest.unmet_musts,
    }


def _claim_json(sdk: Sdk, term: Term) -> dict[str, Any]:
    facts: dict[str, Any] = {"status": marks.status(sdk, term)}
    if sdk.manifest:
        claim = sdk.manifest.claims[term.key]
        facts |= {"since": claim.since, "sdk_version": claim.sdk_version, "note": claim.note}
    facts["scenarios"] = marks.proofs(sdk, term)
    return {name: value for name, value in facts.items() if value}
