# SPDX-License-Identifier: Apache-2.0

"""`sdkloom init`."""

from argparse import ArgumentParser, Namespace
from os.path import lexists
from pathlib import Path

from sdkloom.adoption import LOCAL_HOOK, config_text, find_specs
from sdkloom.config import load_config
from sdkloom.config.sdks import TARGETS
from sdkloom.diagnostics import Diagnostic, UnusableInput
from sdkloom.plan.exclusions import PRE_COMMIT_CONFIG
from sdkloom.report import report


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--target", action="append", choices=TARGETS, help="only this language (default: all)"
    )


def run(args: Namespace) -> int:
    root = Path.cwd()
    hooks = root / PRE_COMMIT_CONFIG
    has_hooks = lexists(hooks)
    notes, warnings = [], list[Diagnostic]()
    if existing := _existing_config(root):
        notes.append(f"Kept {existing.name}.")
    else:
        specs, warnings = find_specs(root)
        if not specs:
            remedy = "Add one, or write the `apis` table of sdkloom.toml by hand."
            fault = Diagnostic("no-spec", f"no usable OpenAPI 3 document below {root}", remedy)
            raise UnusableInput(*warnings, fault)
        targets = list(dict.fromkeys(args.target or TARGETS))
        _create(root / "sdkloom.toml", config_text(specs, targets, pre_commit=not has_hooks))
        notes.append(f"Wrote sdkloom.toml for {', '.join(specs)}.")
    if not has_hooks:
        _create(hooks, f"repos:\n{LOCAL_HOOK}")
        notes.append(f"Wrote {PRE_COMMIT_CONFIG}.")
    elif b"sdkloom-check" not in hooks.read_bytes():
        notes.append(f"Kept {PRE_COMMIT_CONFIG}. Add this to its `repos`:\n\n{LOCAL_HOOK}")
    report(warnings, args.format)
    if args.format == "text":
        print(*notes, "Next: `sdkloom generate`, then `pre-commit install`.", sep="\n")
    return 0


def _existing_config(root: Path) -> Path | None:
    try:
        config = load_config(root)
    except UnusableInput as error:
        if error.diagnostics[0].code == "no-config":
            return None
        raise
    return config.file.path if config.file and config.root == root.resolve() else None


def _create(path: Path, text: str) -> None:
    with path.open("xb") as file:
        file.write(text.encode())
