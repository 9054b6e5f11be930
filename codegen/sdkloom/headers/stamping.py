# SPDX-License-Identifier: Apache-2.0

"""The marker and licence header that the generator puts on its own files."""

from sdkloom.diagnostics import Location, unusable
from sdkloom.headers import MARKER
from sdkloom.headers.styles import Styles, comment, takes_comments, with_comment
from sdkloom.workspace import Workspace


def header_text(workspace: Workspace) -> str:
    """The configured header without surrounding blank space, or "" if there is none."""
    config = workspace.config
    if not (headers := config.settings.headers):
        return ""
    wanted_by = None if headers.file.is_file() else config.locate("headers", "file")
    text = workspace.sources.read_text(headers.file, wanted_by)
    if not text.strip():
        at = Location(str(headers.file), line=1)
        raise unusable("header-text", "the header is empty", "Write it as plain text.", at)
    return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")


def stamp(workspace: Workspace, path: str, text: str) -> str:
    style = _styles(workspace).by_name(path)
    if not style or not takes_comments(style):
        return text
    block = f"{style.line}{MARKER}\n" if style.line else comment(style, MARKER)
    headers = workspace.config.settings.headers
    if headers and headers.generated:
        block = f"{header_alone(workspace, path)}\n{block}"
    return with_comment(style, text, block)


def header_alone(workspace: Workspace, path: str) -> str:
    """The header as a comment for this file, if there is one and the file takes comments."""
    style = _styles(workspace).by_name(path)
    text = workspace.once("header", lambda: header_text(workspace))
    return comment(style, text) if text and style and takes_comments(style) else ""


def _styles(workspace: Workspace) -> Styles:
    return workspace.once("styles", lambda: Styles(workspace.config))
