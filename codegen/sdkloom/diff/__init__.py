# SPDX-License-Identifier: Apache-2.0

"""What changed between two APIs, judged by what it does to generated clients."""

from sdkloom.diff.changes import Change, Impact
from sdkloom.diff.comparison import compare
from sdkloom.diff.rendering import as_json, as_markdown, as_text

__all__ = ["Change", "Impact", "as_json", "as_markdown", "as_text", "compare"]
