# SPDX-License-Identifier: Apache-2.0

"""Running the jobs whose results are not known yet."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sdkloom.config.sdks import TARGETS
from sdkloom.diagnostics import UnusableInput
from sdkloom.headers.stamping import stamp
from sdkloom.jobs import Job, Result
from sdkloom.parallel import parallel_map
from sdkloom.report import with_lines
from sdkloom.sources import Reads
from sdkloom.workspace import Workspace

Done = tuple[list[tuple[str, Result]], dict[Hashable, tuple[Any, Reads]]]
"""What a step hands back: jobs' results, and entries for `Workspace.kept`."""

_LARGE_API = 300
"""With this many declarations, an API's jobs are worth a process each."""


def run_jobs(workspace: Workspace, jobs: list[Job]) -> dict[str, Result]:
    """Each spec is lowered once, and the Python target's slow import is paid once.

    This process does that import while others lower the specs and run what does not need it.
    The remaining jobs are then forked with the import and the IR at hand.
    """
    quick_targets = set(TARGETS) - {"python"}
    late = [job for job in jobs if job.apis and job.owner not in quick_targets]
    steps: list[Callable[[], Done]] = []
    if any(job.owner == "python" for job in late):
        steps.append(partial(_warm_up, workspace))
    for api in dict.fromkeys(name for job in jobs for name in job.apis):
        own = [job for job in jobs if job.apis[:1] == (api,) and job not in late]
        is_wanted = any(api in job.apis for job in late)
        steps.append(partial(_lower_and_run, workspace, api, own, is_wanted))
    steps += [partial(_run_alone, workspace, job) for job in jobs if not job.apis]

    results: dict[str, Result] = {}
    with _rare_collections():
        for finished, kept in parallel_map(lambda step: step(), steps, "Generating"):
            results.update(finished)
            workspace.kept |= kept
        late.sort(key=lambda job: job.owner == "python")  # Pages take longer.
        results.update(parallel_map(partial(_run, workspace), late, "Finishing"))
    return results


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Nearly all that a job allocates lives to its end, so frequent collections find nothing."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 50)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _warm_up(workspace: Workspace) -> Done:
    with suppress(UnusableInput):  # The target's jobs will report it.
        workspace.target("python").warm_up()
    return [], {}


def _lower_and_run(workspace: Workspace, api: str, jobs: list[Job], is_wanted_later: bool) -> Done:
    is_large = False
    with suppress(UnusableInput):  # It is kept, and each job that needs the API reports it.
        is_large = len(workspace.api(api).declarations) >= _LARGE_API
    run = partial(_run, workspace)
    finished = parallel_map(run, jobs) if is_large else list(map(run, jobs))
    return finished, {("api", api): workspace.kept["api", api]} if is_wanted_later else {}


def _run_alone(workspace: Workspace, job: Job) -> Done:
    return [_run(workspace, job)], {}


def _run(workspace: Workspace, job: Job) -> tuple[str, Result]:
    with workspace.sources.recording() as reads:
        try:
            output = job.run(workspace)
            texts = {path: stamp(workspace, path, text) for path, text in output.files.items()}
        except UnusableInput as error:
            return job.name, Result(reads, {}, [], with_lines(list(error.diagnostics)), failed=True)
    files = {path: text.encode() for path, text in (texts | output.copies).items()}
    # With their lines known, cached warnings are printed without parsing a spec.
    return job.name, Result(reads, files, output.regions, with_lines(output.diagnostics))
