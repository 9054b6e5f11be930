# SPDX-License-Identifier: Apache-2.0

"""`sdkloom headers`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from sdkloom.config import load_config
from sdkloom.diagnostics import unusable
from sdkloom.headers.policy import HeaderPolicy
from sdkloom.report import report
from sdkloom.tree import list_files, named_files
from sdkloom.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="files or folders (default: all)"
    )
    parser.add_argument("--fix", action="store_true", help="insert the header where there is none")


def run(args: Namespace) -> int:
    config = load_config(Path.cwd())
    if not config.settings.headers:
        remedy = "Save the header as plain text, and name that file in `headers.file`."
        raise unusable("config-missing", "the config has no `headers`", remedy, config.locate())
    policy = HeaderPolicy(Workspace(config), config.settings.headers)
    paths = named_files(config.root, args.files) if args.files else list_files(config.root)
    outcomes = policy.examine(paths, args.fix)
    findings = list(policy.findings(outcomes))
    report(findings, args.format)
    if args.format == "text":
        count = Counter(outcomes.values())
        skipped = len(paths) - count["present"] - count["fixed"] - len(findings)
        print(
            f"{count['present']} fine, {count['fixed']} fixed, {len(findings)} to mend, {skipped} skipped"
        )
    return int(bool(findings))
