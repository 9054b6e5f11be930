# SPDX-License-Identifier: Apache-2.0

"""Measure sdkloom beside its peers, and print one table."""

import argparse
import json
import os
import platform
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from benchmarks import clients, diff, generation, headers, repository
from benchmarks.rows import Row, table
from benchmarks.setting import LANGUAGES, Setting, Skipped, write
from benchmarks.tools import BUILD, PINS, ROOT, Unmeasured, run

Benchmark = Callable[[Setting], Iterator[Row]]


def _each(
    name: str, benchmark: Callable[[str, Setting], Iterator[Row]], runs: int
) -> dict[str, tuple[Benchmark, int]]:
    return {name.format(language): (partial(benchmark, language), runs) for language in LANGUAGES}


# The numbers are runs: fewer where one run is long, and so less noisy.
BENCHMARKS: dict[str, tuple[Benchmark, int]] = {
    "cold-all": (generation.four_languages, 5),
    "cold-all-openai": (generation.four_languages_openai, 3),
    **_each("cold-{}", generation.one_language, 5),
    **_each("cold-{}-openai", generation.one_language_openai, 3),
    "cold-tenfold": (generation.tenfold, 1),
    "check": (repository.check, 5),
    "nox": (repository.nox, 11),
    "pre-commit": (repository.pre_commit, 11),
    "one-spec-changed": (repository.one_spec_changed, 5),
    "docs": (repository.docs, 5),
    "headers": (headers.headers, 5),
    "diff": (diff.diff, 3),
    "client-import": (clients.python_import, 7),
    "client-import-openai": (clients.python_import_openai, 3),
    **_each("client-{}", clients.codec_and_calls, 5),
}


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = f"or a glob (default: all): {', '.join(BENCHMARKS)}"
    parser.add_argument("names", nargs="*", metavar="NAME", default=["*"], help=names)
    parser.add_argument("--corpus", type=Path, metavar="DIR", help="specs, with a SOURCES.tsv")
    parser.add_argument("--runs", type=int, metavar="N", help="repeats (default: 1 to 11, by row)")
    raw = BUILD / "results.json"
    parser.add_argument("--json", type=Path, metavar="FILE", default=raw, help="gets every sample")
    options = parser.parse_args(words)
    for pattern in options.names:
        if not any(fnmatch(name, pattern) for name in BENCHMARKS):
            parser.error(f"no benchmark is named {pattern}; --help lists them")
    if options.runs is not None and options.runs < 1:
        parser.error("--runs must be at least 1")
    if options.corpus and not (options.corpus / "SOURCES.tsv").is_file():
        parser.error(f"{options.corpus} has no SOURCES.tsv")

    machine = _machine()
    rows: dict[str, list[Row]] = {}
    status = 0
    for name, (benchmark, runs) in BENCHMARKS.items():
        if not any(fnmatch(name, pattern) for pattern in options.names):
            continue
        start, rows[name] = time.monotonic(), []
        with tempfile.TemporaryDirectory(prefix="sdkloom-bench-") as scratch:
            corpus = options.corpus and options.corpus.resolve()
            try:
                rows[name] += benchmark(Setting(Path(scratch), options.runs or runs, corpus))
            except Skipped as reason:
                rows[name].append(Row(name, note=f"skipped: {reason}"))
            except Unmeasured as error:
                print(f"{name}: {error}", file=sys.stderr)
                rows[name].append(Row(name, note=f"**not measured**: {str(error)[:160]}"))
                status = 1
        print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
        figures = {name: list(map(_raw, found)) for name, found in rows.items()}
        write(
            options.json, json.dumps({"format": 1, "machine": machine, "rows": figures}, indent=1)
        )

    print(table(row for found in rows.values() for row in found))
    print("\nMedians of wall time / CPU time with children / the largest process's peak memory.")
    print("Targets are judged on wall time.\n")
    print("\n".join(f"- {key}: {value}" for key, value in machine.items()))
    return status


def _raw(row: Row) -> dict[str, object]:
    sides = {
        side: {
            "name": c.name,
            "note": c.failure or c.note,
            "samples": [s._asdict() for s in c.samples],
        }
        for side, c in (("ours", row.ours), ("peer", row.peer))
        if c
    }
    return {"work": row.work, "target": row.target.text, "met": row.met, "note": row.note, **sides}


def _machine() -> dict[str, str]:
    processor = platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    versions = [f"Python {platform.python_version()}"]
    for prefix, command in (
        ("", "go env GOVERSION"),
        ("Node ", "node --version"),
        ("", "java --version"),
        ("sdkloom at ", "git describe --always --dirty"),
    ):
        with suppress(Unmeasured):
            versions.append(prefix + run(*command.split(), cwd=ROOT).splitlines()[0])
    return {
        "Hardware": f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}",
        "Load at the start": f"{os.getloadavg()[0]:.1f}",
        "Versions": ", ".join(versions),
        "Peers and libraries": ", ".join(f"{name} {pin}" for name, pin in PINS.items()),
    }


if __name__ == "__main__":
    sys.exit(main())
