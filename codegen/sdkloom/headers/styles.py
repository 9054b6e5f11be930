# SPDX-License-Identifier: Apache-2.0

"""Which comment style a file takes, and how text is written in it."""

import io
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from sdkloom.config import Config
from sdkloom.config.guard import Style
from sdkloom.diagnostics import suggest, unusable

BOM = "\ufeff"


@cache
def built_in_styles() -> dict[str, Style]:
    tables = tomllib.loads(Path(__file__).with_name("styles.toml").read_text("utf-8"))
    return {
        name: Style(**table | {key: tuple(table.get(key, ())) for key in ("keep", "types")})
        for name, table in tables.items()
    }


class Styles:
    """Our styles, then the config's."""

    def __init__(self, config: Config) -> None:
        headers = config.settings.headers
        theirs = headers.styles if headers else {}
        for name, style in theirs.items():
            _check_patterns(config, name, style)
        self.named = built_in_styles() | theirs
        self._by_type = {
            kind.lower(): self.named[name]
            for styles in (built_in_styles(), theirs)
            for name, style in styles.items()
            for kind in style.types
        }
        for kind, name in (headers.types if headers else {}).items():
            if name not in self.named:
                remedy = suggest(name, self.named, f"Use one of {', '.join(self.named)}.")
                at = config.locate("headers", "types")
                raise unusable("config-value", f"there is no style `{name}`", remedy, at)
            self._by_type[kind.lower()] = self.named[name]

    def of(self, path: str, head: bytes) -> Style | None:
        """By the file's name, its shebang, or what identify makes of either."""
        is_script = head.startswith(b"#!")
        if (not is_script or "." in path.rpartition("/")[2]) and (style := self.by_name(path)):
            return style
        known = (self._by_type[tag] for tag in _tags(path, head) if tag in self._by_type)
        return next(known, self.named["hash"] if is_script else None)

    def by_name(self, path: str) -> Style | None:
        """By the file's name or its longest known suffix."""
        name = path.rpartition("/")[2].lower()
        while name not in self._by_type:
            if (dot := name.find(".", 1)) < 0:
                return None
            name = name[dot:]
        return self._by_type[name]


def _tags(path: str, head: bytes) -> Iterator[str]:
    from identify import identify

    if command := identify.parse_shebang(io.BytesIO(head)):
        interpreter = command[0].rpartition("/")[2]
        yield from sorted(identify.tags_from_interpreter(interpreter))
        yield interpreter
    yield from sorted(identify.tags_from_filename(path))


def _check_patterns(config: Config, name: str, style: Style) -> None:
    try:
        _prolog(style.keep)
    except re.error as error:
        at = config.locate("headers", "styles", name, "keep")
        raise unusable(
            "config-value", f"not a regular expression: {error}", "Mend it.", at
        ) from None


def takes_comments(style: Style) -> bool:
    return bool(style.open or style.prefix)


def comment(style: Style, text: str) -> str:
    """`text` as a comment that ends in a line break."""
    ending = style.forbids or style.close.strip()
    if ending and ending in text:
        message = f"the header holds `{ending}`, which a `{style.open}` comment cannot"
        raise unusable("header-text", message, "Reword it in the file `headers.file`.", None)
    if style.open and "\n" not in text:
        return f"{style.open} {text} {style.close.strip()}".rstrip() + "\n"
    lines = [(style.prefix + line).rstrip() for line in text.split("\n")]
    return "\n".join([*filter(None, [style.open]), *lines, *filter(None, [style.close]), ""])


@cache
def _prolog(keep: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:{'|'.join(keep)})(?:[ \t]*\r?\n)?)*" if keep else "")


def split_prolog(style: Style, text: str) -> tuple[str, str]:
    """What must stay above a header, and the rest. `text` has no BOM."""
    match = _prolog(style.keep).match(text)
    end = match.end() if match else 0
    return text[:end], text[end:]


def with_comment(style: Style, text: str, block: str) -> str:
    """`text` with `block` as near its top as is safe. It only adds characters."""
    bom = BOM if text.startswith(BOM) else ""
    prolog, rest = split_prolog(style, text.removeprefix(bom))
    if prolog and not prolog.endswith("\n"):
        block = "\n" + block
    if rest and not rest.startswith(("\n", "\r\n")):
        block += "\n"
    if "\n" in text and text.partition("\n")[0].endswith("\r"):
        block = block.replace("\n", "\r\n")
    return bom + prolog + block + rest
