# SPDX-License-Identifier: Apache-2.0

"""A target's Jinja templates and runtime sources, each of which a user may override."""

from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdkloom.diagnostics import Location, unusable
from sdkloom.sources import Sources

if TYPE_CHECKING:
    import jinja2


class Templates:
    def __init__(self, folder: str, sources: Sources, overrides: Path | None = None) -> None:
        self._ours = Path(str(files("sdkloom_templates"))) / folder
        self._theirs = overrides and overrides / folder
        self._sources = sources

    def render(self, template: str, /, **values: Any) -> str:
        import jinja2

        try:
            return self._environment.get_template(template).render(values)
        except jinja2.TemplateError as error:
            name = getattr(error, "name", None) or template
            at = Location(str(self._path(name)), line=getattr(error, "lineno", 1))
            raise unusable("bad-template", str(error.message), "Mend the template.", at) from error

    def verbatim(self, folder: str) -> dict[str, str]:
        """Every file below `folder`, by its path there."""
        paths = (path for path in (self._ours / folder).rglob("*") if path.is_file())
        names = sorted(path.relative_to(self._ours / folder).as_posix() for path in paths)
        return {name: self._read(f"{folder}/{name}") for name in names if "__pycache__" not in name}

    def _path(self, name: str) -> Path:
        return (
            self._theirs / name
            if self._theirs and (self._theirs / name).is_file()
            else self._ours / name
        )

    def _read(self, name: str) -> str:
        return self._sources.read_text(self._path(name))

    @cached_property
    def _environment(self) -> "jinja2.Environment":
        import jinja2

        return jinja2.Environment(
            loader=jinja2.FunctionLoader(self._read),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
