# SPDX-License-Identifier: Apache-2.0

"""What each version of an API changed."""

from collections import Counter
from itertools import pairwise

from sdkloom.diff import as_markdown, compare
from sdkloom.pages.history import Versions
from sdkloom.pages.markdown import table, text

_COLUMNS = {
    "wire": "Breaks deployed clients",
    "source": "Breaks source code only",
    "compatible": "Compatible",
}


def changes_view(versions: Versions) -> dict[str, object]:
    """Newest first."""
    steps = [(text(new), compare(versions[old], versions[new])) for old, new in pairwise(versions)][
        ::-1
    ]
    counts = ((label, Counter[str](c.impact for c in changes)) for label, changes in steps)
    rows = ([label, *(str(count[impact]) for impact in _COLUMNS)] for label, count in counts)
    return {
        "totals": table(["Version", *_COLUMNS.values()], rows),
        "steps": [(label, as_markdown(changes).rstrip()) for label, changes in steps],
    }
