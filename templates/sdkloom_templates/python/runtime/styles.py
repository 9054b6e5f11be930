"""OpenAPI's parameter styles. Values are parsed JSON."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias
from urllib.parse import quote

from pydantic_core import to_json

from .errors import ArgumentError
from .files import File
from .operations import Parameter

Part: TypeAlias = tuple[str, tuple[str | None, Any, str | None]]
"""A field's name, then the file name, content and media type."""

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_DOT_SEGMENT = re.compile(r"/\.\.?(/|\?|$)")
_DELIMITERS = {"spaceDelimited": "%20", "pipeDelimited": "%7C"}


def escape(text: str) -> str:
    """Percent-encodes all but RFC 3986's unreserved characters."""
    return quote(text, safe="")


def _escape_unreserved(text: str) -> str:
    """`#`, `&` and `+` stay escaped, since they would change what the query means."""
    return quote(text, safe=":/?@!$'()*,;=[]")


def _spell(value: Any) -> str:
    if isinstance(value, str):
        return value
    text = to_json(value).decode()
    return text.removesuffix(".0") if isinstance(value, float) else text


def _items(value: Any) -> list[Any]:
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def _pieces(style: str, explode: bool, value: Any, quoted: Callable[[str], str]) -> list[str]:
    """A value as escaped texts: an array's items, or an object's keys and values."""
    if style == "json":
        return [quoted(to_json(value).decode())]
    if isinstance(value, dict):
        members = [(quoted(key), quoted(_spell(v))) for key, v in value.items() if v is not None]
        if explode:
            return ["=".join(member) for member in members]
        return [text for member in members for text in member]
    return [quoted(_spell(item)) for item in _items(value)]


def _spread(members: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(name, item) for name, value in members.items() for item in _items(value)]


def _flatten(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """`a[b][c]=1`. Scalars in an array repeat the key, and objects in one take an index."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _flatten(f"{name}[{index}]" if isinstance(item, dict) else name, item)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from _flatten(f"{name}[{key}]", member)
    elif value is not None:
        yield name, value


def header_text(parameter: Parameter, value: Any) -> str:
    return ",".join(_pieces(parameter.style, parameter.explode, value, str))


def pairs(parameter: Parameter, value: Any) -> list[str]:
    """Escaped `name=value` pairs, for a query, a cookie or a form."""
    name, style = parameter.name, parameter.style
    quoted = _escape_unreserved if parameter.allow_reserved else escape
    if style == "deepObject":
        members = list(_flatten(name, value))
    elif parameter.explode and style != "json":
        members = _spread(value if isinstance(value, dict) else {name: value})
    else:
        texts = _pieces(style, False, value, quoted)
        return [f"{escape(name)}={_DELIMITERS.get(style, ',').join(texts)}"] if texts else []
    return [f"{escape(key)}={quoted(_spell(item))}" for key, item in members]


def segment(parameter: Parameter, value: Any) -> str:
    if parameter.style == "matrix":
        return "".join(f";{pair.removesuffix('=')}" for pair in pairs(parameter, value))
    texts = _pieces(parameter.style, parameter.explode, value, escape)
    if parameter.style == "label":
        return "." + ("." if parameter.explode else ",").join(texts)
    if text := ",".join(texts):
        return text
    raise ArgumentError(f"{parameter.name}: a path parameter cannot be empty")


def fill_path(template: str, segments: Mapping[str, str]) -> str:
    filled = PLACEHOLDER.sub(lambda match: segments[match[1]], template)
    # Servers and proxies resolve these even when they are escaped.
    if _DOT_SEGMENT.search(filled):
        raise ArgumentError("a path parameter cannot be . or ..")
    return filled


def parts(parameter: Parameter, value: Any) -> Iterator[Part]:
    """Of a multipart form."""
    name, declared = parameter.name, parameter.content_type
    if parameter.style == "deepObject":
        members = list(_flatten(name, value))
    elif parameter.style == "json":
        members = [(name, to_json(value).decode())]
    else:
        members = _spread({name: value} if name else value)
    for key, item in members:
        if isinstance(item, File):
            media_type = item.content_type or declared or "application/octet-stream"
            yield key, (item.name or key, item.content, media_type)
        else:
            usual = "application/json" if isinstance(item, dict | list) else None
            yield key, (None, _spell(item).encode(), declared or usual)
