# SPDX-License-Identifier: Apache-2.0

"""A first config and hook set-up for a repository that has specs."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath

from anyascii import anyascii

from sdkloom.config import repository_of
from sdkloom.diagnostics import Diagnostic, UnusableInput
from sdkloom.lowering import lower
from sdkloom.sources import MAX_BYTES, Sources
from sdkloom.spec.documents import Spec
from sdkloom.tree import list_files, read_head

_VERSION_KEY = rb"""(?m)(^(\xef\xbb\xbf)?['"]?|")(openapi|swagger)['"]?\s*:\s*['"]?[23]\."""
_EMPTY_WORDS = {"api", "apis", "docs", "oas", "openapi", "schema", "spec", "specs", "swagger"}

LOCAL_HOOK = """\
  - repo: local
    hooks:
      - id: sdkloom-check
        name: sdkloom check
        entry: sdkloom check --hook
        language: system
        always_run: true
        require_serial: true
"""


def find_specs(root: Path) -> tuple[list[str], list[Diagnostic]]:
    """The OpenAPI documents that we can generate from, and a warning for each of the others."""
    specs, warnings = [], []
    for path in sorted(list_files(root)):
        if not path.lower().endswith((".json", ".yaml", ".yml")):
            continue
        if re.search(_VERSION_KEY, read_head(str(root / path), MAX_BYTES)):
            try:
                lower(Spec(root / path, Sources(repository_of(root))), "api")
            except UnusableInput as error:
                fault = next(item for item in error.diagnostics if item.severity == "error")
                message = f"{path} is left out of the config: {fault.message}"
                warnings.append(replace(fault, message=message, severity="warning"))
            else:
                specs.append(path)
    return specs, warnings


def config_text(specs: list[str], targets: list[str], pre_commit: bool) -> str:
    tables = [
        f"[apis.{name}]\nspec = {json.dumps(path, ensure_ascii=False)}\n"
        for name, path in _named(specs).items()
    ]
    tables += [f'[sdks.{target}]\nout = "sdks/{target}"\n' for target in targets]
    tables.append(f"[exclusions]\ngitattributes = true\npre-commit = {json.dumps(pre_commit)}\n")
    tables.append(
        "# To check licence headers, save yours as plain text and name the file here.\n"
        '# [headers]\n# file = "HEADER.txt"\n'
    )
    return "\n".join(tables)


def _named(specs: list[str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for path in specs:
        named[next(name for name in _names_for(path) if name not in named)] = path
    return named


def _names_for(path: str) -> Iterator[str]:
    """The file's name, then with more and more of its folders, then numbered."""
    words: list[str] = []
    name = "api"
    for step in reversed(PurePosixPath(path).with_suffix("").parts):
        found = re.findall("[a-z0-9]+", anyascii(step).lower())
        words[:0] = [word for word in found if word not in _EMPTY_WORDS]
        if words and not re.fullmatch(r"\d.*|v\d+", words[0]):
            yield (name := "_".join(words))
    yield name
    yield from (f"{name}_{number}" for number in count(2))
