# SPDX-License-Identifier: Apache-2.0

"""Scenario results against a manifest's claims."""

from collections.abc import Iterator, Mapping

from sdkloom.capabilities import Manifest
from sdkloom.diagnostics import Diagnostic

Results = Mapping[str, list[str]]
"""The faults of each scenario that ran."""
Proofs = Mapping[str, list[str]]

_UPDATE = "run `sdkloom airflow conformance --update`"


def proved(manifest: Manifest, proofs: Proofs, results: Results) -> dict[str, bool]:
    """For each key that the results settle, whether all its scenarios passed, and its gate's."""

    def settle(key: str) -> bool | None:
        names = proofs.get(key, [])
        if not names or any(results.get(name) for name in names):
            return False
        if not all(name in results for name in names):
            return None
        return settle(gate) if (gate := manifest.claims[key].term.gate) else True

    return {key: verdict for key in manifest.claims if (verdict := settle(key)) is not None}


def disagreements(manifest: Manifest, proofs: Proofs, results: Results) -> Iterator[Diagnostic]:
    for key, holds in proved(manifest, proofs, results).items():
        claim, names = manifest.claims[key], proofs.get(key, [])
        if holds and not claim.supported:
            message = f"`{key}` is denied, but it passes: {', '.join(names)}"
            yield Diagnostic("understated", message, f"Claim it, or {_UPDATE}.", claim.source)
        elif claim.supported and not holds:
            faults = [f"{name}: {fault}" for name in names for fault in results.get(name, ())]
            cause = "a scenario fails" if faults else "its gate is not proved"
            message = f"`{key}` is claimed, but {cause if names else 'it has no scenario'}"
            remedy = f"{'Mend the SDK' if names else 'Write one'}, or {_UPDATE}."
            yield Diagnostic("overstated", message, remedy, claim.source, detail="\n".join(faults))
