# SPDX-License-Identifier: Apache-2.0

"""`sdkloom lint`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sdkloom.config import load_config, repository_of
from sdkloom.diagnostics import Diagnostic, UnusableInput, has_errors
from sdkloom.lint import validate
from sdkloom.lowering import lower
from sdkloom.parallel import parallel_map
from sdkloom.progress import with_progress
from sdkloom.report import report
from sdkloom.sources import Sources
from sdkloom.spec.documents import Spec
from sdkloom.workspace import Workspace

# Faults that keep us from reading the whole spec, as against flaws in what we read.
_UNUSABLE = {
    "circular-ref",
    "dangling-ref",
    "not-a-spec",
    "openapi-version",
    "outside-ref",
    "remote-ref",
    "swagger-2",
    "syntax",
    "unreadable",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "specs",
        nargs="*",
        type=Path,
        metavar="SPEC",
        help="default: the config's specs, with their overlays",
    )


def run(args: Namespace) -> int:
    loaders: list[Callable[[], Spec]] = [partial(_load, path) for path in args.specs]
    if not loaders:
        workspace = Workspace(load_config(Path.cwd()))
        loaders = [partial(workspace.spec, name) for name in workspace.config.settings.apis]
    with with_progress(_lint, len(loaders), "Linting") as lint:
        outcomes = parallel_map(lint, loaders)
    report((finding for _, findings in outcomes for finding in findings), args.format)
    if args.format == "text":
        flawed = sum(status > 0 for status, _ in outcomes)
        print(f"{len(outcomes) - flawed} valid, {flawed} with errors")
    return max((status for status, _ in outcomes), default=0)


def _load(path: Path) -> Spec:
    return Spec(path, Sources(repository_of(path.resolve().parent)))


def _lint(load: Callable[[], Spec]) -> tuple[int, list[Diagnostic]]:
    """One spec's exit status and findings."""
    try:
        spec = load()
    except UnusableInput as error:
        return 2, list(error.diagnostics)
    findings = validate(spec)
    try:
        findings += lower(spec, "api").warnings
    except UnusableInput as error:
        findings += error.diagnostics
    if has_errors(finding for finding in findings if finding.code in _UNUSABLE):
        return 2, findings
    return int(has_errors(findings)), findings
