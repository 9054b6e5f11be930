# SPDX-License-Identifier: Apache-2.0

"""The generated clients at run time.

Each language has a driver, run as `DRIVER WORK INPUT WARM_UPS COUNT`. WORK is `sdkloom` or a peer's
name (decode and encode the TIRunContext in INPUT), `tree` (the same for a nested union), or `calls`
or `bare` (read a Variable from the server at INPUT, with our client or with the library below it).
It prints the `wall` and `cpu` seconds of COUNT steps, and the last one's `result`, as JSON.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from benchmarks.building import BUILDERS, DRIVERS, Driver, python_packages
from benchmarks.loopback import Server, serving
from benchmarks.rows import NO_SLOWER, NO_TARGET, Row, Target, faster, within
from benchmarks.setting import EXECUTION, LANGUAGES, Setting, Spec, write
from benchmarks.timing import Contender, expect, prints, race
from benchmarks.tools import emptied

_CALLS = 1000


def python_import(setting: Setting) -> Iterator[Row]:
    imports = (
        "from ours.execution import ExecutionClient as C",
        "from openapi_client import ApiClient as C, Configuration, VariablesApi",
    )
    calls = (
        "print(C(url, token='token').variables.get_variable('key').value)",
        "print(VariablesApi(C(Configuration(url))).get_variable('key').value)",
    )
    only = ("print('answer')", "print('answer')")
    works = {"import": (only, faster(2)), "import and first call": (calls, NO_TARGET)}
    yield from _starts(setting, EXECUTION, imports, works)


def python_import_openai(setting: Setting) -> Iterator[Row]:
    imports = (
        "from ours.openai import OpenaiClient as C",
        "from openapi_client import ApiClient as C, Configuration, ModelsApi",
    )
    calls = (
        "print(C(url, token='token').models.retrieve_model('key').id)",
        "print(ModelsApi(C(Configuration(url))).retrieve_model('key').id)",
    )
    works = {"import and first call": (calls, faster(2))}
    yield from _starts(setting, setting.published("OpenAI"), imports, works)


def _starts(
    setting: Setting,
    spec: Spec,
    imports: tuple[str, str],
    works: dict[str, tuple[tuple[str, str], Target]],
) -> Iterator[Row]:
    """Whole processes. Pairs hold our code and the peer's."""
    for lazy, peer in ((False, "openapi-generator"), (True, "openapi-generator, `lazyImports`")):
        folder = emptied(setting.scratch / "packages")
        python = python_packages(folder, spec, lazy=lazy)
        note = "" if lazy else _drop_broken_imports(folder / "openapi_client")
        for work, (statements, target) in works.items():
            with serving() as server:
                scripts = map(f"url = {server.url!r}; {{}}; {{}}".format, imports, statements)
                ours, theirs = (
                    Contender(name, [python, "-c", script], folder, prints("answer"))
                    for name, script in zip(("sdkloom", peer), scripts, strict=True)
                )
                race(setting.runs, ours, theirs)
            yield Row(f"Python client, {spec.name}: {work}", ours, theirs, target, note=note)


def _drop_broken_imports(package: Path) -> str:
    """A module that has no bytecode by now has a syntax error."""
    compiled = {path.name.split(".")[0] for path in package.glob("api/__pycache__/*")}
    broken = sorted({path.stem for path in package.glob("api/*.py")} - compiled)
    for name in broken:
        for index in (package / "__init__.py", package / "api/__init__.py"):
            write(index, re.sub(rf"(?m)^from \S+\.{name} import .*\n", "", index.read_text()))
    return " ".join(f"The peer's {name}.py has a syntax error, and is left out." for name in broken)


def codec_and_calls(language: str, setting: Setting) -> Iterator[Row]:
    driver, title = BUILDERS[language](setting.scratch), LANGUAGES[language]

    context = json.loads((DRIVERS / "context.json").read_text())
    ours, *peers = (
        _round_trips(driver, work, context, driver.rounds) for work in ("sdkloom", *driver.peers)
    )
    race(setting.runs, ours, *peers)
    target = faster(4) if language == "python" else NO_SLOWER
    for peer in peers:
        yield Row(
            f"{title}: decode and encode a TIRunContext", ours, peer, target, note=driver.note
        )

    deep = _round_trips(driver, "tree", _tree(100), driver.rounds // 10)
    shallow = _round_trips(driver, "tree", _tree(10), driver.rounds)
    shallow.name = "sdkloom, 10 deep"
    race(setting.runs, deep, shallow)
    target = within(12).also("so linear")
    yield Row(f"{title}: decode and encode a union 100 deep", deep, shallow, target)

    with serving() as server:
        ours, connections = _calls(driver, "calls", server)
        bare, bare_connections = _calls(driver, "bare", server)
        bare.name = driver.library
        race(setting.runs, ours, bare)
    note = f"Connections: {max(connections)}, and {max(bare_connections)} for the bare library."
    target = within(1.2).also("one connection")
    yield Row(f"{title}: {_CALLS:,} calls", ours, bare, target, max(connections) == 1, note)


def _tree(depth: int) -> object:
    """Tags come last, where they cost a decoder most."""
    return {"child": _tree(depth - 1), "kind": "branch"} if depth else {"kind": "leaf"}


def _round_trips(driver: Driver, work: str, value: object, count: int) -> Contender:
    def verify(printed: str) -> None:
        result = json.loads(printed)["result"]
        expect(survived(value, json.loads(result)), f"changed the document to {result[:1500]}")

    text = json.dumps(value, separators=(",", ":"))
    command = [*driver.command, work, text, str(count * driver.warm_ups), str(count)]
    return Contender(work, command, DRIVERS, verify, divisor=count)


def survived(sent: object, back: object) -> bool:
    """Peers may add defaults, drop nulls and respell times."""
    if isinstance(sent, dict) and isinstance(back, dict):
        return all(survived(value, back.get(key)) for key, value in sent.items())
    if isinstance(sent, list) and isinstance(back, list):
        return len(sent) == len(back) and all(map(survived, sent, back))
    with suppress(ValueError):
        return datetime.fromisoformat(str(sent)) == datetime.fromisoformat(str(back))
    return sent == back


def _calls(driver: Driver, work: str, server: Server) -> tuple[Contender, list[int]]:
    """The list gets the number of connections of each run."""
    warm_ups = driver.rounds // 2
    connections = []

    def verify(printed: str) -> None:
        expect(json.loads(printed)["result"] == "answer", "did not read the reply")
        expect(len(server.requests) == warm_ups + _CALLS, f"made {len(server.requests)} calls")
        connections.append(len(set(server.requests)))

    command = [*driver.command, work, server.url, str(warm_ups), str(_CALLS)]
    return Contender(work, command, DRIVERS, verify, server.requests.clear, divisor=1), connections
