# SPDX-License-Identifier: Apache-2.0

"""The vocabulary, manifests and scenarios that a config names, read together."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sdkloom.capabilities.manifest import Manifest, parse_manifest
from sdkloom.capabilities.nodes import reading
from sdkloom.capabilities.vocabulary import Vocabulary, parse_vocabulary
from sdkloom.config.capabilities import ManifestConfig
from sdkloom.diagnostics import Diagnostic, UnusableInput, unusable
from sdkloom.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class Sdk:
    name: str
    title: str
    config: ManifestConfig
    manifest: Manifest | None
    proofs: Mapping[str, list[str]]
    """For each key, the names of the scenarios that test it in this SDK."""


@dataclass(frozen=True)
class Catalog:
    vocabulary: Vocabulary
    sdks: Mapping[str, Sdk]
    has_scenarios: bool


def read_catalog(workspace: Workspace) -> Catalog:
    """Raises UnusableInput with the faults of every file."""
    return workspace.once("catalog", lambda: _read(workspace))


def _read(workspace: Workspace) -> Catalog:
    config, locate = workspace.config.settings.capabilities, workspace.config.locate
    if config is None:
        remedy = "Add one that names a vocabulary and manifests."
        raise unusable("config-missing", "the config has no `capabilities` table", remedy, locate())
    text = workspace.sources.read_text(config.vocabulary, locate("capabilities", "vocabulary"))
    vocabulary = parse_vocabulary(text, str(config.vocabulary))

    faults: list[Diagnostic] = []
    proofs: dict[str, dict[str, list[str]]] = {name: {} for name in config.sdks}
    for path in _scenario_files(workspace, config.scenarios):
        with _gathering(faults), reading(workspace.sources.read_text(path), str(path)) as root:
            root.require("proves")
            keys = root["proves"].choices(vocabulary.terms, "in the vocabulary")
            for name in root["sdks"].choices(config.sdks, "an SDK") or config.sdks:
                for key in keys:
                    proofs[name].setdefault(key, []).append(path.stem)
    sdks = {}
    for name, sdk in config.sdks.items():
        with _gathering(faults):
            sdks[name] = Sdk(
                name=name,
                title=sdk.title or name,
                config=sdk,
                manifest=_manifest(workspace, vocabulary, name, sdk),
                proofs=proofs[name],
            )
    if faults:
        raise UnusableInput(*faults)
    return Catalog(vocabulary, sdks, has_scenarios=config.scenarios is not None)


def _manifest(
    workspace: Workspace, vocabulary: Vocabulary, name: str, sdk: ManifestConfig
) -> Manifest | None:
    if sdk.manifest is None:
        return None
    at = workspace.config.locate("capabilities", "sdks", name, "manifest")
    built = workspace.config.settings.sdks.get(sdk.target) if sdk.target else None
    version = built.version if built else ""
    text = workspace.sources.read_text(sdk.manifest, at)
    return parse_manifest(text, str(sdk.manifest), vocabulary, sdk=name, version=version)


def _scenario_files(workspace: Workspace, folder: Path | None) -> list[Path]:
    return workspace.sources.glob(folder, "*.yaml") if folder else []


@contextmanager
def _gathering(faults: list[Diagnostic]) -> Iterator[None]:
    try:
        yield
    except UnusableInput as error:
        faults += error.diagnostics
