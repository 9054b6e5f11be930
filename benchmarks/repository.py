# SPDX-License-Identifier: Apache-2.0

"""Everyday commands in a repository: through the command line, nox and pre-commit."""

import itertools
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import generators, tools
from benchmarks.rows import Row, Target, faster, within
from benchmarks.setting import EDGE, EXECUTION, LANGUAGES, Setting, configure, write
from benchmarks.timing import Contender, expect, prints, race
from benchmarks.tools import ROOT, Word, emptied, run

_MANIFEST = ".sdkloom-manifest.json"


def _cache(project: Path) -> dict[str, Word]:
    return {"SDKLOOM_CACHE_DIR": f"{project}-cache"}


def _commit(project: Path) -> None:
    run("git", "init", cwd=project)
    run("git", "add", "--all", cwd=project)
    author = ("-c", "user.name=bench", "-c", "user.email=bench@example.com")
    run("git", *author, "commit", "--no-verify", "--no-gpg-sign", "-m", "Start", cwd=project)


def _copy_of_checkout(project: Path) -> Path:
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, project / name)
    _commit(project)
    return project


def _small_project(project: Path, **specs: Path) -> Path:
    configure(project, {name: Path(spec.name) for name, spec in specs.items()})
    for spec in specs.values():
        shutil.copy(spec, project)
    run(tools.sdkloom(), "generate", cwd=project, env=_cache(project))
    _commit(project)
    return project


def _warm(name: str, project: Path, command: list[Word], closing: str) -> Contender:
    """Run once before it counts, which fills the cache and makes any environment."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # It has uv.
    env = _cache(project) | {"PATH": path, "PRE_COMMIT_HOME": f"{project}-hooks"}
    run(*command, cwd=project, env=env)
    return Contender(name, command, project, prints(closing), env=env)


def check(setting: Setting) -> Iterator[Row]:
    small = _small_project(setting.scratch / "small", execution=EXECUTION.path)
    whole = _copy_of_checkout(setting.scratch / "whole")
    run(tools.sdkloom(), "generate", cwd=whole, env=_cache(whole))
    ours = [_warm("sdkloom", p, [tools.sdkloom(), "check"], "All in step") for p in (small, whole)]
    peer = generators.openapi_generator(setting.scratch, EXECUTION)
    race(setting.runs, *ours, peer)
    yield Row("`check` with nothing to do, Execution", ours[0], peer, faster(12))
    note = "The peer generates Execution only."
    yield Row("`check` with nothing to do, this repository", ours[1], peer, faster(12), note=note)


def nox(setting: Setting) -> Iterator[Row]:
    program = tools.python_bin("nox") / "nox"
    project = _copy_of_checkout(setting.scratch / "whole")
    ours = _warm("nox", project, [program, "-s", "codegen"], "0 written")
    session = 'import nox\n@nox.session(venv_backend="none")\ndef idle(session): print("idle")\n'
    empty = write(setting.scratch / "idle" / "noxfile.py", session).parent
    peer = _warm("a session that does nothing", empty, [program, "-s", "idle"], "idle")
    race(setting.runs, ours, peer)
    yield Row("`nox -s codegen` with nothing to do", ours, peer, within(2))


def pre_commit(setting: Setting) -> Iterator[Row]:
    source = _copy_of_checkout(setting.scratch / "source")
    revision = run("git", "rev-parse", "HEAD", cwd=source).strip()
    project = _small_project(setting.scratch / "small", execution=EXECUTION.path)
    write(project / "staged.py", "answer = 42\n")
    idle = {"id": "idle", "name": "idle", "entry": "true", "language": "system"}
    repos = {
        "ours": {"repo": source.as_uri(), "rev": revision, "hooks": [{"id": "sdkloom-check"}]},
        "idle": {"repo": "local", "hooks": [idle]},
    }
    for name, repo in repos.items():
        write(project / f"{name}.yaml", json.dumps({"repos": [repo]}))
    run("git", "add", "--all", cwd=project)
    command: list[Word] = [tools.python_bin("pre-commit") / "pre-commit", "run", "--config"]
    ours = _warm("the hook", project, [*command, "ours.yaml"], "Passed")
    peer = _warm("a hook that does nothing", project, [*command, "idle.yaml"], "Passed")
    race(setting.runs, ours, peer)
    yield Row("`pre-commit run` with `sdkloom-check`, Execution", ours, peer)


def _cold(name: str, project: Path) -> Contender:
    """`generate`, after deleting the cache and all that the last run wrote."""
    env = _cache(project)

    def generated() -> list[Path]:
        owners = json.loads((project / _MANIFEST).read_text())["files"]
        return [project / path for files in owners.values() for path in files]

    run(tools.sdkloom(), "generate", cwd=project, env=env)
    files = [*generated(), project / _MANIFEST]

    def before() -> None:
        emptied(Path(env["SDKLOOM_CACHE_DIR"]))
        for path in files:
            path.unlink()

    def verify(_: str) -> None:
        expect(all(path.exists() for path in files), "did not write every file again")

    return Contender(name, [tools.sdkloom(), "generate"], project, verify, before, env)


def one_spec_changed(setting: Setting) -> Iterator[Row]:
    specs = {"execution": EXECUTION.path, "supervisor": ROOT / "specs/supervisor.json"}
    project = _small_project(setting.scratch / "warm", **specs, edge=EDGE.path)
    cold = _cold("a cold run", _small_project(setting.scratch / "cold", **specs, edge=EDGE.path))
    results = Path(_cache(project)["SDKLOOM_CACHE_DIR"], "jobs")
    stamps: dict[Path, int] = {}
    redone: list[int] = []
    edits = itertools.count()

    def edit() -> None:
        renamed = EDGE.path.read_text().replace("free_concurrency", f"free_slots_{next(edits)}")
        write(project / EDGE.path.name, renamed)
        stamps.update({path: path.stat().st_mtime_ns for path in results.iterdir()})

    def verify(_: str) -> None:
        changed = run("git", "diff", "--name-only", "out", cwd=project).split()
        touched = {name.split("/")[1] for name in changed if "/edge/" in name}
        expect(touched == set(LANGUAGES), "the edit did not reach every language")
        redone.append(sum(p.stat().st_mtime_ns != stamps.get(p) for p in results.iterdir()))

    ours = Contender("sdkloom", cold.command, project, verify, edit, _cache(project))
    race(setting.runs, ours, cold)
    is_narrow = max(redone) == len(LANGUAGES)
    target = Target("only that spec's work is redone", 1)
    note = f"{max(redone)} of {len(stamps)} jobs ran; a spec has {len(LANGUAGES)}."
    yield Row("Edge changed, of three specs", ours, cold, target, is_narrow, note)


def docs(setting: Setting) -> Iterator[Row]:
    bare = _copy_of_checkout(setting.scratch / "bare")
    tables = r"(?ms)^\[tool\.sdkloom\.(?:docs|capabilities|conformance)\b.*?(?=^\[|\Z)"
    write(bare / "pyproject.toml", re.sub(tables, "", (bare / "pyproject.toml").read_text()))
    ours = _cold("sdkloom", _copy_of_checkout(setting.scratch / "whole"))
    peer = _cold("sdkloom without docs and matrices", bare)
    race(setting.runs, ours, peer)
    yield Row("Cold `generate` of this repository", ours, peer, within(1.2))
