# SPDX-License-Identifier: Apache-2.0

"""From a short declaration to Airflow's settings."""

import json
import re
import shlex
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from sdkloom.airflow.coordinators.classes import CLASSPATHS, is_text_list, kwarg_faults
from sdkloom.config.reader import ConfigFile
from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, suggest, unusable
from sdkloom.sources import Sources

Settings = dict[str, str]
"""The values of Airflow's `[sdk]` section, by key."""

_ROUTES = {"queues": "queue_to_coordinator", "parses": "dag_bundle_to_coordinator"}


def read_declaration(path: Path) -> Settings:
    text = Sources(path.parent).read_text(path)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        at = Location(str(path), line=int(line[1]) if line else text.count("\n") + 1)
        raise unusable("syntax", f"not valid TOML: {error}", "Mend the syntax.", at) from None
    return settings_for(tables, ConfigFile(path, text, ()).locate)


def settings_for(declared: Mapping[str, Any], locate: Callable[..., Location | None]) -> Settings:
    """`declared` has a table for each coordinator, and `locate(name, key)` places a fault."""
    faults: list[Diagnostic] = []
    settings: dict[str, dict[str, Any]] = {"coordinators": {}, "queue_to_coordinator": {}}

    def fault(name: str, key: str, message: str, remedy: str) -> None:
        faults.append(Diagnostic("coordinator", f"{name}: {message}", remedy, locate(name, key)))

    for name, table in declared.items():
        kwargs = dict(table) if isinstance(table, dict) else {}
        runtime = str(kwargs.pop("runtime", ""))
        if runtime not in CLASSPATHS:
            remedy = suggest(runtime, CLASSPATHS, f"Use one of {', '.join(CLASSPATHS)}.")
            fault(name, "runtime", "needs a known `runtime`", remedy)
            continue
        for key, setting in _ROUTES.items():
            if not is_text_list(routed := kwargs.pop(key, [])):
                fault(name, key, f"`{key}` must be a list of text", 'Write it like ["one"].')
                continue
            for item in routed:
                if (first := settings.setdefault(setting, {}).setdefault(item, name)) != name:
                    fault(name, key, f"`{item}` already goes to `{first}`", "Keep it in one.")
        if not isinstance(extra := kwargs.pop("extra", {}), dict):
            fault(name, "extra", "`extra` must be a table", "Replace its value.")
        for key, message, remedy in kwarg_faults(runtime, kwargs):
            fault(name, key, message, suggest(key, _ROUTES, remedy))
        entry = {"classpath": CLASSPATHS[runtime], "kwargs": kwargs}
        settings["coordinators"][name] = entry | ({"extra": extra} if extra else {})
    if faults:
        raise UnusableInput(*faults)
    return {key: as_setting(value) for key, value in settings.items()}


def as_setting(value: object) -> str:
    """JSON in which Airflow finds no `%` to interpolate and no `$` to expand."""
    return json.dumps(value, default=str).replace("%", r"\u0025").replace("$", r"\u0024")


def as_environment(settings: Settings) -> dict[str, str]:
    return {f"AIRFLOW__SDK__{key.upper()}": value for key, value in settings.items()}


def as_shell(settings: Settings) -> str:
    variables = as_environment(settings).items()
    return "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables)


def as_cfg(settings: Settings) -> str:
    return "[sdk]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items())
