# SPDX-License-Identifier: Apache-2.0

"""Running the jobs whose results are not known yet."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sdkloom.diagnostics import UnusableInput
from sdkloom.headers.stamping import stamp
from sdkloom.jobs import Job, Result
from sdkloom.parallel import parallel_map
from sdkloom.progress import with_progress
from sdkloom.report import with_lines
from sdkloom.sources import Reads
from sdkloom.workspace import Workspace

Run = Callable[[Job], tuple[str, Result]]
Done = tuple[list[tuple[str, Result]], dict[Hashable, tuple[Any, Reads]]]
"""What a step hands back: jobs' results, and entries for `Workspace.kept`."""

_LARGE_API = 300
"""With this many declarations, an API's jobs are worth a process each."""


def run_jobs(workspace: Workspace, jobs: list[Job]) -> dict[str, Result]:
    """Each spec is lowered once, and the Python target's slow import is paid once.

    This process does that import while others lower the specs and run what does not need it.
    The Python jobs are then forked with the import and the IR at hand.
    """
    late = [job for job in jobs if job.apis and job.owner == "python"]
    results: dict[str, Result] = {}
    with (
        _rare_collections(),
        with_progress(partial(_run, workspace), len(jobs), "Generating") as run,
    ):
        steps = _first_steps(workspace, run, [job for job in jobs if job not in late], late)
        for finished, kept in parallel_map(lambda step: step(), steps):
            results.update(finished)
            workspace.kept |= kept
        results.update(parallel_map(run, late))
    return results


def _first_steps(
    workspace: Workspace, run: Run, early: list[Job], late: list[Job]
) -> Iterator[Callable[[], Done]]:
    def warm_up() -> Done:
        with suppress(UnusableInput):  # The target's jobs will report it.
            workspace.target("python").warm_up()
        return [], {}

    def lower_and_run(api: str) -> Done:
        is_large = False
        with suppress(UnusableInput):  # It is kept, and each job that needs the API reports it.
            is_large = len(workspace.api(api).declarations) >= _LARGE_API
        jobs = [job for job in early if job.apis[:1] == (api,)]
        finished = parallel_map(run, jobs) if is_large else list(map(run, jobs))
        is_wanted = any(api in job.apis for job in late)
        return finished, {("api", api): workspace.kept["api", api]} if is_wanted else {}

    def run_alone(job: Job) -> Done:
        return [run(job)], {}

    if late:
        yield warm_up
    apis = dict.fromkeys(api for job in early + late for api in job.apis)
    yield from (partial(lower_and_run, api) for api in apis)
    yield from (partial(run_alone, job) for job in early if not job.apis)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Nearly all that a job allocates lives to its end, so frequent collections find nothing."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 50)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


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
