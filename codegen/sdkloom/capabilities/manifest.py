# SPDX-License-Identifier: Apache-2.0

"""One SDK's `capabilities.yaml`, read against the vocabulary."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import reduce
from typing import Any

from packaging.version import InvalidVersion, Version

from sdkloom.capabilities.nodes import Node, reading
from sdkloom.capabilities.vocabulary import KINDS, Term, Vocabulary
from sdkloom.diagnostics import Location, suggest
from sdkloom.spec.parsing import parse

_VERSION_KEYS = ("since", "sdk_version")


@dataclass(frozen=True, kw_only=True)
class Claim:
    term: Term
    supported: bool
    since: str
    sdk_version: str
    note: str
    source: Location


@dataclass(frozen=True, kw_only=True)
class Manifest:
    sdk: str
    file: str
    min_airflow_version: str
    supervisor_schema_version: str
    claims: Mapping[str, Claim]
    """By key, in display order."""

    @property
    def supported(self) -> list[str]:
        return [key for key, claim in self.claims.items() if claim.supported]

    @property
    def unmet_musts(self) -> list[str]:
        """A MUST behind an unsupported gate asks for nothing."""
        return [
            key
            for key, claim in self.claims.items()
            if claim.term.tier == "MUST" and not claim.supported and self.applies(claim.term)
        ]

    def applies(self, term: Term) -> bool:
        return not term.gate or self.claims[term.gate].supported


def parse_manifest(
    text: str, file: str, vocabulary: Vocabulary, *, sdk: str, version: str = ""
) -> Manifest:
    """Raises UnusableInput with every fault. `version` is the SDK's own, where it is known."""
    with reading(text, file) as root:
        root.expect_keys(("sdk", "min_airflow_version", "supervisor_schema_version", *KINDS))
        if (named := root["sdk"].text()) != sdk and root["sdk"].present:
            message = f"the manifest of `{sdk}` says that it is for `{named}`"
            root["sdk"].fault("capability-sdk", message, f"Write `sdk: {sdk}`.")
        for kind in KINDS:
            _check_ids(root[kind], kind, vocabulary)
        entries = {
            key: reduce(Node.__getitem__, term.path, root) for key, term in vocabulary.terms.items()
        }
        claims = {key: _claim(entries[key], term) for key, term in vocabulary.terms.items()}
        for key, claim in claims.items():
            if claim.supported and (gate := claim.term.gate) and entries[gate].present:
                _check_gate(entries[key], claim, claims[gate])
            if claim.sdk_version and _is_version(version):
                _check_released(entries[key], claim, version)
        return Manifest(
            sdk=sdk,
            file=file,
            min_airflow_version=_version(root["min_airflow_version"]),
            supervisor_schema_version=_date(root["supervisor_schema_version"]),
            claims=claims,
        )


def supported_keys(text: str, file: str) -> list[str]:
    """What a manifest claims, unchecked: one from an older release may have another vocabulary."""

    def walk(node: Any, path: tuple[str, ...]) -> Iterator[str]:
        if isinstance(node, dict) and node.get("supported") is True:
            yield "/".join(path[1:])
        elif isinstance(node, dict):
            for key, child in node.items():
                yield from walk(child, (*path, key))

    return list(walk(parse(text, file), ()))


def _check_ids(section: Node, kind: str, vocabulary: Vocabulary) -> None:
    kinds = {term.id: term.kind for term in vocabulary.terms.values()}
    listed = section.names()
    absent = [id_ for id_ in kinds if kinds[id_] == kind and id_ not in listed]
    for id_ in listed:
        if id_ not in kinds:
            remedy = suggest(id_, absent, "Remove it, or add it to the vocabulary.")
            section[id_].fault("capability-unknown", f"`{id_}` is not in the vocabulary", remedy)
        elif kinds[id_] != kind:
            message = f"`{id_}` is not one of the {kind}"
            section[id_].fault("capability-unknown", message, f"Move it under `{kinds[id_]}`.")
        elif id_ not in vocabulary.terms:
            section[id_].expect_keys(_modes(id_, vocabulary))
    for id_ in absent if isinstance(section.value, dict) else ():
        entry = "{supported: false}"
        if modes := _modes(id_, vocabulary):
            entry = "{" + ", ".join(f"{mode}: {entry}" for mode in modes) + "}"
        section.fault("capability-missing", f"`{kind}` lacks `{id_}`", f"Add `{id_}: {entry}`.")


def _modes(id_: str, vocabulary: Vocabulary) -> list[str]:
    return [term.mode for term in vocabulary.terms.values() if term.id == id_ and term.mode]


def _claim(entry: Node, term: Term) -> Claim:
    entry.expect_keys(("supported",), (*_VERSION_KEYS, "note"))
    for key in _VERSION_KEYS:
        if entry["supported"].value is False and entry[key].present:
            message = f"`{term.key}` is not supported, so it cannot have `{key}`"
            remedy = f"Remove `{key}`, or write `supported: true`."
            entry[key].fault("capability-since", message, remedy)
    since, sdk_version = (_version(entry[k]) if entry[k].present else "" for k in _VERSION_KEYS)
    return Claim(
        term=term,
        supported=entry["supported"].flag(),
        since=since,
        sdk_version=sdk_version,
        note=entry["note"].optional_text(),
        source=entry.at,
    )


def _check_gate(entry: Node, claim: Claim, gate: Claim) -> None:
    key, gate_key = claim.term.key, gate.term.key
    if not gate.supported:
        message = f"`{key}` is supported, but its gate `{gate_key}` is not"
        remedy = f"Support `{gate_key}` first, or write `supported: false`."
        entry["supported"].fault("capability-gate", message, remedy)
    for field in _VERSION_KEYS:
        own, gates = getattr(claim, field), getattr(gate, field)
        if own and gates and Version(own) < Version(gates):
            message = f"`{key}` dates from {own}, before its gate `{gate_key}` ({gates})"
            entry[field].fault("capability-order", message, f"Write {gates} or later.")


def _check_released(entry: Node, claim: Claim, version: str) -> None:
    """A beta may already claim the release that it leads to."""
    if Version(claim.sdk_version) > Version(Version(version).base_version):
        message = f"`{claim.term.key}` dates from {claim.sdk_version}, but the SDK is at {version}"
        remedy = f"Write {version} or earlier, or raise the SDK's version in the config."
        entry["sdk_version"].fault("capability-order", message, remedy)


def _version(node: Node) -> str:
    return _spelled(node, _is_version, "a version", "3.4.0")


def _date(node: Node) -> str:
    return _spelled(node, _is_date, "a date", "2026-12-01")


def _spelled(node: Node, is_right: Callable[[str], bool], what: str, example: str) -> str:
    if is_right(text := node.text()):
        return text
    if text or node.value == "":
        node.fault("capability-version", f"`{text}` is not {what}", f"Write it like {example}.")
    return ""


def _is_version(text: str) -> bool:
    try:
        return bool(Version(text))
    except InvalidVersion:
        return False


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
