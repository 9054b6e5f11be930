# SPDX-License-Identifier: Apache-2.0

"""When two JSON values, or two URLs, mean the same."""

import re
from datetime import datetime
from decimal import Decimal
from urllib.parse import unquote

_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_DATE_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)")


def meaning(value):
    """3 equals 3.0 and Z equals +00:00, but true is not 1 and an offset must be kept."""
    if isinstance(value, dict):
        return {key: meaning(member) for key, member in value.items()}
    if isinstance(value, list):
        return [meaning(item) for item in value]
    if isinstance(value, bool):
        return ("boolean", value)
    if isinstance(value, float):
        return Decimal(repr(value))
    if isinstance(value, str) and _UUID.fullmatch(value):
        return value.lower()
    if isinstance(value, str) and _DATE_TIME.fullmatch(value):
        try:
            return ("date-time", datetime.fromisoformat(value).isoformat())
        except ValueError:
            return value
    return value


def url_meaning(target):
    """Delimiters count, and so does whether they are escaped. Other escapes do not."""
    path, _, query = target.partition("?")
    assert target.isascii() and "#" not in target
    return [_split(segment) for segment in path.split("/")], form_meaning(query)


def form_meaning(text):
    pairs = (pair.replace("+", " ").partition("=") for pair in text.split("&") if pair)
    return sorted(
        ((unquote(name), _split(value, ",")) for name, _, value in pairs), key=lambda pair: pair[0]
    )


def _split(text, delimiters=",;="):
    return [meaning(unquote(piece)) for piece in re.split(f"([{delimiters}])", text)]


def keeps(given, encoded, api):
    """Equal, but for constant tags that `given` left out: those are always sent."""
    constants = {
        (field.wire_name, field.constant)
        for declaration in api.declarations.values()
        for field in getattr(declaration, "fields", ())
        if field.constant is not None and not field.required
    }

    def without_added(old, new):
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            return [without_added(*pair) for pair in zip(old, new, strict=True)]
        if not (isinstance(old, dict) and isinstance(new, dict)):
            return new
        return {
            key: without_added(old.get(key), value)
            for key, value in new.items()
            if key in old or isinstance(value, dict | list) or (key, value) not in constants
        }

    return meaning(given) == meaning(encoded) or meaning(given) == meaning(
        without_added(given, encoded)
    )
