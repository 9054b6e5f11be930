# SPDX-License-Identifier: Apache-2.0

"""Proves capability manifests by running scenarios on a real Airflow."""

import shutil
import sys
import tempfile
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from packaging.version import Version

from sdkloom.airflow.conformance.scenarios import read_scenario
from sdkloom.airflow.conformance.subjects import Subject, staged
from sdkloom.airflow.conformance.trials import run_trials
from sdkloom.airflow.conformance.updating import with_claims
from sdkloom.airflow.conformance.verdicts import Results, disagreements, proved
from sdkloom.airflow.environment import PINS
from sdkloom.airflow.processes import RunFailed
from sdkloom.capabilities import Catalog, Manifest, parse_manifest, read_catalog
from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, suggest, unusable
from sdkloom.disk import write_atomically
from sdkloom.workspace import Workspace


def prove(
    workspace: Workspace,
    *,
    sdks: Collection[str] = (),
    scenarios: Collection[str] = (),
    update: bool = False,
    patience: float = 300,
) -> list[Diagnostic]:
    """Where manifests and results disagree. Empty `sdks` and `scenarios` mean all of them."""
    catalog = read_catalog(workspace)
    subjects = read_subjects(workspace, catalog, sdks, scenarios)
    runs = workspace.config.root / "build" / "conformance"
    runs.mkdir(parents=True, exist_ok=True)
    home = Path(tempfile.mkdtemp(prefix="run-", dir=runs))
    try:
        results = _run(subjects, workspace.config.root, home, patience)
    except RunFailed as error:
        message, _, detail = str(error).partition("\n")
        remedy = f"Read the logs in {home / 'output'}."
        return [Diagnostic("conformance-run", message, remedy, detail=detail)]

    findings: list[Diagnostic] = []
    for name, faults in results.items():
        sdk = catalog.sdks[name]
        if sdk.manifest and update:
            _update(workspace, catalog, sdk.manifest, proved(sdk.manifest, sdk.proofs, faults))
        elif sdk.manifest:
            findings += disagreements(sdk.manifest, sdk.proofs, faults)
    if any(any(faults.values()) for faults in results.values()):
        print(f"Airflow's logs are kept in {home}", file=sys.stderr)
    else:
        shutil.rmtree(home)
    return findings


def read_subjects(
    workspace: Workspace, catalog: Catalog, sdks: Collection[str], only: Collection[str]
) -> list[Subject]:
    settings, locate = workspace.config.settings, workspace.config.locate
    configs = settings.conformance.sdks if settings.conformance else {}
    folder = settings.capabilities and settings.capabilities.scenarios
    if not configs or not folder:
        message = "the config needs `conformance.sdks` and `capabilities.scenarios`"
        raise unusable("config-missing", message, "Add them.", locate())
    _require_known(sdks, configs, "in `conformance.sdks`", None)
    _require_known(configs, catalog.sdks, "in `capabilities.sdks`", locate("conformance", "sdks"))
    _require_known(only, [path.stem for path in folder.glob("*.yaml")], "a scenario", None)
    subjects = []
    for sdk in dict.fromkeys(sdks or catalog.sdks):
        config, at = configs.get(sdk), locate("conformance", "sdks", sdk)
        if config is None and not ((manifest := catalog.sdks[sdk].manifest) and manifest.supported):
            continue
        if config is None or bool(config.worker) == bool(config.coordinator):
            message = f"`conformance.sdks.{sdk}` needs either `worker` or `coordinator`"
            raise unusable("config-value", message, "Give one of them.", at)
        names = {name for names in catalog.sdks[sdk].proofs.values() for name in names}
        paths = [folder / f"{name}.yaml" for name in sorted(names) if name in (only or names)]
        scenarios = [
            read_scenario(workspace.sources, path, sdk, config.coordinator) for path in paths
        ]
        subjects.append(Subject(sdk, config, scenarios))
    return subjects


def _require_known(
    words: Iterable[str], known: Collection[str], what: str, at: Location | None
) -> None:
    for word in words:
        if word not in known:
            remedy = suggest(word, known, f"Use one of {', '.join(known)}.")
            raise unusable("config-value", f"`{word}` is not {what}", remedy, at)


def _run(
    subjects: Sequence[Subject], root: Path, home: Path, patience: float
) -> dict[str, Results]:
    results: dict[str, dict[str, list[str]]] = {subject.sdk: {} for subject in subjects}
    scenarios = [scenario for subject in subjects for scenario in subject.scenarios]
    print(f"Starting Airflow for {len(scenarios)} scenarios", file=sys.stderr)
    with staged(subjects, root, home) as (airflow, workers):
        for scenario, faults in run_trials(airflow, scenarios, workers, patience):
            results[scenario.sdk][scenario.name] = faults
            verdict = f"{'FAILED' if faults else 'passed'}  {scenario.sdk}: {scenario.name}"
            print(verdict, *faults, sep="\n          ", file=sys.stderr)
    return dict(results)


def _update(
    workspace: Workspace, catalog: Catalog, manifest: Manifest, wanted: dict[str, bool]
) -> None:
    versions = {"since": PINS["apache-airflow"]}
    target = catalog.sdks[manifest.sdk].config.target
    if target and (package := workspace.config.settings.sdks.get(target)):
        versions["sdk_version"] = Version(package.version).base_version
    path = Path(manifest.file)
    old = path.read_bytes().decode()
    expected = [key for key, claim in manifest.claims.items() if wanted.get(key, claim.supported)]
    # Entries that are shared through anchors cannot be changed one by one.
    with suppress(KeyError, UnusableInput):
        new = with_claims(old, manifest, wanted, versions)
        if (
            parse_manifest(new, manifest.file, catalog.vocabulary, sdk=manifest.sdk).supported
            == expected
        ):
            if new != old:
                write_atomically(path, new.encode())
                print(
                    f"Updated {workspace.relative(path)}. Run `sdkloom generate`.", file=sys.stderr
                )
            return
    remedy = f"Spell out each entry, or claim exactly these by hand: {', '.join(expected)}."
    at = Location(manifest.file, line=1)
    raise unusable("conformance-update", "cannot rewrite the manifest's entries", remedy, at)
