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
from sdkloom.parallel import parallel_map, process_count
from sdkloom.report import with_lines
from sdkloom.sources import Reads
from sdkloom.workspace import Workspace


def run_jobs(workspace: Workspace, jobs: list[Job]) -> dict[str, Result]:
    with _rare_collections():
        if len(jobs) > 1 and process_count() > 1:
            _prepare(workspace, jobs)
        ordered = sorted(jobs, key=lambda job: (not job.apis, job.owner not in ("python", "lint")))
        results = parallel_map(partial(_run, workspace), ordered, "Generating")
    return {job.name: result for job, result in zip(ordered, results, strict=True)}


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Nearly all that a job allocates lives to its end, so frequent collections find nothing."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 50)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _prepare(workspace: Workspace, jobs: list[Job]) -> None:
    """Lower each spec once, while this process imports what the jobs' processes will share."""

    def set_up_targets() -> dict[Hashable, tuple[Any, Reads]]:
        for name in workspace.config.settings.sdks:
            if any(job.owner == name and job.apis for job in jobs):
                with suppress(UnusableInput):
                    workspace.target(name).warm_up()
        return {}

    def lower(name: str) -> dict[Hashable, tuple[Any, Reads]]:
        with suppress(UnusableInput):  # It is kept, and each job that needs the API reports it.
            workspace.api(name)
        return {("api", name): workspace.kept["api", name]}

    names = dict.fromkeys(name for job in jobs for name in job.apis)
    steps: list[Callable[[], dict[Hashable, tuple[Any, Reads]]]] = [
        partial(lower, n) for n in names
    ]
    if any(job.owner == "python" for job in jobs):
        steps.insert(0, set_up_targets)
    for made in parallel_map(lambda step: step(), steps, "Reading specs"):
        workspace.kept |= made


def _run(workspace: Workspace, job: Job) -> Result:
    with workspace.sources.recording() as reads:
        try:
            output = job.run(workspace)
            texts = {path: stamp(workspace, path, text) for path, text in output.files.items()}
        except UnusableInput as error:
            return Result(reads, {}, [], with_lines(list(error.diagnostics)), failed=True)
    files = {path: text.encode() for path, text in (texts | output.copies).items()}
    # With their lines known, cached warnings are printed without parsing a spec.
    return Result(reads, files, output.regions, with_lines(output.diagnostics))
