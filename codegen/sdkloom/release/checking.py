# SPDX-License-Identifier: Apache-2.0

"""Every row of the table, and the order in which they run."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from sdkloom.parallel import process_count
from sdkloom.release import versioning
from sdkloom.release.archives import Builds, keep
from sdkloom.release.history import History
from sdkloom.release.packages import check_config
from sdkloom.release.rows import Failed, Outcome, Row, chosen
from sdkloom.workspace import Workspace

_LAST = "conformance"


def check_release(
    workspace: Workspace, out: Path, only: Sequence[str] = (), skip: Sequence[str] = ()
) -> tuple[list[Outcome], int]:
    """The outcomes, and how many rows were left out. Archives and their sums go to `out`."""
    check_config(workspace)
    config = workspace.config
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sdkloom-release-")))
        # A workspace is not for two threads, so each lane has its own.
        builds = [Builds(Workspace(config), sdk, scratch) for sdk in config.settings.sdks]
        rows = [
            Row("check", partial(_command, config.root, "all in step", "check", "--no-cache")),
            *_version_rows(workspace, History(workspace, stack)),
            *(row for build in builds for row in build.rows()),
        ]
        if config.settings.conformance:
            check = partial(_command, config.root, "every claim is proved", "airflow", _LAST)
            rows.append(Row(_LAST, check, _LAST))
        wanted = chosen(rows, only, skip)
        outcomes = _run([row for row in wanted if row.lane != _LAST])
        if archives := [path for build in builds for path in build.archives]:
            keep(archives, out)
    # Airflow needs the cores for itself.
    return outcomes + _run([row for row in wanted if row.lane == _LAST]), len(rows) - len(wanted)


def _version_rows(workspace: Workspace, history: History) -> Iterator[Row]:
    settings = workspace.config.settings
    for api in settings.apis:
        yield Row(f"contract:{api}", partial(versioning.check_contract, workspace, history, api))
    entries = settings.capabilities.sdks.values() if settings.capabilities else ()
    for sdk in settings.sdks:
        yield Row(f"bump:{sdk}", partial(versioning.check_bump, workspace, history, sdk))
        yield Row(f"changelog:{sdk}", partial(versioning.check_changelog, workspace, history, sdk))
        if any(entry.target == sdk and entry.manifest for entry in entries):
            yield Row(f"musts:{sdk}", partial(versioning.check_musts, workspace, sdk))


def _run(rows: list[Row]) -> list[Outcome]:
    from tqdm import tqdm

    outcomes: dict[Row, Outcome] = {}

    def run_lane(lane: str) -> None:
        for row in rows:
            if row.lane == lane:
                outcomes[row] = row.run()
                bar.update()

    lanes = reversed(dict.fromkeys(row.lane for row in rows))  # Builds are long, so they go first.
    pool = ThreadPoolExecutor(process_count())
    with tqdm(total=len(rows), unit="row", leave=False, disable=None) as bar, pool:
        try:
            list(pool.map(run_lane, lanes))
        except KeyboardInterrupt:
            rows.clear()  # Each lane ends after the row that it is on.
            raise
    return [outcomes[row] for row in rows]


def _command(root: Path, success: str, *words: str) -> str:
    """Another of our commands, exactly as a user would run it."""
    command = [sys.executable, "-P", "-m", "sdkloom", *words, "--format", "json"]
    done = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=False)
    if not done.returncode:
        return success
    try:
        findings = [found for found in json.loads(done.stdout) if found["severity"] == "error"]
    except ValueError:
        findings = []
    if not findings:
        raise Failed(f"`sdkloom {' '.join(words)}` ended with status {done.returncode}")
    lines = [
        f"{f['file'] or 'sdkloom'}:{f['line'] or 1}: {f['message']} [{f['code']}] {f['remedy']}"
        for f in findings
    ]
    codes = ", ".join(dict.fromkeys(found["code"] for found in findings))
    raise Failed(f"{len(findings)} to mend: {codes}", lines)
