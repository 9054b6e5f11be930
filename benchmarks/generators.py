# SPDX-License-Identifier: Apache-2.0

"""Each generator's cold run, with its fastest documented settings that give a whole client."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from benchmarks import tools
from benchmarks.setting import LANGUAGES, Spec, configure, write
from benchmarks.timing import Contender, expect
from benchmarks.tools import Word, emptied

Generator = Callable[[Path, Spec], Contender]
"""Makes a folder of its own below the one given, and generates into `out` there."""

_VERB = "(?:GET|PUT|POST|DELETE|PATCH|HEAD|OPTIONS)"
# What a generator writes at least once for each operation. Some skip operations and exit with 0.
_OURS = {
    "python": rf'"{_VERB} /',
    "go": rf'Method: +"{_VERB}"',
    "typescript": rf'method: "{_VERB}"',
    "java": rf'"{_VERB}",\s+"/',
}
_OPENAPI_GENERATOR = {
    "python": rf"method='{_VERB}'",
    "go": r"localVarHTTPMethod += http\.Method",
    "typescript": rf"method: '{_VERB}'",
    "java": rf'\.method\("{_VERB}"',
}


def _folder(parent: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=parent))


def _cold(
    name: str,
    folder: Path,
    command: list[Word],
    marks: Mapping[str, str],
    specs: Sequence[Spec],
    share: float = 1,
) -> Contender:
    """`marks` has a pattern for each folder below `out`, where this `share` must be found."""
    wanted = sum(spec.operations for spec in specs)

    def before() -> None:
        emptied(folder / "out")
        emptied(folder / "cache")
        (folder / ".sdkloom-manifest.json").unlink(missing_ok=True)

    def verify(_: str) -> None:
        for below, mark in marks.items():
            sources = (folder / "out" / below).rglob("*")
            found = sum(
                len(re.findall(mark.encode(), path.read_bytes()))
                for path in sources
                if path.suffix in (".py", ".go", ".ts", ".java")
            )
            expect(found >= share * wanted, f"wrote {found} of {wanted} operations")
            if found < wanted:
                contender.note = f"The peer wrote only {found} calls for {wanted} operations."

    env = {"SDKLOOM_CACHE_DIR": folder / "cache"}
    contender = Contender(name, command, folder, verify, before, env)
    return contender


def sdkloom(parent: Path, *specs: Spec, languages: Iterable[str] = LANGUAGES) -> Contender:
    folder = _folder(parent)
    configure(folder, {spec.name.lower(): spec.path for spec in specs})
    targets = [f"--target={language}" for language in languages]
    marks = {language: _OURS[language] for language in languages}
    return _cold("sdkloom", folder, [tools.sdkloom(), "generate", *targets], marks, specs)


def openapi_generator(
    parent: Path, *specs: Spec, languages: Iterable[str] = LANGUAGES, **options: bool
) -> Contender:
    """One batch in one JVM that is tuned for short runs, without validation, docs or tests."""
    folder = _folder(parent)
    unwanted = dict.fromkeys(("apiDocs", "modelDocs", "apiTests", "modelTests"), "false")
    configs = []
    for spec in specs:
        for language in languages:
            config = {
                "generatorName": "typescript-fetch" if language == "typescript" else language,
                "inputSpec": str(spec.path),
                "outputDir": str(folder / "out" / language / spec.name),
                "validateSpec": False,
                "globalProperties": unwanted,
                "additionalProperties": options,
            } | ({"library": "native"} if language == "java" else {})
            configs.append(write(folder / f"{spec.name}-{language}.json", json.dumps(config)))
    jar = next(tools.python_bin("openapi-generator-cli").parent.rglob("openapi-generator.jar"))
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"]
    marks = {language: _OPENAPI_GENERATOR[language] for language in languages}
    # A spec's webhooks overwrite its untagged operations. No other peer has all four languages.
    return _cold("openapi-generator", folder, [*java, jar, "batch", *configs], marks, specs, 0.9)


def openapi_generator_java(parent: Path, spec: Spec) -> Contender:
    return openapi_generator(parent, spec, languages=["java"])


def hey_api(parent: Path, spec: Spec, validators: Sequence[str] = ()) -> Contender:
    folder = _folder(parent)
    sdk = {"name": "@hey-api/sdk", "validator": validators[0] if validators else False}
    config = {
        "input": str(spec.path),
        "output": {"path": "./out", "module": {"extension": ".js"}},
        "logs": {"file": False, "level": "silent"},
        "plugins": ["@hey-api/client-fetch", "@hey-api/typescript", sdk, *validators],
    }
    write(folder / "openapi-ts.config.mjs", f"export default {json.dumps(config)};")
    name = " with ".join(["hey-api", *validators])
    return _cold(name, folder, [tools.node_modules() / ".bin/openapi-ts"], {"": "url: '/"}, [spec])


def hey_api_with_zod(parent: Path, spec: Spec) -> Contender:
    return hey_api(parent, spec, ["zod"])


def oapi_codegen(parent: Path, spec: Spec) -> Contender:
    options = "-generate types,client -package peer -o out/peer.go".split()
    command: list[Word] = [tools.go_program("oapi-codegen"), *options, spec.path]
    return _cold("oapi-codegen", _folder(parent), command, {"": r"http\.NewRequest\("}, [spec])


def ogen(parent: Path, spec: Spec) -> Contender:
    folder = _folder(parent)
    features = {"disable_all": True, "enable": ["paths/client"]}
    config = {
        "parser": {"infer_types": True},
        "generator": {"ignore_not_implemented": ["all"], "features": features},
    }
    write(folder / "ogen.yml", json.dumps(config))
    options = "-config ogen.yml -loglevel error -package peer -target out".split()
    command: list[Word] = [tools.go_program("ogen"), *options, spec.path]
    return _cold("ogen", folder, command, {"": r"func \(c \*Client\) send"}, [spec])


def datamodel_code_generator(parent: Path, spec: Spec) -> Contender:
    name = "datamodel-code-generator"
    options = """
        --input-file-type openapi --openapi-scopes schemas api --output out/models.py
        --output-model-type pydantic_v2.BaseModel --target-python-version 3.11
        --formatters builtin --generate-client httpx2 --client-output out/client
        --client-package client --client-model-package models
        --client-server-base-url http://127.0.0.1
    """.split()
    command: list[Word] = [tools.python_bin(name) / "datamodel-codegen", *options]
    marks = {"client": rf"\n +method='{_VERB}'"}
    return _cold(name, _folder(parent), [*command, "--input", spec.path], marks, [spec], 0.99)


def openapi_python_client(parent: Path, spec: Spec) -> Contender:
    name, folder = "openapi-python-client", _folder(parent)
    write(folder / "config.yml", "post_hooks: []")  # They would run ruff over the output.
    options = "generate --meta none --config config.yml --output-path out --overwrite".split()
    command: list[Word] = [tools.python_bin(name) / name, *options, "--path", spec.path]
    # It is the quicker Python peer, so it is timed even where it skips a few operations.
    return _cold(name, folder, command, {"": r"def sync_detailed\("}, [spec], 0.85)


PEERS: dict[str, list[Generator]] = {
    "python": [datamodel_code_generator, openapi_python_client],
    "go": [oapi_codegen, ogen],
    "typescript": [hey_api, hey_api_with_zod],
    "java": [openapi_generator_java],
}
