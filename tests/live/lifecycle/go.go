// SPDX-License-Identifier: Apache-2.0

package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"time"

	"sdkloom.example/airflow"
	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/edge"
	"sdkloom.example/airflow/execution"
)

const target = "lifecycle_target"

var (
	ctx     = context.Background()
	name    = os.Getenv("LIFECYCLE_NAME")
	baseURL = os.Getenv("AIRFLOW__API__BASE_URL")
)

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func reasonFor(status int, err error) json.RawMessage {
	var reply *core.APIError
	if !errors.As(err, &reply) || reply.StatusCode != status {
		log.Panicf("expected %d, got %v", status, err)
	}
	return (*reply.Data.(*execution.HTTPExceptionResponse).Detail.AnyMap)["reason"]
}

func main() {
	claims := airflow.EdgeClaims{Issuer: os.Getenv("AIRFLOW__API_AUTH__JWT_ISSUER")}
	client := edge.NewClient(baseURL, airflow.WithEdgeToken(os.Getenv("AIRFLOW__API_AUTH__JWT_SECRET"), claims))
	queues := core.NotNull([]string{name})
	worker := edge.WorkerStateBody{
		State:  edge.EdgeWorkerStateStarting,
		Queues: queues,
		Sysinfo: map[string]edge.WorkerStateBodySysinfoValue{
			"airflow_version":       {String: core.Ptr(os.Getenv("AIRFLOW_VERSION"))},
			"edge_provider_version": {String: core.Ptr(os.Getenv("AIRFLOW_EDGE_PROVIDER_VERSION"))},
		},
	}
	must(client.Workers.Register(ctx, name, worker))
	worker.State = edge.EdgeWorkerStateIdle
	must(client.Workers.Heartbeat(ctx, name, worker))

	var job *edge.EdgeJobFetched
	for job == nil {
		time.Sleep(time.Second)
		job = must(client.Jobs.Fetch(ctx, name, edge.WorkerQueuesBody{Queues: queues, FreeConcurrency: 1}))
	}
	command := job.Command.ExecuteTask
	id := core.NotNull(command.Ti.ID)
	acknowledge := func(state edge.TaskInstanceState) {
		body := edge.BodyState{TaskInstanceID: id}
		check(client.Jobs.SetState(ctx, job.DagID, job.TaskID, job.RunID, job.TryNumber, job.MapIndex, state, body))
	}
	acknowledge(edge.TaskInstanceStateRunning)

	task := execution.NewClient(baseURL, airflow.WithTaskToken(command.Token))
	work(task, command.Ti)
	chunk := edge.PushLogsBody{LogChunkTime: time.Now(), LogChunkData: "hello from " + name + "\n", TaskInstanceID: id}
	check(client.Logs.Push(ctx, job.DagID, job.TaskID, job.RunID, job.TryNumber, job.MapIndex, chunk))
	check(task.TaskInstances.UpdateState(ctx, command.Ti.ID, execution.TiUpdateStateBody{
		TISuccessStatePayload: &execution.TISuccessStatePayload{EndDate: time.Now()},
	}))
	acknowledge(edge.TaskInstanceStateSuccess)
	worker.State = edge.EdgeWorkerStateOffline
	must(client.Workers.Heartbeat(ctx, name, worker))
}

func work(client *execution.Client, ti edge.TaskInstanceDTO) {
	pid := int64(os.Getpid())
	running := execution.TIEnterRunningPayload{Hostname: name, Unixname: "tester", PID: pid, StartDate: time.Now()}
	must(client.TaskInstances.Run(ctx, ti.ID, running))
	check(client.TaskInstances.Heartbeat(ctx, ti.ID, execution.TIHeartbeatInfo{Hostname: name, PID: pid}))

	variable := must(client.Variables.Get(ctx, "lifecycle/document"))
	must(client.Xcoms.Set(ctx, ti.DagID, ti.RunID, ti.TaskID, "nested/key", json.RawMessage(*variable.Value), nil))
	xcom := must(client.Xcoms.Get(ctx, ti.DagID, ti.RunID, ti.TaskID, "nested/key", nil))
	connection := must(client.Connections.Get(ctx, "lifecycle"))
	report := map[string]any{"xcom": xcom.Value, "host": connection.Host, "port": connection.Port}
	time.Sleep(1500 * time.Millisecond)
	_, err := client.Xcoms.Get(ctx, ti.DagID, ti.RunID, ti.TaskID, "absent", nil)
	report["not_found"] = reasonFor(404, err)

	report["is_paused"] = must(client.Dags.Get(ctx, target)).IsPaused
	trigger := execution.TriggerDAGRunPayload{Conf: core.Some(map[string]json.RawMessage{"from": must(json.Marshal(name))})}
	check(client.DagRuns.Trigger(ctx, target, name, trigger))
	report["conflict"] = reasonFor(409, client.DagRuns.Trigger(ctx, target, name, trigger))
	check(client.DagRuns.Clear(ctx, target, name))
	report["run_state"] = must(client.DagRuns.GetState(ctx, target, name)).State

	must(client.Dags.Get(ctx, target,
		core.WithHeader("Airflow-API-Version", "2099-01-01"),
		airflow.OnOlderAPIVersion(func(version string) { report["older_version"] = version }),
	))
	must(client.Xcoms.Set(ctx, ti.DagID, ti.RunID, ti.TaskID, "return_value", must(json.Marshal(report)), nil))
}
