# SPDX-License-Identifier: Apache-2.0

"""The harness, on the shared Airflow, with an SDK whose manifest is wrong both ways."""

import json

import pytest

from sdkloom.airflow.conformance import subjects
from sdkloom.airflow.server import LocalAirflow
from sdkloom.cli import main
from tests.airflow.project import write_project
from tests.sdks.typescript_package import installed_program

pytestmark = pytest.mark.live

WORKER = """
import { registerTask, startWorker } from "@sdkloom/airflow/worker";
registerTask("succeed", () => "done");
registerTask("fail", () => Promise.reject(new Error("failed on purpose")));
registerTask("skip", () => "forgot to skip");
await startWorker({ queues: [process.env.CONFORMANCE_QUEUE] });
"""


def test_an_overstated_and_an_understated_claim_fail(airflow, tmp_path, monkeypatch, capsys):
    write_project(tmp_path, worker=["node", installed_program("forgetful.mjs", WORKER)])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subjects, "LocalAirflow", lambda *_: airflow)
    with monkeypatch.context() as running_already:
        running_already.setattr(LocalAirflow, "__enter__", lambda self: self)
        running_already.setattr(LocalAirflow, "__exit__", lambda *_: None)
        status = main(["airflow", "conformance", "--format", "json"])
    findings = json.loads(capsys.readouterr().out)
    assert status == 1
    assert [(finding["code"], finding["pointer"], finding["detail"]) for finding in findings] == [
        ("understated", "/states/success", ""),
        ("overstated", "/states/skipped", 'skip: skip: state is "success", not "skipped"'),
        ("overstated", "/states/removed", ""),
    ]
