"""Imports that wait until they are needed."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any


def on_demand(
    package: dict[str, Any], modules: Mapping[str, Sequence[str]]
) -> tuple[list[str], Callable[[], list[str]], Callable[[str], Any]]:
    """The `__all__`, `__dir__` and `__getattr__` of a package that exports its modules' names."""
    homes = {name: module for module, names in modules.items() for name in names}

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        module = import_module(f".{homes[name]}", package["__name__"])
        return package.setdefault(name, getattr(module, name))

    return ["API_VERSION", *homes], lambda: sorted({*package, *homes}), load
