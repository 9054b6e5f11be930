// SPDX-License-Identifier: Apache-2.0

// Conformance is the bundle that the scenarios of docs/conformance.md run.
package main

import (
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/dag"
	"sdkloom.example/airflow/task"
)

func main() {
	var bundle task.Bundle
	for taskID, handler := range handlers {
		bundle.Handle("", taskID, handler)
	}

	order := bundle.Dag("go_native_order", task.DagOptions{Queue: "go"})
	first := order.Task("first", succeed)
	order.Task("second", succeed).With(dag.Operator{Retries: core.Some[int64](2)}).After(first)

	bundle.Dag("go_native_trigger", task.DagOptions{Queue: "go"}).Trigger("trigger", task.Trigger{
		DagID:             "go_native_trigger_target",
		RunID:             "from_native",
		Conf:              map[string]any{"from": "native"},
		LogicalDate:       time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
		WaitForCompletion: true,
		Deferrable:        core.Some(true),
		PokeInterval:      2 * time.Second,
	})

	exists := bundle.Dag("go_native_exists", task.DagOptions{Queue: "go", Retries: 1})
	exists.Trigger("skips", task.Trigger{DagID: "go_native_exists_target", RunID: "taken", SkipWhenAlreadyExists: true})
	exists.Trigger("fails", task.Trigger{DagID: "go_native_exists_target", RunID: "taken"})

	bundle.Main()
}
