# SPDX-License-Identifier: Apache-2.0

"""The header policy applied to people's files. Checking and fixing are one traversal."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from sdkloom.config.guard import HeadersConfig, Style
from sdkloom.diagnostics import Diagnostic, Location, UnusableInput, unusable
from sdkloom.disk import write_atomically
from sdkloom.headers.reading import HEAD_BYTES, Verdict, has_marker, judge
from sdkloom.headers.stamping import header_text
from sdkloom.headers.styles import BOM, Styles, comment, takes_comments, with_comment
from sdkloom.parallel import parallel_map
from sdkloom.plan.manifest import MANIFEST, read_manifest
from sdkloom.progress import with_progress
from sdkloom.tree import read_head
from sdkloom.workspace import Workspace

Outcome = Verdict | Literal["fixed", "skipped", "unknown"]

_BATCH = 2500
_MAX_OPENINGS = 32
_FINDINGS: dict[Outcome, tuple[str, str, str]] = {
    "missing": ("header-missing", "no licence header", "Run `sdkloom headers --fix`."),
    "differs": (
        "header-differs",
        "the licence header is not the configured one",
        "Correct it by hand, or add the file to `headers.exclude`.",
    ),
    "restyled": (
        "header-style",
        "the licence header is in another comment style, or not at the top",
        "Correct it by hand, or give this file type another style in `headers.types`.",
    ),
    "unknown": (
        "header-unknown-type",
        "no comment style is known for this type of file",
        "Name its style (or `none`) in `headers.types`, or add it to `headers.exclude`.",
    ),
}


class HeaderPolicy:
    def __init__(self, workspace: Workspace, settings: HeadersConfig) -> None:
        self._config = workspace.config
        self._settings = settings
        self._styles = Styles(workspace.config)
        self._text = header_text(workspace)
        self._not_theirs = {
            MANIFEST,
            workspace.relative(settings.file),
            *read_manifest(workspace.config.root),
        }
        self._openings: dict[int, tuple[bytes, ...]] = {}
        """For each style, first bytes that are known to hold the header."""
        for style in filter(takes_comments, self._styles.named.values()):
            with suppress(UnusableInput):  # It is raised again if a file needs this style.
                self._openings[id(style)] = (comment(style, self._text).encode(),)
        self._excluded = None
        if settings.exclude:
            from pathspec import GitIgnoreSpec

            try:
                self._excluded = GitIgnoreSpec.from_lines(settings.exclude)
            except ValueError as error:
                at = self._config.locate("headers", "exclude")
                raise unusable(
                    "config-value", str(error), "Write gitignore patterns.", at
                ) from None

    def examine(self, paths: list[str], fix: bool = False) -> dict[str, Outcome]:
        """An outcome for each path that is neither generated nor excluded."""
        batches = [paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)]
        with with_progress(partial(self._examine_batch, fix), len(batches), "Headers") as examine:
            outcomes = parallel_map(examine, batches)
        return {path: outcome for batch in outcomes for path, outcome in batch.items()}

    def findings(self, outcomes: dict[str, Outcome]) -> Iterator[Diagnostic]:
        for path in sorted(path for path, outcome in outcomes.items() if outcome in _FINDINGS):
            at = Location(str(self._config.root / path), line=1)
            yield Diagnostic(*_FINDINGS[outcomes[path]], at)

    def idle_exclusions(self, paths: list[str]) -> Iterator[Diagnostic]:
        """A fault for each pattern of `headers.exclude` that matches none of `paths`."""
        for pattern in self._excluded.patterns if self._excluded else ():
            if pattern.include is not None and not any(map(pattern.match_file, paths)):
                yield Diagnostic(
                    "idle-exclusion",
                    f"`{pattern.pattern!s}` in `headers.exclude` matches no file",
                    "Remove it. What git ignores needs no exclusion.",
                    self._config.locate("headers", "exclude"),
                )

    def _examine_batch(self, fix: bool, paths: list[str]) -> dict[str, Outcome]:
        root, size = os.path.join(self._config.root, ""), HEAD_BYTES + 2 * len(self._text)
        theirs = [path for path in paths if path not in self._not_theirs]
        outcomes: dict[str, Outcome] = {}
        for path in self._excluded.match_files(theirs, negate=True) if self._excluded else theirs:
            head = read_head(root + path, size)
            style = self._styles.of(path, head)
            if head.startswith(self._openings.get(id(style), ())):
                outcomes[path] = "present"
            else:
                outcomes[path] = self._examine(root + path, head, style, fix)
        return outcomes

    def _examine(self, path: str, head: bytes, style: Style | None, fix: bool) -> Outcome:
        is_empty = not head.removeprefix(BOM.encode()).strip()
        if is_empty or b"\0" in head or (style and not takes_comments(style)) or has_marker(head):
            return "skipped"
        if not style:
            return "unknown"
        verdict = judge(head, style, self._text, self._settings)
        if verdict == "present":
            self._learn_opening(head, style)
        if verdict != "missing":
            return verdict
        whole = Path(path).read_bytes()
        if whole != head:  # Long front matter or comments may stand above the header.
            verdict = judge(whole, style, self._text, self._settings)
        if verdict == "missing" and fix:
            text = whole.decode(errors="surrogateescape")
            fixed = with_comment(style, text, comment(style, self._text))
            write_atomically(Path(path), fixed.encode(errors="surrogateescape"))
            return "fixed"
        return verdict

    def _learn_opening(self, head: bytes, style: Style) -> None:
        """Most files open alike, so one comparison of bytes can stand in for `judge`."""
        known = self._openings.get(id(style), ())
        last_line = self._text.rpartition("\n")[2].strip().encode()
        if len(known) == _MAX_OPENINGS or (end := head.find(last_line)) < 0:
            return
        for _ in range(3):  # The comment closes within a few lines of the header's last.
            end = head.find(b"\n", end) + 1
            if end and judge(head[:end], style, self._text, self._settings) == "present":
                self._openings[id(style)] = (*known, head[:end])
                return
