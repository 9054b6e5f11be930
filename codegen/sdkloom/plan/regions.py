# SPDX-License-Identifier: Apache-2.0

"""Replacing the lines between two markers, and no other byte."""

import re
from pathlib import Path

from sdkloom.diagnostics import Location, unusable
from sdkloom.plan import Region


def with_region(data: bytes, region: Region, file: Path) -> bytes:
    """`data` with the region up to date, in the file's own line endings."""
    text = data.decode(errors="surrogateescape")
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    begins, ends = _marker_lines(region.begin, text), _marker_lines(region.end, text)
    if not begins and not ends and region.lead is not None:
        gap = "" if not text else "\n" if text.endswith("\n") else "\n\n"
        added = f"{gap}{region.lead}{region.begin}\n{region.end}\n".replace("\n", newline)
        return with_region(data + added.encode(), region, file)
    if len(begins) != 1 or len(ends) != 1 or ends[0].start() < begins[0].start():
        last = max((line.start() for line in begins + ends), default=0)
        cause = (
            "are missing"
            if not begins and not ends
            else "are doubled"
            if len(begins) > 1 or len(ends) > 1
            else "do not pair up"
        )
        raise unusable(
            "region-markers",
            f"the markers of a managed region {cause}",
            f"Keep one line `{region.begin.strip()}` and, after it, one `{region.end.strip()}`.",
            Location(str(file), line=text.count("\n", 0, last) + 1),
        )
    start, stop = begins[0].end(), ends[0].start()
    wanted = region.text.removesuffix("\n").split("\n") if region.text else []
    lines = "".join(f"{line and begins[0]['indent']}{line}\n" for line in wanted)
    if text[start:stop].replace("\r\n", "\n") == lines:
        return data
    changed = text[:start] + lines.replace("\n", newline) + text[stop:]
    return changed.encode(errors="surrogateescape")


def _marker_lines(marker: str, text: str) -> list[re.Match[str]]:
    line = rf"^\ufeff?(?P<indent>[ \t]*){re.escape(marker.strip())}[ \t\r]*$\n?"
    return list(re.finditer(line, text, re.MULTILINE))
