# SPDX-License-Identifier: Apache-2.0

"""From a workspace to a plan, and from a plan to the tree."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from sdkloom.cache import Cache, cache_home
from sdkloom.diagnostics import Diagnostic, UnusableInput, has_errors, unusable
from sdkloom.disk import locked
from sdkloom.jobs import Job, Result, sdk_jobs
from sdkloom.pages.jobs import page_jobs
from sdkloom.plan import Plan
from sdkloom.plan.applying import apply_changes
from sdkloom.plan.changes import Changes, compare
from sdkloom.plan.manifest import MANIFEST
from sdkloom.plan.paths import collisions, escapes
from sdkloom.workspace import Workspace

_MAX_ROUNDS = 5


def generate(workspace: Workspace, targets: Collection[str] = ()) -> list[Diagnostic]:
    """Bring the tree up to date, without a cache. Returns the warnings."""
    plan = make_plan(workspace, targets)
    return plan.diagnostics + apply_plan(workspace, plan).diagnostics


def make_plan(
    workspace: Workspace,
    targets: Collection[str] = (),
    cache: Cache | None = None,
    audits: Iterable[Job] = (),
    advisory: bool = False,
) -> Plan:
    """`audits` are further jobs that only report. If `advisory`, their findings are warnings."""
    jobs, audits = _jobs(workspace, targets), list(audits)
    results = _results(workspace, jobs + audits, cache)
    plan = Plan(selected=frozenset(targets), failed=any(r.failed for r in results.values()))
    for job in jobs:
        result = results[job.name]
        plan.files |= result.files
        plan.owners |= dict.fromkeys(result.files, job.owner)
        plan.regions += result.regions
        plan.diagnostics += result.diagnostics
        if has_errors(result.diagnostics):
            plan.hindered.add(job.owner)
    told = set(plan.diagnostics)
    for result in (results[job.name] for job in audits):
        soften = advisory and not result.failed
        news = (finding for finding in result.diagnostics if finding not in told)
        plan.diagnostics += [replace(new, severity="warning") if soften else new for new in news]

    paths = [MANIFEST, *(path for job in jobs for path in results[job.name].files)]
    paths += {region.path for region in plan.regions}
    root = workspace.config.root
    if faults := [*escapes(root, paths), *collisions(root, paths)]:
        plan.diagnostics += faults
        plan.failed = True
    plan.diagnostics = list(dict.fromkeys(plan.diagnostics))
    return plan


def compare_plan(workspace: Workspace, plan: Plan) -> Changes:
    """The caller holds the lock."""
    return compare(workspace.config, plan, partial(_header_for, workspace))


def apply_plan(workspace: Workspace, plan: Plan) -> Changes:
    """Write the plan, or raise `UnusableInput` and write nothing."""
    if plan.failed or has_errors(plan.diagnostics):
        raise UnusableInput(*plan.diagnostics)
    root = workspace.config.root
    root.mkdir(parents=True, exist_ok=True)
    with locked(root):
        changes = compare_plan(workspace, plan)
        if has_errors(changes.diagnostics):
            raise UnusableInput(*changes.diagnostics)
        apply_changes(root, changes, cache_home() / "edits")
    return changes


def _jobs(workspace: Workspace, targets: Collection[str]) -> list[Job]:
    config = workspace.config
    for target in targets:
        if target not in config.settings.sdks:
            message, remedy = f"the config has no {target} SDK", f"Add the table `sdks.{target}`."
            raise unusable("config-missing", message, remedy, config.locate("sdks"))
    jobs = [*sdk_jobs(workspace), *page_jobs(workspace)]
    return [job for job in jobs if not targets or job.owner in targets]


def _results(workspace: Workspace, jobs: list[Job], cache: Cache | None) -> dict[str, Result]:
    """Run jobs until all that they read still holds, which settles those that read others' files."""
    root, sources = os.path.normpath(workspace.config.root), workspace.sources
    results = {job.name: kept for job in jobs if cache and (kept := cache.load(job.name))}
    fresh: dict[str, Result] = {}
    for _ in range(_MAX_ROUNDS):
        planned = (item for result in results.values() for item in result.files.items())
        sources.expect({os.path.normpath(f"{root}/{path}"): data for path, data in planned})
        due = [
            job
            for job in jobs
            if job.name not in results or not sources.unchanged(results[job.name].reads)
        ]
        if not due:
            if cache and fresh:
                cache.store({name: result for name, result in fresh.items() if not result.failed})
            return results

        from sdkloom.running import run_jobs

        workspace.kept = {
            key: kept for key, kept in workspace.kept.items() if sources.unchanged(kept[1])
        }
        fresh |= run_jobs(workspace, due)
        results |= fresh
    message = f"the inputs of `{due[0].name}` keep changing"
    raise unusable("unsettled", message, "See that no output is also its own input.", None)


def _header_for(workspace: Workspace, path: str) -> bytes:
    from sdkloom.headers.stamping import header_alone

    return header_alone(workspace, path).encode()
