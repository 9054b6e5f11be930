# SPDX-License-Identifier: Apache-2.0

"""A Go client made from the public REST API's spec, as it ships in Airflow's package."""

import json
from pathlib import Path

import pytest

from sdkloom.airflow.rest import Run
from sdkloom.cli import main
from tests.languages.go import run_program

pytestmark = pytest.mark.live

PROGRAM = """package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"os"

	"example.com/rest-client/core"
	"example.com/rest-client/rest"
)

func main() {
	ctx, client := context.Background(), rest.NewClient(URL)
	dags, pages := []string{}, 0
	params := &rest.DagsListParams{Limit: core.Some[int64](2), DagIDPattern: core.Some("lifecycle_")}
	count := core.WithResponseHook(func(*http.Response, core.Attempt) { pages++ })
	for dag, err := range client.Dags.ListAll(ctx, params, count) {
		if err != nil {
			log.Fatal(err)
		}
		dags = append(dags, dag.DagID)
	}
	conf := map[string]json.RawMessage{"from": json.RawMessage(`"rest_go"`)}
	body := rest.TriggerDAGRunPostBody{Conf: core.NotNull(conf)}
	run, err := client.DagRuns.Trigger(ctx, "lifecycle_target", body)
	if err != nil {
		log.Fatal(err)
	}
	json.NewEncoder(os.Stdout).Encode([]any{dags, pages, run.DagRunID})
}
"""


def test_it_lists_dags_across_pages_and_starts_a_run(airflow, tmp_path):
    (spec,) = Path(airflow.python).parents[1].glob("lib/**/v2-rest-api-generated.yaml")
    overlay = Path(__file__).with_name("rest-overlay.yaml")
    arguments = [f"--spec={spec}", f"--overlay={overlay}", f"--out={tmp_path}"]
    assert main(["generate", *arguments, "--name=rest", "--target=go"]) == 0
    wanted = [f"lifecycle_{name}" for name in ("go", "java", "python", "target", "typescript")]
    airflow.wait_for_dags(*wanted)

    program = PROGRAM.replace("URL", json.dumps(airflow.url))
    dags, pages, run_id = json.loads(run_program(tmp_path / "go", program))

    assert (sorted(dags), pages) == (wanted, 3)
    assert Run(airflow.rest, "lifecycle_target", run_id).details()["conf"] == {"from": "rest_go"}
