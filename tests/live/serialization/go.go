// SPDX-License-Identifier: Apache-2.0

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"log"
	"maps"
	"os"
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/dag"
	"sdkloom.example/airflow/task"
)

type members = map[string]json.RawMessage

type declaredDag struct {
	DagID           string `json:"dag_id"`
	Schedule, Queue string
	Retries         int64
	Options         members
	Tasks           []struct {
		TaskID  string `json:"task_id"`
		After   []string
		Options members
		Trigger *struct {
			DagID                 string `json:"dag_id"`
			RunID                 string `json:"run_id"`
			Conf                  map[string]any
			LogicalDate           core.OptNull[time.Time] `json:"logical_date"`
			WaitForCompletion     bool                    `json:"wait_for_completion"`
			SkipWhenAlreadyExists bool                    `json:"skip_when_already_exists"`
			Deferrable            core.Opt[bool]
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// settings sets some members of a generated model, and leaves its required ones at zero.
func settings[T any](options members) (model T) {
	var all members
	check(json.Unmarshal(must(json.Marshal(model)), &all))
	maps.Copy(all, options)
	check(json.Unmarshal(must(json.Marshal(all)), &model))
	return model
}

func main() {
	var declared []declaredDag
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(os.Getenv("SERIALIZATION_DAGS")))))
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	check(decoder.Decode(&declared))

	var bundle task.Bundle
	for _, d := range declared {
		options := task.DagOptions{Schedule: d.Schedule, Queue: d.Queue, Retries: d.Retries, Settings: settings[dag.Dag](d.Options)}
		added, nodes := bundle.Dag(d.DagID, options), map[string]*task.Node{}
		for _, t := range d.Tasks {
			if o := t.Trigger; o != nil {
				nodes[t.TaskID] = added.Trigger(t.TaskID, task.Trigger{
					DagID: o.DagID, RunID: o.RunID, Conf: o.Conf,
					LogicalDate: o.LogicalDate.Value, NoLogicalDate: o.LogicalDate.Null,
					WaitForCompletion: o.WaitForCompletion, Deferrable: o.Deferrable,
					SkipWhenAlreadyExists: o.SkipWhenAlreadyExists,
				})
			} else {
				nodes[t.TaskID] = added.Task(t.TaskID, func(context.Context, *task.Task) (any, error) { return nil, nil })
			}
			nodes[t.TaskID].With(settings[dag.Operator](t.Options))
			for _, earlier := range t.After {
				nodes[t.TaskID].After(nodes[earlier])
			}
		}
	}
	bundle.Main()
}
