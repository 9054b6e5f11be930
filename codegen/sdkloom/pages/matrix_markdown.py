# SPDX-License-Identifier: Apache-2.0

"""The capability tables in Markdown."""

from collections.abc import Iterable

from sdkloom.capabilities import Catalog, Manifest, Sdk, Term
from sdkloom.pages import marks
from sdkloom.pages.markdown import NONE, code, compact_table, table, text
from sdkloom.targets.rendering import Templates

_README_HEADER = ("Dimension", "Tier", "Supported", "Since (Airflow)", "Since (SDK)", "Notes")
_NOUNS = {"states": "state", "capabilities": "capability"}


def readme_block(catalog: Catalog, sdk: Sdk) -> str:
    """One SDK's table, in the layout of Airflow's own."""
    manifest = sdk.manifest
    assert manifest
    rows: list[list[str]] = []
    for group in catalog.vocabulary.groups:
        rows.append([f"**{text(group.title)}**", "", "", "", "", ""])
        for term in group.terms:
            claim = manifest.claims[term.key]
            rows.append([
                f"{_NOUNS[term.kind]}: {code(term.id)}",
                marks.tier(term),
                marks.mark(sdk, term, dated=False),
                text(claim.since) or NONE,
                text(claim.sdk_version) or NONE,
                text(claim.note),
            ])  # fmt: skip
    return (
        f"*Min. Airflow version: {text(manifest.min_airflow_version)}"
        f" · supervisor schema: {manifest.supervisor_schema_version}*\n\n"
        f"{table(_README_HEADER, rows)}\n\n*{marks.legend(catalog, code, central=False)}*"
    )


def comparison(catalog: Catalog) -> str:
    """All SDKs side by side, for a place within someone's page."""
    blocks = [_summary(catalog)]
    for group in catalog.vocabulary.groups:
        blocks += [f"**{text(group.title)}**", _terms_table(catalog, group.terms)]
    return "\n\n".join([*blocks, f"*{marks.legend(catalog, code, central=True)}*"])


def page(catalog: Catalog, templates: Templates) -> str:
    featured = [term for term in catalog.vocabulary.terms.values() if term.featured]
    return templates.render(
        "capabilities.md.jinja",
        summary=_summary(catalog),
        featured=_terms_table(catalog, featured) if featured else "",
        legend=marks.legend(catalog, code, central=True),
        groups=[
            (text(group.title), _terms_table(catalog, group.terms))
            for group in catalog.vocabulary.groups
        ],
        details=[
            (text(sdk.title), rows)
            for sdk in catalog.sdks.values()
            if sdk.manifest and (rows := _details(sdk, sdk.manifest))
        ],
    )


def _summary(catalog: Catalog) -> str:
    def column(sdk: Sdk) -> list[str]:
        if sdk.manifest is None:
            return ["n/p"] * len(labels)
        return [
            text(sdk.manifest.min_airflow_version),
            sdk.manifest.supervisor_schema_version,
            f"{len(sdk.manifest.supported)} of {len(sdk.manifest.claims)}",
            "<br>".join(map(code, sdk.manifest.unmet_musts)) or "none",
        ]

    labels = ["Min. Airflow version", "Supervisor schema", "Supported", "Unmet MUST entries"]
    columns = map(column, catalog.sdks.values())
    return table(["SDK", *_titles(catalog)], zip(labels, *columns, strict=True))


def _terms_table(catalog: Catalog, terms: Iterable[Term]) -> str:
    rows = (
        [
            code(term.id),
            marks.tier(term),
            *(marks.mark(sdk, term, dated=True) for sdk in catalog.sdks.values()),
            text(term.about),
        ]
        for term in terms
    )
    return table(["Dimension", "Tier", *_titles(catalog), "Meaning"], rows)


def _details(sdk: Sdk, manifest: Manifest) -> str:
    rows = (
        [
            code(key),
            marks.mark(sdk, claim.term, dated=True),
            text(claim.since),
            ", ".join(map(code, marks.proofs(sdk, claim.term))),
            text(claim.note),
        ]
        for key, claim in manifest.claims.items()
        if claim.supported or claim.note
    )
    return compact_table(["Dimension", "Supported", "Since (Airflow)", "Scenarios", "Notes"], rows)


def _titles(catalog: Catalog) -> list[str]:
    return [text(sdk.title) for sdk in catalog.sdks.values()]
