# SPDX-License-Identifier: Apache-2.0

"""Checking the licence headers of a git repository in which every file has one."""

import shlex
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import tools
from benchmarks.rows import Row, faster, within
from benchmarks.setting import Setting, write
from benchmarks.timing import Contender, expect, prints, race
from benchmarks.tools import ROOT, Unmeasured, run

_COMMENTS = {"py": "#", "go": "//", "ts": "//", "java": "//"}
_CONFIG = '[headers]\nfile = "LICENSE"\n[headers.types]\n".ts" = "slashes"\n".java" = "slashes"\n'


def headers(setting: Setting) -> Iterator[Row]:
    ours: list[Contender] = []
    for count in (10_000, 100_000):
        contenders = _contenders(_repository(setting.scratch / str(count), count), count)
        if not ours:
            _prove_they_look(contenders)
        race(setting.runs, *contenders)
        ours.append(contenders[0])
        for peer in contenders[1:]:
            yield Row(f"Headers, {count:,} files", contenders[0], peer, faster(2))
    small = replace(ours[0], name="sdkloom on 10,000 files")
    yield Row("Headers, 100,000 files", ours[1], small, within(12).also("so linear"))


def _repository(root: Path, count: int) -> Path:
    """Files of about 3 KB, 50 to a folder, below the notice that the Apache licence suggests."""
    licence = (ROOT / "LICENSE").read_text()
    notice = textwrap.dedent(licence[licence.rindex("   Copyright") :]).strip() + "\n"
    write(root / "LICENSE", notice)

    def headed(mark: str, text: str) -> str:
        return "".join(f"{mark} {line}".rstrip() + "\n" for line in notice.splitlines()) + text

    write(root / "sdkloom.toml", headed("#", f"\n{_CONFIG}"))
    body = "\n" + "value = 1234567890123\n" * 110
    kinds = [(suffix, headed(mark, body)) for suffix, mark in _COMMENTS.items()]
    for index in range(count):
        suffix, text = kinds[index % len(kinds)]
        write(root / f"p{index // 1000}/q{index // 50}/f{index}.{suffix}", text)
    run("git", "init", cwd=root)
    run("git", "add", "--all", cwd=root)
    return root


def _contenders(root: Path, count: int) -> list[Contender]:
    insert = shlex.quote(str(tools.python_bin("insert-license-header") / "insert-license"))
    pipes = " && ".join(
        f"git ls-files {files} | xargs {insert} --license-filepath LICENSE --comment-style '{mark}'"
        for files, mark in (("'*.py'", "#"), ("'*.go' '*.ts' '*.java'", "//"))
    )
    addlicense = tools.go_program("addlicense")
    # The peers tell only by their exit status, which `_prove_they_look` puts to the test.
    return [
        Contender("sdkloom", [tools.sdkloom(), "headers"], root, prints(f"{count + 1} fine")),
        Contender("insert-license-header", ["sh", "-c", pipes], root, prints("")),
        Contender("addlicense", [addlicense, "-check", "-f", "LICENSE", "."], root, prints("")),
    ]


def _prove_they_look(contenders: list[Contender]) -> None:
    """A tool that passed without reading the files would be fast, too."""
    bare = "class Bare {}\n"
    for contender in contenders:
        victim = max(contender.cwd.rglob("*.java"))
        text, said = victim.read_text(), ""
        victim.write_text(bare)
        try:
            run(*contender.command, cwd=contender.cwd)
        except Unmeasured as error:
            said = str(error)
        is_mended = victim.read_text() != bare  # insert-license does so without a word.
        victim.write_text(text)
        expect(is_mended or victim.name in said, f"{contender.name} did not find a missing header")
