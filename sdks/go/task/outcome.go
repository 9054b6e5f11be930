// SPDX-License-Identifier: Apache-2.0

package task

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
)

// stopGrace is how long a handler has to return once its context has ended.
const stopGrace = 3 * time.Second

// An ending is an error that says how the task ends.
type ending struct {
	error
	state    supervisor.TaskStateState
	deferral *supervisor.DeferTask
}

func (e *ending) Unwrap() error { return e.error }

// Skip returns an error that ends the task as skipped.
func Skip(reason string) error {
	return &ending{error: errors.New(reason), state: supervisor.TaskStateStateSkipped}
}

// Fail wraps an error so that it fails the task with no retry. Fail(nil) is nil.
func Fail(err error) error {
	if err == nil {
		return nil
	}
	return &ending{error: err, state: supervisor.TaskStateStateFailed}
}

// run calls the handler on a goroutine of its own, so that the task ends even if the handler does not.
func (t *Task) run(ctx context.Context, handler Handler) error {
	if t.context.NextMethod.Value == "__fail__" {
		return fmt.Errorf("the trigger failed: %s", t.resumedWith("error"))
	}
	done := make(chan error, 1)
	go func() {
		err := errors.New("the handler called runtime.Goexit")
		defer func() {
			if problem := recover(); problem != nil {
				err = fmt.Errorf("panic: %v\n\n%s", problem, debug.Stack())
			}
			done <- err
		}()
		result, failure := handler(ctx, t)
		if failure == nil && result != nil {
			failure = t.SetXCom(ctx, ReturnValue, result)
		}
		err = failure
	}()
	select {
	case err := <-done:
		return cmp.Or(context.Cause(ctx), err)
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(stopGrace):
	}
	return context.Cause(ctx)
}

// resumedWith gives a keyword argument of a task that comes back from a deferral.
func (t *Task) resumedWith(name string) json.RawMessage {
	if kwargs := t.context.NextKwargs.Value.AnyMap; kwargs != nil {
		return (*kwargs)[name]
	}
	return nil
}

// outcomeOf logs how the try ended, and gives the message that tells the supervisor.
func outcomeOf(err error, shouldRetry bool) any {
	now := time.Now().UTC()
	if err == nil {
		// The API server refuses the nulls that the supervisor would put in place of these lists.
		return supervisor.SucceedTask{
			EndDate:      now,
			TaskOutlets:  core.NotNull([]supervisor.AssetProfile{}),
			OutletEvents: core.NotNull([]map[string]json.RawMessage{}),
		}
	}
	end := &ending{state: supervisor.TaskStateStateFailed}
	isChosen := errors.As(err, &end)
	switch {
	case end.deferral != nil:
		slog.Info("Task deferred: " + err.Error())
		return *end.deferral
	case end.state == supervisor.TaskStateStateSkipped:
		slog.Info("Task skipped: " + err.Error())
	default:
		slog.Error("Task failed: " + err.Error())
	}
	if shouldRetry && !isChosen {
		return supervisor.RetryTask{EndDate: now}
	}
	return supervisor.TaskState{State: end.state, EndDate: core.NotNull(now)}
}
