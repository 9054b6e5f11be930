# SPDX-License-Identifier: Apache-2.0

"""`sdkloom release-check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sdkloom.config import load_config
from sdkloom.release.checking import check_release
from sdkloom.release.rows import as_json, as_table
from sdkloom.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    for option, verb in ("--only", "run only"), ("--skip", "leave out"):
        parser.add_argument(
            option,
            action="append",
            default=[],
            metavar="ROW",
            help=f"{verb} these rows, such as `archive:go`, `archive` or `go`",
        )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="for archives and sums (default: build/release)"
    )


def run(args: Namespace) -> int:
    config = load_config(Path.cwd())
    out = args.out or config.root / "build" / "release"
    outcomes, left_out = check_release(Workspace(config), out, args.only, args.skip)
    print(as_json(outcomes) if args.format == "json" else as_table(outcomes, left_out))
    return int(any(outcome.status != "pass" for outcome in outcomes))
