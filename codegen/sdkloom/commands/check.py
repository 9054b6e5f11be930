# SPDX-License-Identifier: Apache-2.0

"""`sdkloom check`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sdkloom.cache import Cache
from sdkloom.config import load_config
from sdkloom.diagnostics import Diagnostic, UnusableInput
from sdkloom.disk import locked
from sdkloom.drift import drift, left_out_of_commit, marked_but_unlisted, strays
from sdkloom.jobs import lint_jobs
from sdkloom.pages.jobs import claim_jobs
from sdkloom.parallel import parallel_map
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
    with locked(workspace.config.root):
        checks = [partial(check, workspace, args) for check in (_check_plan, _check_tree)]
        generated, others = parallel_map(_collect, checks)
    found = list(dict.fromkeys(generated.diagnostics + others.diagnostics))
    if not generated.is_unusable:
        found += strays(workspace.config.root, set(others.files) - set(generated.files))
    report(found, args.format)
    errors = sum(finding.severity == "error" for finding in found)
    if args.format == "text":
        in_step = f"All in step: {len(generated.files)} generated files"
        print(f"{errors} to mend" if errors else in_step)
    return 2 if generated.is_unusable or others.is_unusable else int(errors > 0)


class _Findings(NamedTuple):
    diagnostics: list[Diagnostic]
    files: list[str]
    """The files that are generated, or those that have the marker and are not in the manifest."""
    is_unusable: bool = False


def _collect(check: Callable[[], _Findings]) -> _Findings:
    try:
        return check()
    except UnusableInput as error:
        return _Findings(list(error.diagnostics), [], is_unusable=True)


def _check_plan(workspace: Workspace, args: Namespace) -> _Findings:
    root, cache = workspace.config.root, None if args.no_cache else Cache(workspace.config)
    plan = make_plan(workspace, (), cache, [*lint_jobs(workspace), *claim_jobs(workspace)])
    if plan.failed:
        raise UnusableInput(*plan.diagnostics)
    changes = compare_plan(workspace, plan)
    found = [*plan.diagnostics, *changes.diagnostics, *drift(root, changes)]
    if args.hook:
        found += left_out_of_commit(root, changes)
    return _Findings(found, list(changes.after))


def _check_tree(workspace: Workspace, args: Namespace) -> _Findings:
    from sdkloom.headers.policy import HeaderPolicy

    root, is_whole = workspace.config.root, not args.files and not args.hook
    paths = list_files(root) if is_whole else named_files(root, args.files)
    found: list[Diagnostic] = []
    if settings := workspace.config.settings.headers:
        policy = HeaderPolicy(workspace, settings)
        found += policy.findings(policy.examine(paths))
        if settings.exclude:
            found += policy.idle_exclusions(paths if is_whole else list_files(root))
    return _Findings(found, marked_but_unlisted(root, paths))
