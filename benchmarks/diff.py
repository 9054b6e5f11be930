# SPDX-License-Identifier: Apache-2.0

"""Comparing two versions of a large spec."""

import json
from collections.abc import Iterator

from benchmarks import tools
from benchmarks.rows import Row, faster
from benchmarks.setting import Setting, write
from benchmarks.timing import Contender, prints, race

_REMOVED = "/models/{model}"


def diff(setting: Setting) -> Iterator[Row]:
    old = setting.published("OpenAI").path
    edited = json.loads(old.read_text())
    del edited["paths"][_REMOVED]
    for what, text, verdict in (
        ("a copy", old.read_text(), "No "),
        ("a copy that lacks a path", json.dumps(edited, indent=2), _REMOVED),
    ):
        new = write(setting.scratch / "new.json", text)
        ours, peer = (
            Contender(name, [program, *words.split(), old, new], setting.scratch, prints(verdict))
            for name, program, words in (
                ("sdkloom", tools.sdkloom(), "diff --fail-on never"),
                ("oasdiff breaking", tools.go_program("oasdiff"), "breaking"),
            )
        )
        race(setting.runs, ours, peer)
        yield Row(f"`diff`, OpenAI and {what}", ours, peer, faster(2))
