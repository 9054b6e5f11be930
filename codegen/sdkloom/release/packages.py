# SPDX-License-Identifier: Apache-2.0

"""The packages of a release: one for each SDK, and the further ones that the config names."""

from dataclasses import dataclass
from pathlib import Path

from sdkloom.config.release import PackageConfig, ReleaseConfig
from sdkloom.config.sdks import TargetName
from sdkloom.diagnostics import suggest, unusable
from sdkloom.workspace import Workspace


@dataclass(frozen=True)
class Package:
    name: str
    sdk: TargetName
    folder: str
    """POSIX, and relative to the config's folder."""
    version: str
    allow: tuple[str, ...]

    @property
    def is_generated(self) -> bool:
        return self.name == self.sdk


def release_config(workspace: Workspace) -> ReleaseConfig:
    return workspace.config.settings.release or ReleaseConfig()


def packages_of(workspace: Workspace, sdk: TargetName) -> list[Package]:
    """The SDK's own comes first. Each may depend on those before it."""
    configs, own = release_config(workspace).packages, workspace.config.settings.sdks[sdk]
    version = workspace.target(sdk).package.version
    folders = {sdk: own.out} | {n: c.path for n, c in configs.items() if c.sdk == sdk and c.path}
    return [
        Package(
            name, sdk, workspace.relative(folder), version, configs.get(name, PackageConfig()).allow
        )
        for name, folder in folders.items()
    ]


def check_config(workspace: Workspace) -> None:
    config, sdks = release_config(workspace), workspace.config.settings.sdks
    if config.tag.count("{version}") != 1:
        at = workspace.config.locate("release", "tag")
        raise unusable("config-value", "`release.tag` needs one `{version}`", "Add it.", at)
    for name, package in config.packages.items():
        key, at = f"`release.packages.{name}`", workspace.config.locate("release", "packages", name)
        if name in sdks:
            if package.sdk or package.path:
                raise unusable("config-value", f"{key} is an SDK", "Give it only `allow`.", at)
        elif package.sdk not in sdks or package.path is None:
            remedy = suggest(name, sdks, "Give it a `path`, and an entry of `sdks` as its `sdk`.")
            raise unusable("config-value", f"{key} names no package", remedy, at)
        elif not _is_inside(package.path, workspace.config.root):
            raise unusable("config-value", f"{key} lies outside", "Mend its `path`.", at)


def _is_inside(path: Path, root: Path) -> bool:
    return path.resolve().is_relative_to(root)
