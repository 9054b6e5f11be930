# SPDX-License-Identifier: Apache-2.0

"""What a cell of a capability table says, in any format."""

from collections.abc import Callable
from typing import Literal

from sdkloom.capabilities import Catalog, Sdk, Term
from sdkloom.capabilities.vocabulary import Group

Status = Literal["supported", "unsupported", "not-applicable", "not-published"]
_MARKS: dict[Status, str] = {
    "supported": "✓",
    "unsupported": "✗",
    "not-applicable": "n/a",
    "not-published": "n/p",
}


def status(sdk: Sdk, term: Term) -> Status:
    if sdk.manifest is None:
        return "not-published"
    if sdk.manifest.claims[term.key].supported:
        return "supported"
    return "unsupported" if sdk.manifest.applies(term) else "not-applicable"


def proofs(sdk: Sdk, term: Term) -> list[str]:
    return sdk.proofs.get(term.key, []) if status(sdk, term) == "supported" else []


def mark(sdk: Sdk, term: Term, *, dated: bool) -> str:
    version = sdk.manifest.claims[term.key].sdk_version.strip() if sdk.manifest and dated else ""
    words = (_MARKS[status(sdk, term)], version, "proved" if proofs(sdk, term) else "")
    return " ".join(filter(None, words))


def tier(term: Term) -> str:
    return f"{term.tier} †" if term.gate else term.tier


def sections(catalog: Catalog) -> dict[str, list[Group]]:
    found: dict[str, list[Group]] = {}
    for group in catalog.vocabulary.groups:
        found.setdefault(group.section, []).append(group)
    return found


def legend(catalog: Catalog, code: Callable[[str], str], *, central: bool) -> str:
    meanings = ["✓ supported, from the SDK version shown" if central else "✓ supported"]
    if catalog.has_scenarios:
        meanings.append("proved: a scenario tests the claim")
    meanings += ["✗ not supported", "n/a not applicable"]
    if central and any(sdk.manifest is None for sdk in catalog.sdks.values()):
        meanings.append("n/p no manifest published")
    gates = dict.fromkeys(term.gate for term in catalog.vocabulary.terms.values() if term.gate)
    if gates:
        meanings.append(f"† applies only once {' or '.join(map(code, gates))} is supported")
    return f"Marks: {' · '.join(meanings)}."
