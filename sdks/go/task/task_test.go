// SPDX-License-Identifier: Apache-2.0

package task

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tinylib/msgp/msgp"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/dag"
)

type object = map[string]any

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A peer plays the supervisor for a bundle.
type peer struct {
	net.Conn
	stop   context.CancelFunc
	served chan error
}

func start(t *testing.T, bundle *Bundle, first object) *peer {
	ours, theirs := net.Pipe()
	t.Cleanup(func() { ours.Close() })
	ctx, stop := context.WithCancel(t.Context())
	p := &peer{ours, stop, make(chan error, 1)}
	go func() { p.served <- bundle.serve(ctx, theirs) }()
	p.send(0, first, nil)
	return p
}

func startTask(t *testing.T, handler Handler) *peer {
	var bundle Bundle
	bundle.Handle("dag", "task", handler)
	return start(t, &bundle, startup())
}

// timestamp is 2038-01-19T03:14:08.000001Z in msgpack's own extension.
var timestamp = msgp.Raw(binary.BigEndian.AppendUint64([]byte{0xd7, 0xff}, 1000<<34|1<<31))

func startup() object {
	run := object{"dag_id": "dag", "run_id": "run", "run_type": "manual", "state": "running", "run_after": timestamp, "consumed_asset_events": []any{}}
	for _, name := range strings.Fields("logical_date data_interval_start data_interval_end start_date end_date partition_key") {
		run[name] = nil
	}
	return object{
		"type": "StartupDetails", "dag_rel_path": "", "sentry_integration": "", "start_date": timestamp,
		"bundle_info": object{"name": "", "version": nil},
		"ti":          object{"id": "", "dag_id": "dag", "task_id": "task", "run_id": "run", "try_number": 1, "dag_version_id": ""},
		"ti_context":  object{"dag_run": run, "max_tries": 1, "should_retry": true},
	}
}

func (p *peer) send(slots ...any) {
	packed := must(msgp.AppendIntf(nil, slots))
	must(p.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(packed))), packed...)))
}

func (p *peer) receive() (id any, body object) {
	size := make([]byte, 4)
	must(io.ReadFull(p, size))
	packed := make([]byte, binary.BigEndian.Uint32(size))
	must(io.ReadFull(p, packed))
	slots, _, err := msgp.ReadIntfBytes(packed)
	return must(slots, err).([]any)[0], slots.([]any)[1].(object)
}

// last acknowledges the next message, after which the bundle must be done.
func (p *peer) last(t *testing.T) object {
	id, body := p.receive()
	p.send(id, nil, nil)
	equal(t, <-p.served, nil)
	return body
}

func TestEachWayOfEndingHasItsOutcome(t *testing.T) {
	for _, c := range []struct {
		end         func() error
		kind, state any
	}{
		{func() error { return Fail(nil) }, "SucceedTask", "success"},
		{func() error { return io.EOF }, "RetryTask", "up_for_retry"},
		{func() error { panic("problem") }, "RetryTask", "up_for_retry"},
		{func() error { runtime.Goexit(); return nil }, "RetryTask", "up_for_retry"},
		{func() error { return Fail(io.EOF) }, "TaskState", "failed"},
		{func() error { return fmt.Errorf("wrapped: %w", Skip("why")) }, "TaskState", "skipped"},
	} {
		outcome := startTask(t, func(context.Context, *Task) (any, error) { return nil, c.end() }).last(t)
		equal(t, outcome["type"], c.kind)
		equal(t, outcome["state"], c.state)
	}
}

func TestATaskThatCannotStartStillHasAnOutcome(t *testing.T) {
	equal(t, start(t, &Bundle{}, startup()).last(t)["type"], "RetryTask")
	equal(t, start(t, &Bundle{}, object{"type": "StartupDetails"}).last(t)["state"], "failed")
}

func TestValuesKeepTheirKinds(t *testing.T) {
	p := startTask(t, func(ctx context.Context, task *Task) (any, error) {
		equal(t, task.DagRun.RunAfter.UTC().Format(time.RFC3339Nano), "2038-01-19T03:14:08.000001Z")
		equal(t, task.SetXCom(ctx, "rounded", json.RawMessage("18446744073709551617")) != nil, true)
		return []any{uint64(math.MaxUint64), math.MinInt64, 1e20, json.Number("1.0"), "é", nil}, nil
	})
	id, request := p.receive()
	var kinds []string
	for _, item := range request["value"].([]any) {
		kinds = append(kinds, fmt.Sprintf("%T %v", item, item))
	}
	equal(t, strings.Join(kinds, ", "), "uint64 18446744073709551615, int64 -9223372036854775808, float64 1e+20, float64 1, string é, <nil> <nil>")
	p.send(id, nil, nil)
	equal(t, p.last(t)["type"], "SucceedTask")
}

