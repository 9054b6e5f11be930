# SPDX-License-Identifier: Apache-2.0

"""The rows that compare with the last release, and those that follow from a version."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from packaging.version import InvalidVersion, Version

from sdkloom.capabilities import read_catalog, supported_keys
from sdkloom.config.sdks import TARGETS, TargetName
from sdkloom.diagnostics import UnusableInput
from sdkloom.diff import Change, compare
from sdkloom.diff.rendering import line
from sdkloom.lowering import lower
from sdkloom.release.history import History, Release
from sdkloom.release.packages import release_config
from sdkloom.release.rows import Failed
from sdkloom.spec.documents import Spec
from sdkloom.versions import Need, least_version
from sdkloom.workspace import Workspace

_NO_TAG = "no release tag yet"
_REASONS_SHOWN = 20
_HEADING = re.compile(r"^(?:#+ .*|.+(?=\n(?:={3,}|-{3,}|~{3,}) *$))", re.MULTILINE)
_VERSION = re.compile(r"\d+\.\d+\.\d+(?:[-.]?[a-z]+[.]?\d+)?")


def check_bump(workspace: Workspace, history: History, sdk: TargetName) -> str:
    version, found = _version(workspace, sdk), []
    for release in history.releases(sdk):
        since = f"since {release.version} ({release.tag})"
        if version < release.version:
            raise Failed(f"{version} is lower than {release.version} ({release.tag})")
        reasons = sorted(_reasons(release, workspace, sdk), key=lambda reason: -reason[0])
        if not reasons:
            found.append(f"{version}: no change to the API {since}")
            continue
        need = reasons[0][0]
        if release.version.is_prerelease:  # It promised nothing, so any later version will do.
            is_enough, wanted = version > release.version, "a later version"
        else:
            least = least_version(release.version, need)
            is_enough, wanted = Version(version.base_version) >= least, f"at least {least}"
        if not is_enough:
            cause = f"{version} is too low: {need.name.lower()} changes {since} need {wanted}"
            raise Failed(cause, _some([text for level, text in reasons if level == need]))
        found.append(f"{version} covers {need.name.lower()} changes {since}")
    return found[0] if found else _NO_TAG


def _reasons(release: Release, now: Workspace, sdk: TargetName) -> Iterator[tuple[Need, str]]:
    then = release.workspace
    if (was := then.target(sdk).package.name) != now.target(sdk).package.name:
        yield Need.BREAKING, f"the package is no longer `{was}`"
    for kind, old, new in (
        ("API", set(then.api_names(sdk)), set(now.api_names(sdk))),
        ("capability", _claims(then, sdk), _claims(now, sdk)),
    ):
        yield from ((Need.BREAKING, f"{kind} `{name}` withdrawn") for name in sorted(old - new))
        yield from ((Need.COMPATIBLE, f"{kind} `{name}` added") for name in sorted(new - old))
    for name in now.api_names(sdk):
        if name in then.api_names(sdk):
            for change in _changes(release, now, name):
                need = Need.COMPATIBLE if change.impact == "compatible" else Need.BREAKING
                yield need, f"{name}: {line(change)}"


def _changes(release: Release, now: Workspace, name: str) -> list[Change]:
    key = "changes", release.tag, name
    return now.once(key, lambda: compare(release.workspace.api(name), now.api(name)))


def _claims(workspace: Workspace, sdk: TargetName) -> set[str]:
    config = workspace.config.settings.capabilities
    return {
        key
        for entry in (config.sdks.values() if config else ())
        if entry.target == sdk and entry.manifest
        for key in supported_keys(workspace.sources.read_text(entry.manifest), str(entry.manifest))
    }


def check_contract(workspace: Workspace, history: History, name: str) -> str:
    sdks = [sdk for sdk in workspace.config.settings.sdks if name in workspace.api_names(sdk)]
    latest = filter(None, (next(history.releases(sdk), None) for sdk in sdks))
    found = _NO_TAG
    for tag, then in {release.tag: release.workspace for release in latest}.items():
        if name not in then.config.settings.apis:
            found = f"new since {tag}"
            continue
        was, now = then.api(name).version, workspace.api(name).version
        if was != now:
            found = f"API version {now or 'none'}, which was {was or 'none'} in {tag}"
        elif not now:
            found = "the spec states no API version"
        elif changes := _contract_changes(then, workspace, name):
            cause = f"the contract changed since {tag}, but its API version is still {now}"
            raise Failed(cause, _some([*map(line, changes)]))
        else:
            found = f"API version {now}, unchanged since {tag}"
    return found


def _contract_changes(then: Workspace, now: Workspace, name: str) -> list[Change]:
    """Overlays correct our reading of a contract, so they are left out where that can be done."""
    try:
        old, new = (
            lower(Spec(w.config.settings.apis[name].spec, w.sources), name) for w in (then, now)
        )
    except UnusableInput:
        old, new = then.api(name), now.api(name)
    return [change for change in compare(old, new) if change.in_contract]


def check_changelog(workspace: Workspace, history: History, sdk: TargetName) -> str:
    version, configured = _version(workspace, sdk), release_config(workspace).changelog
    shown = workspace.relative(configured).replace("{sdk}", sdk) if configured else "CHANGELOG.md"
    path = Path(workspace.config.root, shown)
    if not path.exists():
        if configured or next(history.releases(sdk), None):
            raise Failed(f"there is no {shown}", f"Write one with the heading `## {version}`.")
        return _NO_TAG
    for heading in _HEADING.findall(workspace.sources.read_text(path).lower()):
        named = set(re.findall(r"\w+", heading)).intersection(TARGETS)
        for text in _VERSION.findall(heading) if sdk in named or not named else ():
            with suppress(InvalidVersion):
                if Version(text) == version:
                    return f"{shown} has {version}"
    raise Failed(f"{shown} has no heading for {version}", f"Add `## {version}` and its changes.")


def check_musts(workspace: Workspace, sdk: TargetName) -> str:
    version, entries = _version(workspace, sdk), read_catalog(workspace).sdks.values()
    manifests = [entry.manifest for entry in entries if entry.config.target == sdk]
    unmet = [key for manifest in manifests if manifest for key in manifest.unmet_musts]
    if not unmet:
        return "every MUST is met"
    if version.major >= 1:
        raise Failed(f"{version} is 1.0 or later, but has {len(unmet)} unmet MUST", unmet)
    return f"{len(unmet)} unmet, which is allowed before 1.0"


def _version(workspace: Workspace, sdk: TargetName) -> Version:
    return Version(workspace.target(sdk).package.version)


def _some(reasons: list[str]) -> list[str]:
    rest = len(reasons) - _REASONS_SHOWN
    return reasons[:_REASONS_SHOWN] + [f"and {rest} more, which `sdkloom diff` lists"] * (rest > 0)
