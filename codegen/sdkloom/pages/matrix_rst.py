# SPDX-License-Identifier: Apache-2.0

"""The central capability tables in reStructuredText."""

from collections.abc import Iterator

from sdkloom.capabilities import Catalog
from sdkloom.capabilities.vocabulary import Group
from sdkloom.pages import marks
from sdkloom.pages.rst import list_table, text


def comparison(catalog: Catalog) -> str:
    """In the layout of Airflow's own."""
    titles = [text(sdk.title) for sdk in catalog.sdks.values()]
    widths = [30, *(15 for _ in titles)]
    manifests = [sdk.manifest for sdk in catalog.sdks.values()]
    versions = [
        ["Version", *titles],
        ["Min. Airflow version", *(text(m.min_airflow_version) if m else "n/p" for m in manifests)],
        [
            "Current Supervisor Schema Version",
            *(m.supervisor_schema_version if m else "n/p" for m in manifests),
        ],
    ]
    blocks = [list_table("Language SDK versions", widths, versions)]
    for title, groups in marks.sections(catalog).items():
        rows = [["Dimension", *titles], *_rows(catalog, groups)]
        blocks.append(list_table(text(title), widths, rows))
    return "\n\n".join([*blocks, marks.legend(catalog, _literal, central=True)])


def page(catalog: Catalog) -> str:
    """The comparison, and then what Airflow's layout has no place for."""
    unmet, notes = [], []
    for sdk in catalog.sdks.values():
        if sdk.manifest:
            title, claims = text(sdk.title), sdk.manifest.claims
            unmet.append([title, ", ".join(map(_literal, sdk.manifest.unmet_musts)) or "none"])
            notes += [[title, _literal(k), text(c.note)] for k, c in claims.items() if c.note]
    blocks = ["SDK capabilities\n================", comparison(catalog)]
    if unmet:
        blocks.append(list_table("Unmet MUST entries", [15, 60], [["SDK", "Entries"], *unmet]))
    if notes:
        blocks.append(list_table("Notes", [15, 20, 40], [["SDK", "Dimension", "Note"], *notes]))
    return "\n\n".join(blocks) + "\n"


def _rows(catalog: Catalog, groups: list[Group]) -> Iterator[list[str]]:
    sdks = catalog.sdks.values()
    for group in groups:
        if len(groups) > 1:
            yield [f"**{text(group.title)}**", *("" for _ in sdks)]
        for term in group.terms:
            label = f"{_literal(term.id)} ({marks.tier(term)})"
            yield [label, *(marks.mark(sdk, term, dated=True) for sdk in sdks)]


def _literal(key: str) -> str:
    return f"``{key}``"
