# SPDX-License-Identifier: Apache-2.0

"""Cold generation: an empty cache and no output."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.generators import PEERS, Generator, openapi_generator, sdkloom
from benchmarks.rows import Row, faster, within
from benchmarks.setting import EDGE, EXECUTION, LANGUAGES, Setting, Skipped, Spec, write
from benchmarks.timing import Contender, race
from benchmarks.tools import Unmeasured


def _beside_the_batch(setting: Setting, *specs: Spec) -> tuple[Contender, Contender]:
    pair = sdkloom(setting.scratch, *specs), openapi_generator(setting.scratch, *specs)
    race(setting.runs, *pair)
    return pair


def four_languages(setting: Setting) -> Iterator[Row]:
    yield Row("Cold, four languages, Execution", *_beside_the_batch(setting, EXECUTION), faster(3))
    ours, peer = _beside_the_batch(setting, EXECUTION, EDGE)
    target = faster(2).also("under 200 MiB")
    yield Row("Cold, four languages, Execution and Edge", ours, peer, target, ours.median.mib < 200)


def four_languages_openai(setting: Setting) -> Iterator[Row]:
    ours, peer = _beside_the_batch(setting, setting.published("OpenAI"))
    is_lean = ours.median.mib <= peer.median.mib / 2
    target = faster(2).also("half the memory")
    yield Row("Cold, four languages, OpenAI", ours, peer, target, is_lean)


def one_language(language: str, setting: Setting) -> Iterator[Row]:
    yield from _beside_each_peer(setting, language, EXECUTION)


def one_language_openai(language: str, setting: Setting) -> Iterator[Row]:
    yield from _beside_each_peer(setting, language, setting.published("OpenAI"))


def _beside_each_peer(setting: Setting, language: str, spec: Spec) -> Iterator[Row]:
    rows = _race(setting, language, spec, PEERS[language])
    for generator, row in zip(PEERS[language], rows, strict=True):
        yield row
        if row.peer and row.peer.failure:
            yield _on_a_stand_in(setting, language, spec, generator)


def _on_a_stand_in(setting: Setting, language: str, spec: Spec, generator: Generator) -> Row:
    failure = ""
    try:
        for stand_in in setting.stand_ins(spec):
            [row] = _race(setting, language, stand_in, [generator])
            if not (failure := row.peer.failure if row.peer else ""):
                return row
    except Skipped as reason:
        return Row(f"Cold, {LANGUAGES[language]}, another spec", note=f"skipped: {reason}")
    raise Unmeasured(f"{generator.__name__} handles no spec that was tried: {failure}")


def _race(setting: Setting, language: str, spec: Spec, generators: list[Generator]) -> list[Row]:
    ours = sdkloom(setting.scratch, spec, languages=[language])
    peers = [generator(setting.scratch, spec) for generator in generators]
    for peer in peers:
        peer.may_fail = True
    race(setting.runs, *peers, ours)
    return [Row(f"Cold, {LANGUAGES[language]}, {spec.name}", ours, p, faster(2)) for p in peers]


def tenfold(setting: Setting) -> Iterator[Row]:
    openai = setting.published("OpenAI")
    large = Spec("Tenfold", multiplied(openai.path, 10, setting.scratch), 10 * openai.operations)
    ours, once = sdkloom(setting.scratch, large), sdkloom(setting.scratch, openai)
    once.name = "sdkloom on OpenAI"
    race(setting.runs, once, ours)
    growth = ours.median.mib / once.median.mib
    work, target = "Cold, four languages, ten times OpenAI", within(12).also("memory too")
    yield Row(work, ours, once, target, growth <= 12, f"{growth:.1f}x the memory")


def multiplied(spec: Path, times: int, folder: Path) -> Path:
    """A JSON spec with that many copies of each path and component, which share nothing."""
    text = spec.read_text()
    whole: dict[str, Any] = json.loads(text) | {"paths": {}, "webhooks": {}}
    kinds = sorted(whole["components"].keys() - {"securitySchemes"})
    whole["components"] |= {kind: {} for kind in kinds}
    names = re.compile(r'"#/components/\w+/|"operationId":\s*"|"tags":\s*\[\s*"')
    for prefix in (f"Copy{index}" for index in range(times)):
        copy = json.loads(names.sub(rf"\g<0>{prefix}", text))
        whole["paths"] |= {f"/{prefix}{path}": item for path, item in copy["paths"].items()}
        whole["webhooks"] |= {prefix + k: item for k, item in copy.get("webhooks", {}).items()}
        for kind in kinds:
            whole["components"][kind] |= {
                prefix + name: item for name, item in copy["components"][kind].items()
            }
    return write(folder / "multiplied.json", json.dumps(whole, indent=2))
