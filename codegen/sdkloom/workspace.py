# SPDX-License-Identifier: Apache-2.0

"""A config with its specs lowered and its targets set up, each on first use."""

from pathlib import Path
from typing import TYPE_CHECKING

from sdkloom.config import Config
from sdkloom.config.sdks import TargetName
from sdkloom.diagnostics import unusable
from sdkloom.sources import Sources

if TYPE_CHECKING:
    from sdkloom import ir
    from sdkloom.targets import Target
    from sdkloom.targets.rendering import Templates


class Workspace:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.sources = Sources(config.spec_root)
        self._apis: dict[str, ir.Api] = {}
        self._targets: dict[str, Target] = {}

    def api(self, name: str) -> "ir.Api":
        from sdkloom.lowering import lower
        from sdkloom.spec.documents import Spec

        if name not in self._apis:
            api = self.config.settings.apis[name]
            self._apis[name] = lower(Spec(api.spec, self.sources, api.overlays), name)
        return self._apis[name]

    def api_names(self, target: TargetName) -> list[str]:
        return [name for name, api in self.config.settings.apis.items() if target in api.targets]

    def templates(self, folder: str) -> "Templates":
        from sdkloom.targets.rendering import Templates

        return Templates(folder, self.sources, self.config.settings.templates)

    def target(self, name: TargetName) -> "Target":
        if name not in self._targets:
            self._targets[name] = self._set_up(name)
        return self._targets[name]

    def relative(self, path: Path) -> str:
        """A path as the plan spells it. The plan refuses one that leaves the root."""
        import os

        return Path(os.path.relpath(path, self.config.root)).as_posix()

    def _set_up(self, name: TargetName) -> "Target":
        import re

        from sdkloom.targets import Package, target_class
        from sdkloom.versions import canonical

        sdk, kind, apis = self.config.settings.sdks[name], target_class(name), self.api_names(name)
        package = sdk.package or kind.default_package(apis[0] if apis else "api")
        if not re.fullmatch(kind.package_pattern, package):
            message = f"`{package}` cannot name a {kind.title} package"
            remedy = f"Use a name like `{kind.default_package('shop')}`."
            raise unusable(
                "config-value", message, remedy, self.config.locate("sdks", name, "package")
            )
        try:
            version = canonical(sdk.version)
        except ValueError:
            message = f"`{sdk.version}` is not a version that every ecosystem can spell"
            at = self.config.locate("sdks", name, "version")
            raise unusable("config-value", message, "Write it like 1.2.3 or 1.2.3b1.", at) from None
        included = tuple(path.name for path in sdk.include)
        return kind(
            Package(package, version, sdk.description, sdk.license, tuple(apis), included),
            self.templates(name),
        )
