# SPDX-License-Identifier: Apache-2.0

"""The cache saves work and hides no change."""

import os
import shutil
from pathlib import Path

import pytest

import sdkloom
import sdkloom_templates
from sdkloom import pipeline, running
from sdkloom.cache import Cache
from sdkloom.config import load_config
from sdkloom.diagnostics import UnusableInput
from sdkloom.jobs import Job, sdk_jobs
from sdkloom.plan import Output
from sdkloom.workspace import Workspace
from tests.guard.repository import CONFIG, MODELS, OWNER

LIST_IMPORTS = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"


@pytest.fixture
def jobs_run(monkeypatch):
    names, run_jobs = [], running.run_jobs

    def noting(workspace, jobs):
        names.extend(job.name for job in jobs)
        return run_jobs(workspace, jobs)

    monkeypatch.setattr(running, "run_jobs", noting)
    return names


@pytest.mark.parametrize(
    ("path", "old", "new_text"),
    [
        ("specs/shop.yaml", "name:", "nick:"),
        ("specs/parts/owner.yaml", "city", "town"),
        ("specs/overlay.yaml", "first", "later"),
        ("sdkloom.toml", "alle", "dich"),
        ("HEADER.txt", "Acme", "Apex"),
        (MODELS, "city", "town"),
        (".rat-excludes", "models", "modals"),
    ],
)
def test_a_change_of_the_same_size_and_time_is_seen(project, path, old, new_text):
    project.replace(path, old, new_text)
    status, found = project.codes("check")
    assert status == 1
    assert any(code.startswith("drift-") for code, _ in found)


def test_a_link_that_points_elsewhere_is_seen(new):
    new.write({"specs/a.yaml": OWNER, "specs/b.yaml": OWNER.replace("city", "town")})
    for target, field in ("a", "city"), ("b", "town"):
        (new.root / "specs/parts/owner.yaml").unlink()
        (new.root / "specs/parts/owner.yaml").symlink_to(f"../{target}.yaml")
        new.generate()
        assert field in new.read(MODELS)


def test_a_template_override_is_seen_as_it_comes_changes_and_goes(new):
    index, override = "sdk/src/shop/index.ts", "ours/typescript/index.ts.jinja"
    new.write({"sdkloom.toml": 'templates = "ours"\n' + CONFIG})
    assert new.findings("generate") == (2, [("unreadable", "sdkloom.toml", 1)])
    new.write({"ours/typescript/index.jinja": ""})
    assert "Did you mean `typescript/index.ts.jinja`?" in new.generate().err
    original = new.read(index)
    for word in "one", "two":
        new.write({override: f"// {word} {{{{ client }}}}\n"})
        new.generate()
        assert new.read(index).endswith(f"// {word} ShopClient\n")
    (new.root / override).unlink()
    new.generate()
    assert new.read(index) == original


def test_a_change_to_the_tool_or_a_dependency_is_seen(project, tmp_path, monkeypatch, jobs_run):
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    for package in sdkloom, sdkloom_templates:
        copy = shutil.copytree(package.__path__[0], site / f"copy_of_{package.__name__}")
        monkeypatch.setattr(package, "__path__", [str(copy)])
    project.generate()
    for change in (
        "copy_of_sdkloom/ir/names.py",
        "copy_of_sdkloom_templates/__init__.py",
        "jinja2-9.dist-info",
    ):
        jobs_run.clear()
        (site / change).write_text("changed")
        project.generate()
        assert "typescript/shop" in jobs_run


def test_only_a_changed_specs_jobs_are_redone(project, jobs_run):
    project.generate("--lint")
    jobs_run.clear()
    assert (project.run("check").status, jobs_run) == (0, [])
    project.replace("specs/depot.json", "size", "mass")
    project.generate("--lint")
    assert sorted(jobs_run) == ["lint/depot", "typescript/depot"]


@pytest.mark.parametrize("command", ["check", "generate"])
def test_a_run_with_nothing_to_do_imports_nothing_heavy(new, command):
    new.replace("specs/shop.yaml", "/pets:", "/pets/{id}:")
    new.spawn("generate", "--lint")
    result = new.spawn(command, prelude=LIST_IMPORTS)
    assert "specs/shop.yaml:5:5: warning[undeclared-parameter]" in result.err
    heavy = {"jinja2", "yaml", "sdkloom.ir", "sdkloom.targets", "jsonschema_rs", "tqdm"}
    assert "sdkloom.cache" in result.out.split()
    assert not heavy & set(result.out.split())


def test_a_damaged_or_unwritable_cache_only_costs_time(project, monkeypatch):
    entries = list(Path(os.environ["SDKLOOM_CACHE_DIR"], "jobs").iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes().replace(b"city", b"town"))
    assert project.findings("check") == (0, [])
    monkeypatch.setenv("SDKLOOM_CACHE_DIR", str(entries[0]))
    assert project.findings("check") == (0, [])


def plan_with(repository, monkeypatch, run):
    extra = Job("extra", "docs", run)
    monkeypatch.setattr(pipeline, "sdk_jobs", lambda workspace: [extra, *sdk_jobs(workspace)])
    config = load_config(repository.root)
    return pipeline.make_plan(Workspace(config), cache=Cache(config))


def test_a_job_reads_what_another_is_about_to_write(new, monkeypatch):
    def copy(workspace):
        return Output(copies={"copy": workspace.sources.read_text(new.root / MODELS)})

    assert b"city" in plan_with(new, monkeypatch, copy).files["copy"]
    new.replace("specs/parts/owner.yaml", "city", "town")
    assert b"town" in plan_with(new, monkeypatch, copy).files["copy"]


def test_a_new_match_of_a_glob_is_seen(new, monkeypatch):
    def names(workspace):
        found = workspace.sources.glob(new.root, "specs/*.json")
        return Output(copies={"names": " ".join(path.stem for path in found)})

    assert plan_with(new, monkeypatch, names).files["names"] == b"depot"
    new.write({"specs/barn.json": "{}"})
    assert plan_with(new, monkeypatch, names).files["names"] == b"barn depot"


def test_a_job_that_feeds_on_itself_is_stopped(new, monkeypatch):
    def grow(workspace):
        return Output(copies={"seed": workspace.sources.read_text(new.root / "seed") + "!"})

    new.write({"seed": ""})
    with pytest.raises(UnusableInput, match="keep changing"):
        plan_with(new, monkeypatch, grow)
