# SPDX-License-Identifier: Apache-2.0

"""The independent pieces of a run. Listing them reads no spec and imports no target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sdkloom.config.sdks import TargetName
from sdkloom.diagnostics import Diagnostic, Location, suggest, unusable
from sdkloom.plan import Output, Region
from sdkloom.report import with_lines
from sdkloom.sources import Reads
from sdkloom.workspace import Workspace


@dataclass(frozen=True)
class Job:
    name: str
    owner: str
    """A target's name, or the kind of output. Only a selected owner's files are pruned."""
    run: Callable[[Workspace], Output]
    """Reads only through the workspace, and may run in another process."""
    apis: tuple[str, ...] = ()
    """The APIs that it will ask for, so that each is lowered once for all processes."""


@dataclass(frozen=True)
class Result:
    """A job's finished bytes. They hold for as long as its `reads` do."""

    reads: Reads
    files: dict[str, bytes]
    regions: list[Region]
    diagnostics: list[Diagnostic]
    failed: bool = False


def sdk_jobs(workspace: Workspace) -> Iterator[Job]:
    if overrides := workspace.config.settings.templates:
        yield Job("overrides", "templates", partial(_idle_overrides, overrides))
    for target, sdk in workspace.config.settings.sdks.items():
        yield Job(target, target, partial(_package, target))
        for index, api in enumerate(workspace.api_names(target)):
            run = partial(_api, target, api, sdk.readme and index == 0)
            yield Job(f"{target}/{api}", target, run, (api,))


def lint_jobs(workspace: Workspace) -> Iterator[Job]:
    for api in workspace.config.settings.apis:
        yield Job(f"lint/{api}", "lint", partial(_lint, api))


def _lint(name: str, workspace: Workspace) -> Output:
    from sdkloom.lint import validate

    return Output(diagnostics=validate(workspace.spec(name)))


def _idle_overrides(folder: Path, workspace: Workspace) -> Output:
    """A misnamed override would otherwise do nothing, in silence."""
    from importlib.resources import files

    if not folder.is_dir():
        at = workspace.config.locate("templates")
        raise unusable("unreadable", f"{folder} is not a folder", "Check the path.", at)
    top = Path(str(files("sdkloom_templates")))
    ours = [path.relative_to(top).as_posix() for path in top.glob("*/**/*")]
    theirs = [path for path in workspace.sources.glob(folder, "**/*") if path.is_file()]
    texts = b"".join(map(workspace.sources.read_bytes, theirs))
    output = Output()
    for path in theirs:
        name = path.relative_to(folder).as_posix()
        if name not in ours and path.name.encode() not in texts:
            message = "this overrides no template, and no override includes it"
            remedy = suggest(name, ours, "Name it `<target>/<template>`, or remove it.")
            at = Location(str(path), line=1)
            output.diagnostics.append(Diagnostic("idle-override", message, remedy, at, "warning"))
    return output


def _package(target: TargetName, workspace: Workspace) -> Output:
    sdk = workspace.config.settings.sdks[target]
    # A file that is already in the package's folder stays its author's.
    included = [path for path in sdk.include if path.parent.resolve() != sdk.out.resolve()]
    at = workspace.config.locate("sdks", target, "include")
    copies = {path.name: workspace.sources.read_text(path, at) for path in included}
    files = workspace.target(target).package_files()
    return Output(_placed(files, target, workspace), _placed(copies, target, workspace))


def _api(target: TargetName, name: str, with_readme: bool, workspace: Workspace) -> Output:
    from sdkloom.parallel import parallel_map

    api = workspace.api(name)
    steps: list[Callable[[], Any]] = [partial(workspace.target(target).api_files, api)]
    # Finding the warnings' lines scans the spec again, so another core does it meanwhile.
    steps += [partial(with_lines, list(api.warnings))] if api.warnings else []
    files, *located = parallel_map(lambda step: step(), steps)
    if with_readme:
        from sdkloom.targets.readme import readme

        files["README.md"] = readme(workspace.target(target), api)
    return Output(_placed(files, target, workspace), diagnostics=located[0] if located else [])


def _placed(files: dict[str, str], target: TargetName, workspace: Workspace) -> dict[str, str]:
    out = workspace.relative(workspace.config.settings.sdks[target].out)
    return {path if out == "." else f"{out}/{path}": text for path, text in files.items()}
