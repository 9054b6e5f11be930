# SPDX-License-Identifier: Apache-2.0

"""Published specs, from the folder that SDKLOOM_CORPUS names."""

import csv
import json
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from sdkloom.cli import main
from sdkloom.config.sdks import TARGETS
from tests.corpus.examples import valid_examples
from tests.generating import generate_package
from tests.languages import toolchain
from tests.vectors.comparing import keeps
from tests.vectors.driver import Driver

pytestmark = pytest.mark.corpus

FOLDER = Path(os.environ.get("SDKLOOM_CORPUS", ".")).resolve()


def rows():
    if "SDKLOOM_CORPUS" not in os.environ:
        return []
    with (FOLDER / "SOURCES.tsv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def is_validator_test(row):
    """The OpenAPI Initiative's files are there to be linted. Many are invalid on purpose."""
    return row.get("producer", "").startswith("OAI expects")


@pytest.fixture(
    scope="module",
    params=[row for row in rows() if not is_validator_test(row)],
    ids=lambda row: row["name"],
)
def row(request):
    return request.param


@pytest.fixture(scope="module")
def examples(row, tmp_path_factory):
    """A JSON Schema with a definition for each schema that has examples, and those examples."""
    found = valid_examples(FOLDER / row["entry_file"])
    file = tmp_path_factory.mktemp("examples") / "examples.json"
    definitions = {}
    for index, uri in enumerate(found):
        parts = urlsplit(uri)
        definitions[f"Example{index}"] = {"$ref": f"{parts.path}#{parts.fragment}"}
    file.write_text(json.dumps({"$defs": definitions}))
    return file, dict(zip(definitions, found.items(), strict=True))


@pytest.mark.parametrize("language", TARGETS)
def test_every_operation_is_generated_and_passes_the_strict_checks(row, language, tmp_path):
    workspace = generate_package(language, {"api": FOLDER / row["entry_file"]}, tmp_path)
    operations = [
        operation for operation in workspace.api("api").operations if not operation.alternate
    ]
    assert len(operations) == int(row["operations"])
    toolchain(language).check(tmp_path / language)


@pytest.mark.parametrize("language", TARGETS)
def test_valid_examples_round_trip(examples, language, tmp_path, record_property):
    file, by_name = examples
    if not by_name:
        pytest.skip("the spec has no valid example")
    faults = []
    with Driver(language, {"examples": file}, tmp_path) as driver:
        for name, (uri, values) in by_name.items():
            for value in values:
                answer = driver.decode("examples", name, value)
                if answer["outcome"] != "success" or not keeps(
                    value, json.loads(answer["json"]), driver.workspace.api("examples")
                ):
                    faults.append(f"{unquote(uri)}\n  {json.dumps(value):.300}\n  {answer!s:.400}")
    record_property("examples", sum(len(values) for _, values in by_name.values()))
    assert not faults, f"{len(faults)} examples:\n" + "\n".join(faults[:20])


@pytest.mark.parametrize("entry", [row["entry_file"] for row in rows() if is_validator_test(row)])
def test_odd_documents_generate_or_are_refused_cleanly(entry, tmp_path, capsys):
    status = main(["generate", "--spec", str(FOLDER / entry), "--out", str(tmp_path)])
    assert status == 0 or (status == 2 and "error[" in capsys.readouterr().err)
