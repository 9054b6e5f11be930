# SPDX-License-Identifier: Apache-2.0

"""What each media type means to a client."""

import re
from typing import Literal, TypeAlias

from sdkloom.spec.documents import Node

Family: TypeAlias = Literal["json", "multipart", "urlencoded", "events", "text", "binary"]
_WELL_FORMED = re.compile(r"[!-~]+/[!-~]+")
_FAMILIES: dict[str, Family] = {
    "multipart/form-data": "multipart",
    "application/x-www-form-urlencoded": "urlencoded",
    "text/event-stream": "events",
    "application/xml": "text",
    "application/yaml": "text",
    "application/x-yaml": "text",
}


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def offered(*holders: Node) -> frozenset[str]:
    return frozenset(essence(name) for holder in holders for name in holder["content"].mapping)


def by_family(holder: Node) -> dict[Family, tuple[str, Node]]:
    """The first entry of each family in `content`."""
    found: dict[Family, tuple[str, Node]] = {}
    for media_type, media in holder["content"].members():
        name = essence(media_type)
        if not _WELL_FORMED.fullmatch(name):
            media_type = name = "*/*"
        if name in ("*/*", "application/*") and _is_structured(media["schema"]):
            media_type = name = "application/json"
        if name.endswith(("/json", "+json")):
            if "json" not in found or name == "application/json" != essence(found["json"][0]):
                found["json"] = media_type, media
        else:
            is_text = name.startswith("text/") or name.endswith(("+xml", "+yaml"))
            found.setdefault(
                _FAMILIES.get(name, "text" if is_text else "binary"), (media_type, media)
            )
    return found


def _is_structured(schema: Node) -> bool:
    return isinstance(schema.value, dict) and bool(schema.value) and schema.text("type") != "string"
