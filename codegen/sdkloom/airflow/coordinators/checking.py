# SPDX-License-Identifier: Apache-2.0

"""Faults in existing settings, most of which Airflow would only meet when a task starts."""

import configparser
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sdkloom.airflow.coordinators.classes import BUNDLE_KWARG, CLASSPATHS, kwarg_faults
from sdkloom.diagnostics import Diagnostic, Location, suggest, unusable
from sdkloom.sources import Sources

# For each key: its section, and the kind of JSON that it holds.
_KEYS: dict[str, tuple[str, type]] = {
    "coordinators": ("sdk", dict),
    "queue_to_coordinator": ("sdk", dict),
    "dag_bundle_to_coordinator": ("sdk", dict),
    "dag_bundle_config_list": ("dag_processor", list),
}
_ENTRY_KEYS = ("classpath", "kwargs", "extra")
# A class can be named by its package, or by the module that defines it.
_RUNTIMES = {
    spelling: runtime
    for runtime, classpath in CLASSPATHS.items()
    for spelling in (classpath, ".coordinator.".join(classpath.rsplit(".", 1)))
}


@dataclass(frozen=True)
class Setting:
    text: str
    at: Location

    def fault(self, code: str, message: str, remedy: str) -> Diagnostic:
        return Diagnostic(f"coordinator-{code}", message, remedy, self.at)


def find_settings(file: Path | None, environment: Mapping[str, str]) -> dict[str, Setting]:
    """As in Airflow, an environment variable wins over the file."""
    found = _read_cfg(file) if file else {}
    for key, (section, _) in _KEYS.items():
        if (name := f"AIRFLOW__{section}__{key}".upper()) in environment:
            found[key] = Setting(environment[name], Location(name))
    if not any(setting.text for key, setting in found.items() if _KEYS[key][0] == "sdk"):
        remedy = "Name an airflow.cfg with an `[sdk]` section, or set AIRFLOW__SDK__COORDINATORS."
        at = Location(str(file)) if file else None
        raise unusable("coordinator-none", "found no coordinator settings", remedy, at)
    return {key: setting for key, setting in found.items() if setting.text}


def check_settings(
    settings: Mapping[str, Setting], own_classes: Collection[str] = ()
) -> Iterator[Diagnostic]:
    values: dict[str, Any] = {}
    for key, setting in settings.items():
        try:
            values[key] = _parse(setting.text, _KEYS[key][1])
        except (ValueError, RecursionError) as error:
            yield setting.fault("json", f"`{key}` is not valid: {error}", "Mend the JSON.")
    if "coordinators" in settings and "coordinators" not in values:
        return
    coordinators = values.get("coordinators", {})
    # The list may be set somewhere that we were not shown, so its absence proves nothing.
    bundles = [b.get("name") for b in values.get("dag_bundle_config_list", []) if type(b) is dict]
    for name, entry in coordinators.items():
        for code, message, remedy in _entry_faults(entry, own_classes, bundles):
            yield settings["coordinators"].fault(code, f"{name}: {message}", remedy)
    for key in ("queue_to_coordinator", "dag_bundle_to_coordinator"):
        for source, name in values.get(key, {}).items():
            if not isinstance(name, str) or name not in coordinators:
                message = f"`{key}` sends `{source}` to `{name}`, which is no coordinator"
                remedy = suggest(str(name), coordinators, "Add it to `coordinators`.")
                yield settings[key].fault("route", message, remedy)


def _entry_faults(
    entry: Any, own_classes: Collection[str], bundles: list[Any]
) -> Iterator[tuple[str, str, str]]:
    if not isinstance(entry, dict) or not isinstance(entry.get("classpath"), str):
        yield "entry", "needs a `classpath`", 'Write it like {"classpath": "...", "kwargs": {}}.'
        return
    for key, value in entry.items():
        if key not in _ENTRY_KEYS:
            remedy = suggest(key, _ENTRY_KEYS, "Move it into `kwargs`.")
            yield "entry", f"Airflow ignores `{key}`", remedy
        elif key != "classpath" and not isinstance(value, dict | None if key == "extra" else dict):
            yield "entry", f"`{key}` must be an object", "Replace its value."
            return
    classpath, kwargs = entry["classpath"], entry.get("kwargs", {})
    if classpath in _RUNTIMES:
        for _, message, remedy in kwarg_faults(_RUNTIMES[classpath], kwargs):
            yield "kwarg", message, remedy
    elif classpath not in own_classes:
        remedy = suggest(classpath, CLASSPATHS.values(), "")
        remedy += " If the class is your own, name it with --allow-class."
        yield "class", f"Airflow has no class `{classpath}`", remedy.strip()
    if bundles and isinstance(bundle := kwargs.get(BUNDLE_KWARG), str) and bundle not in bundles:
        remedy = suggest(bundle, map(str, bundles), "Add it to `dag_bundle_config_list`.")
        yield "bundle", f"`{bundle}` is not a Dag bundle", remedy


def _parse(text: str, kind: type) -> Any:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise ValueError(f"`{key}` appears twice, and only the last would count")
        return dict(pairs)

    if not isinstance(value := json.loads(text, object_pairs_hook=unique), kind):
        raise ValueError(f"it must be a JSON {'object' if kind is dict else 'array'}")
    return value


def _read_cfg(file: Path) -> dict[str, Setting]:
    text, parser, found = Sources(file.parent).read_text(file), configparser.ConfigParser(), {}
    at = Location(str(file), line=1)
    try:
        parser.read_string(text, file.name)
        for key, (section, _) in _KEYS.items():
            if line := re.search(rf"(?im)^[ \t]*{key}[ \t]*[=:]", text):
                at = Location(str(file), line=text.count("\n", 0, line.start()) + 1)
                found[key] = Setting(parser.get(section, key, fallback=""), at)
    except configparser.Error as error:
        at = Location(str(file), line=getattr(error, "lineno", at.line))
        message = f"not a valid config file: {' '.join(error.message.split())[:300]}"
        raise unusable("syntax", message, "Mend the syntax.", at) from None
    return found
