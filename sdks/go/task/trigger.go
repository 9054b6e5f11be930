// SPDX-License-Identifier: Apache-2.0

package task

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
)

const (
	linkKey         = "_link_TriggerDagRunLink"
	dagStateTrigger = "airflow.providers.standard.triggers.external_task.DagStateTrigger"
)

var template = regexp.MustCompile(`\{[{%#]`)

// Trigger starts a run of another Dag by the rules of Airflow's TriggerDagRunOperator, except that
// nothing is templated. Its Run method is a [Handler].
type Trigger struct {
	DagID string
	// RunID defaults to "manual__" and the run's date.
	RunID string
	Conf  map[string]any
	Note  string
	// LogicalDate defaults to now, or to none if RunAfter or NoLogicalDate is set.
	LogicalDate   time.Time
	NoLogicalDate bool
	RunAfter      time.Time
	// ResetDagRun clears a run that already exists, which keeps its old conf.
	ResetDagRun bool
	// SkipWhenAlreadyExists skips the task if the run exists. Otherwise it fails with no retry.
	SkipWhenAlreadyExists bool
	FailWhenDagIsPaused   bool
	WaitForCompletion     bool
	// Deferrable waits in Airflow's triggerer. It defaults to [operators] default_deferrable.
	Deferrable core.Opt[bool]
	// PokeInterval defaults to a minute.
	PokeInterval time.Duration
	// AllowedStates is success if empty. FailedStates is failed if nil.
	AllowedStates, FailedStates []supervisor.DagRunState
}

// TriggerDagRun only creates a run, and reports false if one with that id or logical date exists.
func (t *Task) TriggerDagRun(ctx context.Context, run supervisor.TriggerDagRun) (created bool, err error) {
	err = t.Request(ctx, run, nil)
	if refusal := (*Error)(nil); errors.As(err, &refusal) && refusal.Type == supervisor.ErrorTypeDagrunAlreadyExists {
		return false, nil
	}
	return err == nil, err
}

// Run triggers the Dag and waits as it is set to. A handler that calls it must return its error,
// which is also how it defers. That handler then runs again from the start, and Run resumes.
func (tr Trigger) Run(ctx context.Context, t *Task) (any, error) {
	if err := tr.check(); err != nil {
		return nil, Fail(err)
	}
	if len(tr.AllowedStates) == 0 {
		tr.AllowedStates = []supervisor.DagRunState{supervisor.DagRunStateSuccess}
	}
	if tr.FailedStates == nil {
		tr.FailedStates = []supervisor.DagRunState{supervisor.DagRunStateFailed}
	}
	tr.PokeInterval = cmp.Or(tr.PokeInterval, time.Minute)
	isResumed := t.context.NextMethod.Value != ""
	defers := tr.WaitForCompletion && tr.Deferrable.Or(isOn("AIRFLOW__OPERATORS__DEFAULT_DEFERRABLE"))
	if t.hasTriggered.Swap(true) && (defers || isResumed) {
		// When the handler runs again, nothing says which of its triggers the event is for.
		return nil, Fail(errors.New("a task that defers can run only one Trigger"))
	}
	if isResumed {
		return nil, tr.resume(t.resumedWith("event"))
	}
	runID, err := tr.start(ctx, t)
	switch {
	case err != nil || !tr.WaitForCompletion:
		return nil, err
	case defers:
		return nil, tr.deferral(t, runID)
	}
	return nil, tr.poll(ctx, t, runID)
}

func isOn(setting string) bool { return strings.EqualFold(os.Getenv(setting), "true") }

func (tr Trigger) check() error {
	for _, state := range slices.Concat(tr.AllowedStates, tr.FailedStates) {
		if !state.Known() {
			return fmt.Errorf("%q is not a state of a Dag run", state)
		}
	}
	switch {
	case tr.DagID == "":
		return errors.New("a trigger needs a DagID")
	case template.MatchString(tr.DagID) || template.MatchString(tr.RunID):
		return errors.New("a trigger's DagID and RunID cannot be templates, since nothing renders them")
	case tr.NoLogicalDate && !tr.LogicalDate.IsZero():
		return errors.New("a trigger cannot have both LogicalDate and NoLogicalDate")
	case tr.PokeInterval < 0:
		return errors.New("a trigger's PokeInterval cannot be negative")
	}
	return nil
}

// message settles the dates and the run's id.
func (tr Trigger) message(now time.Time) (run supervisor.TriggerDagRun, err error) {
	run = supervisor.TriggerDagRun{DagID: tr.DagID, ResetDagRun: core.NotNull(tr.ResetDagRun)}
	if tr.LogicalDate.IsZero() && tr.RunAfter.IsZero() && !tr.NoLogicalDate {
		tr.LogicalDate = now
	}
	run.LogicalDate, run.RunAfter = instantOrNull(tr.LogicalDate), instantOrNull(tr.RunAfter)
	generated := "manual__" + pythonTime(run.RunAfter.Or(run.LogicalDate.Or(now)), "T")
	if run.LogicalDate.Null {
		generated += "_" + rand.Text()[:8]
	}
	run.RunID = cmp.Or(tr.RunID, generated)
	if tr.Note != "" {
		run.Note = core.NotNull(tr.Note)
	}
	err = convert(tr.Conf, &run.Conf)
	return run, err
}

