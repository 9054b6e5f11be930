# SPDX-License-Identifier: Apache-2.0

"""The releases that came before, as their tags hold them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import NamedTuple

from packaging.version import InvalidVersion, Version

from sdkloom import ir
from sdkloom.config import load_config
from sdkloom.config.sdks import TargetName
from sdkloom.diagnostics import UnusableInput
from sdkloom.diff.revisions import git, sources_at
from sdkloom.release.packages import release_config
from sdkloom.release.rows import CannotTell
from sdkloom.workspace import Workspace


class Release(NamedTuple):
    tag: str
    version: Version
    workspace: Workspace
    """Reads the tag's config and files."""


class _Tagged(Workspace):
    tag = ""

    def api(self, name: str) -> ir.Api:
        """Its faults are in the tag, so a place in today's files would mislead."""
        try:
            return super().api(name)
        except UnusableInput as error:
            raise CannotTell(f"cannot read the API `{name}` of {self.tag}: {error}") from None


class History:
    def __init__(self, workspace: Workspace, stack: ExitStack) -> None:
        self._workspace = workspace
        self._root = workspace.config.root
        self._stack = stack
        self._opened: dict[str, Workspace | None] = {}

    def releases(self, sdk: TargetName) -> Iterator[Release]:
        """Newest first, down to the last one that was no pre-release."""
        pattern = re.escape(release_config(self._workspace).tag.replace("{sdk}", sdk))
        pattern = pattern.replace(re.escape("{version}"), "(.+)")
        versions = {}
        for tag in self._tags:
            with suppress(InvalidVersion):
                if found := re.fullmatch(pattern, tag):
                    versions[tag] = Version(found[1])
        for tag in sorted(versions, key=versions.__getitem__, reverse=True):
            if (then := self._open(tag)) and sdk in then.config.settings.sdks:
                version = Version(then.target(sdk).package.version)
                yield Release(tag, version, then)
                if not version.is_prerelease:
                    return
        if git(self._root, "rev-parse", "--is-shallow-repository") == "true":
            remedy = "Run `git fetch --unshallow --tags`."
            raise CannotTell("cannot tell the last release in a shallow clone", remedy)

    @cached_property
    def _tags(self) -> list[str]:
        """A tag on exactly what is being checked is this release, not the last one."""
        status = git(self._root, "--no-optional-locks", "status", "--porcelain", "--", ".")
        if status is None:
            raise CannotTell("cannot tell the last release outside a git repository")
        earlier = () if status else ("--no-contains", "HEAD")
        listed = git(self._root, "tag", "--no-column", "--merged", "HEAD", *earlier)
        return (listed or "").splitlines()

    def _open(self, tag: str) -> Workspace | None:
        """None for a tag from before sdkloom was used."""
        if tag not in self._opened:
            sources = self._stack.enter_context(sources_at(self._root, f"refs/tags/{tag}"))
            try:
                then = self._opened[tag] = _Tagged(load_config(self._root, sources), sources)
                then.tag = tag
            except UnusableInput as error:
                if error.diagnostics[0].code != "no-config":
                    raise CannotTell(f"cannot read the config of {tag}: {error}") from None
                self._opened[tag] = None
        return self._opened[tag]