func TestRepliesAreMatchedByIDAndRefusalsComeInEitherSlot(t *testing.T) {
	refusal := func(kind string) object {
		return object{"type": "ErrorResponse", "error": kind, "detail": object{"status_code": 503, "detail": "s3cret"}}
	}
	cases := map[string]struct {
		body, failure any
		want          string
	}{
		"found":   {object{"type": "VariableResult", "key": "", "value": "v"}, nil, "v false <nil>"},
		"missing": {refusal("VARIABLE_NOT_FOUND"), nil, ` true the Variable "missing": GetVariable: VARIABLE_NOT_FOUND, status 503`},
		"broken":  {nil, refusal("API_SERVER_ERROR"), ` false the Variable "broken": GetVariable: API_SERVER_ERROR, status 503`},
		"odd":     {object{"value": math.NaN()}, nil, ` false the Variable "odd": GetVariable: $: not JSON`},
	}
	p := startTask(t, func(ctx context.Context, task *Task) (any, error) {
		done := make(chan bool)
		for key, c := range cases {
			go func() {
				value, err := task.Variable(ctx, key)
				equal(t, fmt.Sprintf("%s %v %v", value, errors.Is(err, ErrNotFound), err), c.want)
				done <- true
			}()
		}
		for range cases {
			<-done
		}
		return nil, nil
	})
	func() {
		for range cases {
			id, request := p.receive()
			c := cases[request["key"].(string)]
			defer p.send(id, c.body, c.failure)
		}
	}()
	equal(t, p.last(t)["type"], "SucceedTask")
}

func TestARequestThatIsNeverAnsweredTimesOut(t *testing.T) {
	bundle := Bundle{RequestTimeout: time.Second}
	bundle.Handle("", "task", func(ctx context.Context, task *Task) (any, error) {
		err := task.DeleteVariable(ctx, "key")
		equal(t, errors.Is(err, context.DeadlineExceeded), true)
		return nil, err
	})
	p := start(t, &bundle, startup())
	p.receive()
	equal(t, p.last(t)["type"], "RetryTask")
}

func TestAStoppedTaskIsNoSuccessAndCanSendNothingMore(t *testing.T) {
	started := make(chan *Task)
	p := startTask(t, func(ctx context.Context, task *Task) (any, error) {
		started <- task
		<-ctx.Done()
		return nil, nil
	})
	task := <-started
	p.stop()
	equal(t, p.last(t)["type"], "RetryTask")
	equal(t, errors.Is(task.SetXCom(t.Context(), "late", 1), errEnded), true)
}

func TestATaskEndsWhenTheSupervisorGoes(t *testing.T) {
	p := startTask(t, func(ctx context.Context, _ *Task) (any, error) {
		<-ctx.Done()
		return nil, nil
	})
	p.Close()
	equal(t, errors.Is(<-p.served, errDisconnected), true)
}

func TestAnExecutionTimeoutEndsAHandlerThatIgnoresIt(t *testing.T) {
	var bundle Bundle
	stuck := func(context.Context, *Task) (any, error) { return <-t.Context().Done(), nil }
	bundle.Dag("dag", DagOptions{}).Task("task", stuck).With(dag.Operator{ExecutionTimeout: core.Some(0.01)})
	equal(t, start(t, &bundle, startup()).last(t)["type"], "RetryTask")
}

func TestASecondTriggerCannotDefer(t *testing.T) {
	p := startTask(t, func(ctx context.Context, task *Task) (any, error) {
		must(Trigger{DagID: "a"}.Run(ctx, task))
		return Trigger{DagID: "b", WaitForCompletion: true, Deferrable: core.Some(true)}.Run(ctx, task)
	})
	for range 3 {
		id, _ := p.receive()
		p.send(id, nil, nil)
	}
	equal(t, p.last(t)["state"], "failed")
}

func TestFaultyDagsAreNamedAndSoundOnesStillParse(t *testing.T) {
	var bundle Bundle
	nothing := func(context.Context, *Task) (any, error) { return nil, nil }
	foreign := bundle.Dag("sound", DagOptions{}).Task("a", nothing)
	cyclic := bundle.Dag("cyclic", DagOptions{})
	outside, a, b := cyclic.Task("outside", nothing), cyclic.Task("a", nothing), cyclic.Task("b", nothing)
	outside.After(a.After(b.After(a)))
	faulty := bundle.Dag("faulty", DagOptions{Settings: dag.Dag{FailFast: core.Some(true)}})
	faulty.Task("a", nothing).After(foreign)
	faulty.Task("a", nil).With(dag.Operator{TaskID: "b"})
	faulty.Trigger("a b", Trigger{DagID: "{{ ds }}"})
	want := `the Dag "cyclic": these tasks wait for each other: a after b after a
the Dag "faulty": a Dag in Go cannot set fail_fast
more than one task has the id "a"
the task "a": it is after a task that is not in this Dag
the task "a": a Dag in Go cannot set task_id
it has no handler
the task "a b": an id has 1 to 250 letters, digits, dashes, dots and underscores
a trigger's DagID and RunID cannot be templates, since nothing renders them`

	request := object{"type": "DagFileParseRequest", "file": "/dags/go/bundle", "bundle_path": "/dags", "bundle_name": ""}
	result := start(t, &bundle, request).last(t)
	equal(t, result["import_errors"].(object)["go/bundle"], any(want))
	equal(t, len(result["serialized_dags"].([]any)), 1)
	equal(t, bundle.describe(io.Discard).Error(), want)
}

func TestLogRecordsHaveAirflowsFieldsAndNoneThatClash(t *testing.T) {
	t.Setenv("AIRFLOW__LOGGING__LOGGING_LEVEL", "WARNING")
	var out bytes.Buffer
	logger := slog.New(newLogHandler(&out)).With("level", 1)
	logger.Info("hidden")
	logger.Log(t.Context(), slog.LevelWarn+1, "shown", "time", 2, slog.Group("", "target", 3), slog.Group("g", "msg", 4))
	_, record, _ := strings.Cut(out.String(), `Z",`)
	equal(t, record, `"level":"warning","event":"shown","level_":1,"time_":2,"target_":3,"g":{"msg":4}}`+"\n")
}