func instantOrNull(t time.Time) core.OptNull[time.Time] {
	if t.IsZero() {
		return core.Null[time.Time]()
	}
	return core.NotNull(t.UTC().Truncate(time.Microsecond))
}

// pythonTime is datetime.isoformat, so that a run gets the id that the operator would give it.
func pythonTime(t time.Time, separator string) string {
	text := t.UTC().Format(time.DateOnly + separator + "15:04:05.000000")
	return strings.TrimSuffix(text, ".000000") + "+00:00"
}

func (tr Trigger) start(ctx context.Context, t *Task) (runID string, err error) {
	run, err := tr.message(time.Now())
	if err != nil {
		return "", Fail(err)
	}
	if tr.FailWhenDagIsPaused {
		var target supervisor.DagResult
		if err := t.Request(ctx, supervisor.GetDag{DagID: tr.DagID}, &target); err != nil {
			return "", err
		}
		if target.IsPaused {
			return "", fmt.Errorf("the Dag %s is paused", tr.DagID)
		}
	}
	link := strings.TrimRight(os.Getenv("AIRFLOW__API__BASE_URL"), "/") + "/dags/" + tr.DagID + "/runs/" + run.RunID
	if err := t.SetXCom(ctx, linkKey, link); err != nil {
		return "", err
	}
	created, err := t.TriggerDagRun(ctx, run)
	if err != nil {
		return "", err
	}
	if !created {
		clash := fmt.Sprintf("%s already has a run with the id %s or with its logical date", tr.DagID, run.RunID)
		if tr.SkipWhenAlreadyExists {
			return "", Skip(clash)
		}
		return "", Fail(errors.New(clash))
	}
	slog.InfoContext(ctx, "Triggered "+run.RunID+" of "+tr.DagID)
	return run.RunID, t.SetXCom(ctx, "trigger_run_id", run.RunID)
}

func (tr Trigger) poll(ctx context.Context, t *Task, runID string) error {
	for {
		select {
		case <-time.After(tr.PokeInterval):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		var run supervisor.DagRunStateResult
		if err := t.Request(ctx, supervisor.GetDagRunState{DagID: tr.DagID, RunID: runID}, &run); err != nil {
			return err
		}
		if err := tr.judge(runID, run.State); err != nil || slices.Contains(tr.AllowedStates, run.State) {
			return err
		}
	}
}

func (tr Trigger) judge(runID string, state supervisor.DagRunState) error {
	if slices.Contains(tr.FailedStates, state) {
		return fmt.Errorf("the run %s of %s ended as %s", runID, tr.DagID, state)
	}
	return nil
}

func (tr Trigger) deferral(t *Task, runID string) error {
	message := supervisor.DeferTask{
		Classpath:  dagStateTrigger,
		NextMethod: "execute_complete",
		NextKwargs: core.NotNull(map[string]json.RawMessage{}),
	}
	if queue, isSet := t.Instance.Queue.Get(); isSet && isOn("AIRFLOW__TRIGGERER__QUEUES_ENABLED") {
		message.Queue = core.NotNull(queue)
	}
	kwargs := map[string]any{
		"dag_id":          tr.DagID,
		"run_ids":         []string{runID},
		"states":          slices.Concat(tr.AllowedStates, tr.FailedStates),
		"poll_interval":   tr.PokeInterval.Seconds(),
		"execution_dates": nil,
	}
	if err := convert(kwargs, &message.TriggerKwargs); err != nil {
		return err
	}
	return &ending{error: fmt.Errorf("waiting for %s of %s", runID, tr.DagID), deferral: &message}
}

// resume takes the run's id from the event, since one made now would hold a later date.
// The event is a pair, which may be in Airflow's envelope for a tuple.
func (tr Trigger) resume(event json.RawMessage) error {
	var tuple struct {
		Pair json.RawMessage `json:"__data__"`
	}
	if json.Unmarshal(event, &tuple) == nil {
		event = tuple.Pair
	}
	var payload map[string]json.RawMessage
	var runIDs []string
	var state supervisor.DagRunState
	if json.Unmarshal(event, &[]any{new(string), &payload}) != nil ||
		json.Unmarshal(payload["run_ids"], &runIDs) != nil || len(runIDs) != 1 ||
		json.Unmarshal(payload[runIDs[0]], &state) != nil {
		return errors.New("the task was resumed with an event that is not DagStateTrigger's")
	}
	return tr.judge(runIDs[0], state)
}
