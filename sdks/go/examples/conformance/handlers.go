// SPDX-License-Identifier: Apache-2.0

package main

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
	"sdkloom.example/airflow/task"
)

var handlers = map[string]task.Handler{
	"succeed":    succeed,
	"fail":       func(context.Context, *task.Task) (any, error) { panic("failed on purpose") },
	"skip":       func(context.Context, *task.Task) (any, error) { return nil, task.Skip("nothing to do") },
	"flaky":      flaky,
	"log":        log,
	"push":       push,
	"pull":       pull,
	"echo":       echo,
	"connection": connection,
	"variables":  variables,
	"trigger":    trigger,
}

func succeed(context.Context, *task.Task) (any, error) { return "done", nil }

func flaky(_ context.Context, t *task.Task) (any, error) {
	if t.Instance.TryNumber == 1 {
		return nil, errors.New("not yet")
	}
	return t.Instance.TryNumber, nil
}

func log(context.Context, *task.Task) (any, error) {
	slog.Debug("too fine to show")
	slog.Info(`hello, "log" ☃`, "target", "world")
	slog.Warn("mind the gap")
	return nil, nil
}

func push(ctx context.Context, t *task.Task) (any, error) {
	var args struct{ Value json.RawMessage }
	if err := t.Args(ctx, &args); err != nil {
		return nil, err
	}
	return nil, t.SetXCom(ctx, "pushed/key", args.Value)
}

func pull(ctx context.Context, t *task.Task) (any, error) {
	var pushed, absent json.RawMessage
	if err := t.XCom(ctx, "push", "pushed/key", &pushed); err != nil {
		return nil, err
	}
	if err := t.XCom(ctx, "push", "absent", &absent); !errors.Is(err, task.ErrNotFound) {
		return absent, err
	}
	return map[string]any{"pushed": pushed, "absent": nil}, nil
}

func echo(ctx context.Context, t *task.Task) (any, error) {
	var args json.RawMessage
	err := t.Args(ctx, &args)
	return args, err
}

func connection(ctx context.Context, t *task.Task) (any, error) {
	var args struct{ Name string }
	if err := t.Args(ctx, &args); err != nil {
		return nil, err
	}
	found, err := t.Connection(ctx, args.Name)
	if err != nil {
		return nil, err
	}
	slog.Info("the password is " + *found.Password)
	absent, err := t.Connection(ctx, "absent")
	if !errors.Is(err, task.ErrNotFound) {
		return absent, err
	}
	return map[string]any{
		"host": found.Host, "port": found.Port, "login": found.Login, "length": len(*found.Password), "absent": absent,
	}, nil
}

func variables(ctx context.Context, t *task.Task) (any, error) {
	var args struct{ Prefix string }
	if err := t.Args(ctx, &args); err != nil {
		return nil, err
	}
	given, err := t.Variable(ctx, args.Prefix+"/given")
	if err != nil {
		return nil, err
	}
	if absent, err := t.Variable(ctx, args.Prefix+"/absent"); !errors.Is(err, task.ErrNotFound) {
		return absent, err
	}
	err = errors.Join(t.SetVariable(ctx, args.Prefix+"/copy", given), t.DeleteVariable(ctx, args.Prefix+"/doomed"))
	return map[string]any{"given": given, "absent": nil}, err
}

func trigger(ctx context.Context, t *task.Task) (any, error) {
	var args struct {
		Options struct {
			DagID                 string                     `json:"dag_id"`
			RunID                 string                     `json:"run_id"`
			Conf                  map[string]json.RawMessage `json:"conf"`
			Note                  string                     `json:"note"`
			LogicalDate           core.OptNull[time.Time]    `json:"logical_date"`
			RunAfter              time.Time                  `json:"run_after"`
			ResetDagRun           bool                       `json:"reset_dag_run"`
			SkipWhenAlreadyExists bool                       `json:"skip_when_already_exists"`
			FailWhenDagIsPaused   bool                       `json:"fail_when_dag_is_paused"`
			WaitForCompletion     bool                       `json:"wait_for_completion"`
			Deferrable            core.Opt[bool]             `json:"deferrable"`
			PokeInterval          float64                    `json:"poke_interval"`
			AllowedStates         []supervisor.DagRunState   `json:"allowed_states"`
			FailedStates          []supervisor.DagRunState   `json:"failed_states"`
		}
	}
	if err := t.Args(ctx, &args); err != nil {
		return nil, err
	}
	o, conf := args.Options, map[string]any{}
	for key, value := range o.Conf {
		conf[key] = value
	}
	return task.Trigger{
		DagID:                 o.DagID,
		RunID:                 o.RunID,
		Conf:                  conf,
		Note:                  o.Note,
		LogicalDate:           o.LogicalDate.Value,
		NoLogicalDate:         o.LogicalDate.Null,
		RunAfter:              o.RunAfter,
		ResetDagRun:           o.ResetDagRun,
		SkipWhenAlreadyExists: o.SkipWhenAlreadyExists,
		FailWhenDagIsPaused:   o.FailWhenDagIsPaused,
		WaitForCompletion:     o.WaitForCompletion,
		Deferrable:            o.Deferrable,
		PokeInterval:          time.Duration(o.PokeInterval * float64(time.Second)),
		AllowedStates:         o.AllowedStates,
		FailedStates:          o.FailedStates,
	}.Run(ctx, t)
}
