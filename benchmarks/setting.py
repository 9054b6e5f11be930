# SPDX-License-Identifier: Apache-2.0

"""What a benchmark is given: specs, a scratch folder and a number of runs."""

import csv
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.timing import expect
from benchmarks.tools import ROOT

LANGUAGES = {"python": "Python", "go": "Go", "typescript": "TypeScript", "java": "Java"}


class Skipped(Exception):
    """The benchmark's input was not given."""


@dataclass(frozen=True)
class Spec:
    name: str
    path: Path
    operations: int


EXECUTION = Spec("Execution", ROOT / "specs/execution/2026-12-01.json", 57)
EDGE = Spec("Edge", ROOT / "specs/edge.yaml", 18)


@dataclass(frozen=True)
class Setting:
    scratch: Path
    """Empty, and outside the checkout, whose configs some peers would pick up."""
    runs: int
    corpus: Path | None

    def published(self, name: str) -> Spec:
        if not self.corpus:
            raise Skipped(f"needs the {name} spec from `--corpus DIR`")
        with open(self.corpus / "SOURCES.tsv", newline="") as file:
            listed = {row["name"]: row for row in csv.DictReader(file, delimiter="\t")}
        expect(name.lower() in listed, f"SOURCES.tsv lists no `{name.lower()}`")
        row = listed[name.lower()]
        return Spec(name, self.corpus / row["entry_file"], int(row["operations"]))

    def stand_ins(self, spec: Spec) -> Iterator[Spec]:
        """For a peer that fails on `spec`, nearest in size first."""
        yield EDGE if spec == EXECUTION else self.published("Twilio")
        yield self.published("lakeFS")


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def configure(folder: Path, specs: Mapping[str, Path]) -> None:
    """A project that generates these APIs in all four languages, each into `out/<language>`."""
    apis = [f"[apis.{name}]\nspec = {json.dumps(str(path))}\n" for name, path in specs.items()]
    sdks = [
        f'[sdks.{language}]\nout = "out/{language}"\npackage = "ours"\n' for language in LANGUAGES
    ]
    write(folder / "sdkloom.toml", "".join(apis + sdks))
