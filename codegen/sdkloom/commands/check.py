# SPDX-License-Identifier: Apache-2.0

"""`sdkloom check`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from sdkloom.cache import Cache
from sdkloom.config import load_config
from sdkloom.diagnostics import Diagnostic, UnusableInput, has_errors
from sdkloom.disk import locked
from sdkloom.drift import drift, left_out_of_commit, strays
from sdkloom.headers.policy import HeaderPolicy
from sdkloom.jobs import lint_jobs
from sdkloom.pages.jobs import claim_jobs
from sdkloom.pipeline import compare_plan, make_plan
from sdkloom.report import report
from sdkloom.tree import list_files, named_files
from sdkloom.workspace import Workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="look for headers in these only"
    )
    parser.add_argument(
        "--hook",
        action="store_true",
        help="for a commit: no FILE means none, and generated files must be staged",
    )
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep results")


def run(args: Namespace) -> int:
    workspace = Workspace(load_config(Path.cwd()))
    root, is_whole = workspace.config.root, not args.files and not args.hook
    cache = None if args.no_cache else Cache(workspace.config)
    plan = make_plan(workspace, (), cache, [*lint_jobs(workspace), *claim_jobs(workspace)])
    found = plan.diagnostics
    try:
        with locked(root):
            paths = list_files(root) if is_whole else named_files(root, args.files)
            if not plan.failed:
                changes = compare_plan(workspace, plan)
                found += [
                    *changes.diagnostics,
                    *drift(root, changes),
                    *strays(root, changes, paths),
                ]
                found += left_out_of_commit(root, changes) if args.hook else []
            found += _header_findings(workspace, paths, is_whole)
    except UnusableInput as error:
        raise UnusableInput(*found, *error.diagnostics) from None
    report(found, args.format)
    if args.format == "text":
        errors = len({finding for finding in found if finding.severity == "error"})
        print(f"{errors} to mend" if errors else f"All in step: {len(plan.files)} generated files")
    return 2 if plan.failed else int(has_errors(found))


def _header_findings(
    workspace: Workspace, paths: list[str], is_whole: bool
) -> Iterator[Diagnostic]:
    if settings := workspace.config.settings.headers:
        policy = HeaderPolicy(workspace, settings)
        yield from policy.findings(policy.examine(paths))
        if settings.exclude:
            yield from policy.idle_exclusions(
                paths if is_whole else list_files(workspace.config.root)
            )
