# SPDX-License-Identifier: Apache-2.0

"""Thin sessions over the command line. `nox -l` lists them."""

import hashlib
import os
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["codegen", "tests"]
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"

PYTEST = ("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup")


def install(session: nox.Session, *groups: str) -> None:
    """Install the toolkit and dependency groups, unless pyproject.toml is as it was last time."""
    session.env["PYTHONDONTWRITEBYTECODE"] = ""  # Compiling on every run would double its time.
    stamp = Path(session.virtualenv.location, "installed")
    digest = hashlib.sha256(Path("pyproject.toml").read_bytes() + os.getcwd().encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    wanted = nox.project.dependency_groups(nox.project.load_toml(), *groups)
    session.install("--editable", ".", *wanted)
    stamp.write_text(digest)


@nox.session
def codegen(session: nox.Session) -> None:
    """Lint the specs, then regenerate the SDKs, reference, matrices and exclusion lists."""
    install(session)
    session.run("sdkloom", "generate", "--lint", *session.posargs)


@nox.session
def check(session: nox.Session) -> None:
    """Report drift, spec faults, missing headers and stale exclusions."""
    install(session)
    session.run("sdkloom", "check", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the quick tests. `-- -m "not live and not corpus"` adds the slow ones."""
    install(session, "test")
    session.run(*PYTEST, *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Lint and type-check the Python, and check its import layers."""
    install(session, "lint")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy", "codegen", "benchmarks", "noxfile.py")
    session.run("lint-imports")


@nox.session
def sync_specs(session: nox.Session) -> None:
    """Export the contracts of the pinned Airflow into specs/."""
    install(session, "airflow")
    session.run("python", "-m", "sdkloom.airflow.sync_specs")


@nox.session
def vectors(session: nox.Session) -> None:
    """Run a folder of cases, or our own, in all four languages."""
    install(session, "test")
    folder = os.path.join(session.invoked_from, session.posargs[0]) if session.posargs else ""
    cases = {"SDKLOOM_CASES": folder}
    suites = "tests/vectors/test_vectors.py", "tests/vectors/test_python_async.py"
    session.run(*PYTEST, "-m", "", *suites, *session.posargs[1:], env=cases)


@nox.session
def corpus(session: nox.Session) -> None:
    """Generate, compile and round-trip the specs of a folder with a SOURCES.tsv."""
    if not session.posargs:
        session.error("name the folder: nox -s corpus -- DIR")
    install(session, "test")
    folder = {"SDKLOOM_CORPUS": os.path.join(session.invoked_from, session.posargs[0])}
    session.run(
        *PYTEST, "-m", "corpus", "tests/corpus", "tests/diff", *session.posargs[1:], env=folder
    )


@nox.session
def live(session: nox.Session) -> None:
    """Test the clients and the worker against a real Airflow."""
    install(session, "test")
    session.run(*PYTEST, "--maxprocesses=2", "-m", "live", "tests/live", *session.posargs)


@nox.session
def conformance(session: nox.Session) -> None:
    """Prove the capability manifests on a real Airflow. `-- --update` rewrites them."""
    install(session, "airflow")
    session.run("sdkloom", "airflow", "conformance", *session.posargs)


@nox.session
def release_check(session: nox.Session) -> None:
    """Check versions, changelog, archives and scenarios. It never publishes."""
    install(session, "release")
    session.run("sdkloom", "release-check", *session.posargs)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual, reference and matrices into site/."""
    install(session, "docs")
    session.run("zensical", "build", "--clean", "--strict", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure sdkloom beside its peers. `-- --corpus DIR` adds the large specs."""
    install(session, "bench")
    session.run("python", "-m", "benchmarks", *session.posargs)
