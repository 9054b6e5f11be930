# SPDX-License-Identifier: Apache-2.0

"""`[tool.sdkloom]` in pyproject.toml, or the same keys in sdkloom.toml."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from sdkloom.config.capabilities import CapabilitiesConfig, DocsConfig
from sdkloom.config.conformance import ConformanceConfig
from sdkloom.config.guard import ExclusionsConfig, HeadersConfig
from sdkloom.config.reader import ConfigFile
from sdkloom.config.release import ReleaseConfig
from sdkloom.config.sdks import ApiConfig, SdkConfig, TargetName
from sdkloom.diagnostics import Location, unusable
from sdkloom.sources import Sources

_PLACES = {"sdkloom.toml": (), "pyproject.toml": ("tool", "sdkloom")}


@dataclass(frozen=True)
class Settings:
    apis: dict[str, ApiConfig] = field(default_factory=dict)
    sdks: dict[TargetName, SdkConfig] = field(default_factory=dict)
    templates: Path | None = None
    """A folder of templates that take the place of ours, by `<target>/<file name>`."""
    headers: HeadersConfig | None = None
    exclusions: ExclusionsConfig | None = None
    capabilities: CapabilitiesConfig | None = None
    docs: DocsConfig | None = None
    conformance: ConformanceConfig | None = None
    release: ReleaseConfig | None = None


@dataclass(frozen=True)
class Config:
    root: Path
    """Holds the generated-file manifest and every output."""
    settings: Settings
    file: ConfigFile | None
    """None for `generate --spec`."""
    spec_root: Path
    """No `$ref` may leave this folder."""

    def locate(self, *keys: str) -> Location | None:
        return self.file.locate(*keys) if self.file else None


def load_config(start: Path, sources: Sources | None = None) -> Config:
    """The nearest config at or above `start`, within its repository."""
    start = start.resolve()
    sources = sources or Sources(start)
    for folder in (start, *start.parents):
        for name, prefix in _PLACES.items():
            if config := _read(folder / name, prefix, sources):
                return config
        if (folder / ".git").exists():
            break
    remedy = "Run `sdkloom init`, or generate with --spec and --out."
    raise unusable("no-config", f"no sdkloom config at or above {start}", remedy, None)


def repository_of(folder: Path) -> Path:
    """The git work tree that holds `folder`, or else `folder` itself."""
    return next((up for up in (folder, *folder.parents) if (up / ".git").exists()), folder)


def _read(path: Path, prefix: tuple[str, ...], sources: Sources) -> Config | None:
    try:
        sources.read_bytes(path)
    except FileNotFoundError:
        return None
    text = sources.read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (text.count("\n") + 1, 1)
        at = Location(str(path), line=line, column=column)
        raise unusable("syntax", f"not valid TOML: {error}", "Mend the syntax.", at) from None
    for key in prefix:
        if key not in table:
            return None
        table = table[key]
    file = ConfigFile(path, text, prefix)
    settings = file.read(Settings, table)
    for name in settings.apis:
        check_api_name(name, file)
    return Config(path.parent, settings, file, repository_of(path.parent))


def check_api_name(name: str, file: ConfigFile | None) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        at = file.locate("apis", name) if file else None
        message = f"`{name}` cannot name a package in every language"
        raise unusable("api-name", message, "Use lower-case letters, digits and underscores.", at)
