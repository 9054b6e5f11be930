# SPDX-License-Identifier: Apache-2.0

"""A config with its specs lowered and its targets set up, each on first use."""

import os
import re
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from sdkloom.config import Config
from sdkloom.config.sdks import TargetName
from sdkloom.diagnostics import UnusableInput, unusable
from sdkloom.sources import Reads, Sources

if TYPE_CHECKING:
    from sdkloom import ir
    from sdkloom.spec.documents import Spec
    from sdkloom.targets import Target
    from sdkloom.targets.rendering import Templates

T = TypeVar("T")


class Workspace:
    def __init__(self, config: Config, sources: Sources | None = None) -> None:
        self.config = config
        self.sources = sources or Sources(config.spec_root)
        self.kept: dict[Hashable, tuple[Any, Reads]] = {}
        """What `once` has made or failed to make, with what it read."""
        self._targets: dict[str, Target] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work that jobs share. What it reads counts as read by every job that asks for it."""
        if key not in self.kept:
            with self.sources.recording() as reads:
                try:
                    self.kept[key] = make(), reads
                except UnusableInput as error:
                    self.kept[key] = error, reads
        value, reads = self.kept[key]
        self.sources.replay(reads)
        if isinstance(value, UnusableInput):
            raise value
        return cast(T, value)

    def spec(self, name: str) -> "Spec":
        """An API's documents, with its overlays applied."""
        from sdkloom.spec.documents import Spec

        api = self.config.settings.apis[name]
        for key, paths in ("spec", [api.spec]), ("overlays", api.overlays):
            for path in paths:  # So that a wrong path is reported where the config names it.
                self.sources.read_text(path, self.config.locate("apis", name, key))
        return Spec(api.spec, self.sources, api.overlays)

    def api(self, name: str) -> "ir.Api":
        from sdkloom.lowering import lower

        return self.once(("api", name), lambda: lower(self.spec(name), name))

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
        return Path(os.path.relpath(path, self.config.root)).as_posix()

    def _set_up(self, name: TargetName) -> "Target":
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
