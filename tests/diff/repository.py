# SPDX-License-Identifier: Apache-2.0

"""A scratch git repository."""

import os

from tests.toolchains import require, run

_APART = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


class Repository:
    def __init__(self, root, files):
        self.root = root
        self.write(files)
        self.git("init")

    def git(self, *arguments):
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        return run(require("git", "git"), *author, *arguments, cwd=self.root, env=_APART)

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text)

    def replace(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        self.write({name: text.replace(old, new)})

    def commit(self, *tags):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=change")
        for tag in tags:
            self.git("tag", tag)
