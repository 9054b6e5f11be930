// SPDX-License-Identifier: Apache-2.0

package task

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/supervisor"
)

// ReturnValue is the key of the XCom that holds a task's result.
const ReturnValue = "return_value"

// A Handler does a task's work. A result that is not nil becomes the XCom [ReturnValue], by
// encoding/json. An error or a panic fails the try, and Airflow retries it if the task has retries
// left. [Skip] and [Fail] end it in other ways. The context ends when the task is told to stop.
type Handler func(ctx context.Context, t *Task) (any, error)

// Task is one try of a task, and its way to Airflow. It is safe for concurrent use.
type Task struct {
	Instance supervisor.TaskInstance
	DagRun   supervisor.DagRun

	context      supervisor.TIRunContext
	comm         *comm
	hasTriggered atomic.Bool
}

// Request sends any message of package supervisor that asks for something, and decodes the reply
// into result unless that is nil. A refusal is an [*Error].
func (t *Task) Request(ctx context.Context, message, result any) error {
	return t.comm.request(ctx, message, result)
}

// Args decodes the arguments of the task's stub into a struct or map, as a JSON object by name.
// An argument that is another task's result is fetched.
func (t *Task) Args(ctx context.Context, into any) error {
	args := map[string]json.RawMessage{}
	for _, binding := range t.context.ArgBindings.Value {
		switch literal, result := binding.LiteralArgBinding, binding.XComArgBinding; {
		case literal != nil:
			args[literal.Name] = literal.Value.Value
		case result != nil:
			var value json.RawMessage
			if err := t.XCom(ctx, result.TaskID, ReturnValue, &value); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
			args[result.Name] = value
		default:
			return errors.New("the stub has a kind of argument that is newer than this runtime")
		}
	}
	if err := convert(args, into); err != nil {
		return fmt.Errorf("the stub's arguments: %w", err)
	}
	return nil
}

// XCom decodes an XCom of a task in this Dag run. The supervisor does not tell null from absent,
// so both give [ErrNotFound].
func (t *Task) XCom(ctx context.Context, taskID, key string, into any) error {
	request := supervisor.GetXCom{DagID: t.Instance.DagID, RunID: t.Instance.RunID, TaskID: taskID, Key: key}
	if taskID == t.Instance.TaskID {
		request.MapIndex = t.mapIndex()
	}
	var result supervisor.XComResult
	err := t.Request(ctx, request, &result)
	if err == nil && string(result.Value) == "null" {
		err = ErrNotFound
	} else if err == nil {
		err = json.Unmarshal(result.Value, into)
	}
	if err != nil {
		return fmt.Errorf("the XCom %q of %s: %w", key, taskID, err)
	}
	return nil
}

// SetXCom stores a value, by encoding/json, as an XCom of this task.
func (t *Task) SetXCom(ctx context.Context, key string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("the XCom %q: %w", key, err)
	}
	ti := t.Instance
	return t.Request(ctx, supervisor.SetXCom{
		DagID: ti.DagID, RunID: ti.RunID, TaskID: ti.TaskID, MapIndex: t.mapIndex(), Key: key, Value: text,
	}, nil)
}

func (t *Task) mapIndex() core.OptNull[int64] { return core.NotNull(t.Instance.MapIndex.Or(-1)) }

// Variable returns a Variable's value, or [ErrNotFound].
func (t *Task) Variable(ctx context.Context, key string) (string, error) {
	var result supervisor.VariableResult
	if err := t.Request(ctx, supervisor.GetVariable{Key: key}, &result); err != nil {
		return "", fmt.Errorf("the Variable %q: %w", key, err)
	}
	if result.Value == nil {
		return "", nil
	}
	return *result.Value, nil
}

// SetVariable creates or replaces a Variable.
func (t *Task) SetVariable(ctx context.Context, key, value string) error {
	return t.Request(ctx, supervisor.PutVariable{Key: key, Value: &value}, nil)
}

// DeleteVariable removes a Variable.
func (t *Task) DeleteVariable(ctx context.Context, key string) error {
	return t.Request(ctx, supervisor.DeleteVariable{Key: key}, nil)
}

// Connection returns a Connection, or [ErrNotFound]. From then on the log masks its password.
func (t *Task) Connection(ctx context.Context, id string) (*supervisor.ConnectionResult, error) {
	var result supervisor.ConnectionResult
	if err := t.Request(ctx, supervisor.GetConnection{ConnID: id}, &result); err != nil {
		return nil, fmt.Errorf("the Connection %q: %w", id, err)
	}
	return &result, nil
}

// convert copies one value into another of the same JSON.
func convert(value, into any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
