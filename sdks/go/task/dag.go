// SPDX-License-Identifier: Apache-2.0

package task

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sdkloom.example/airflow/dag"
)

// DagOptions are the settings of a Dag that a bundle declares.
type DagOptions struct {
	// Schedule is a cron expression in UTC, a preset such as "@daily", "@once", or empty for none.
	Schedule string
	// Queue is for each task that sets none. Airflow must route it to an ExecutableCoordinator.
	Queue string
	// Retries is for each task that sets none.
	Retries int64
	// Settings has the rest. A field that this runtime cannot honour is an error.
	Settings dag.Dag
}

// The members of the generated option types that a caller may set. The others are either the
// runtime's to fill in, or need a Python task runner.
var (
	dagSettings = strings.Fields(`catchup dag_display_name dagrun_timeout description
		disable_bundle_versioning doc_md end_date is_paused_upon_creation max_active_runs
		max_active_tasks max_consecutive_failed_dag_runs start_date tags`)
	taskSettings = strings.Fields(`_task_display_name depends_on_past doc_md execution_timeout
		max_active_tis_per_dag max_retry_delay owner pool pool_slots priority_weight queue retries
		retry_delay retry_exponential_backoff trigger_rule weight_rule`)
)

var validID = regexp.MustCompile(`^[\pL\pN_.-]{1,250}$`)

// A Dag is declared wholly in Go. Its faults show when the bundle is packed, and as import errors.
type Dag struct {
	id      string
	options DagOptions
	nodes   []*Node
}

// A Node is a task of a [Dag].
type Node struct {
	id       string
	options  dag.Operator
	handler  Handler
	trigger  *Trigger
	upstream []*Node
}

// Dag adds a Dag to the bundle.
func (b *Bundle) Dag(id string, options DagOptions) *Dag {
	d := &Dag{id: id, options: options}
	b.dags = append(b.dags, d)
	return d
}

// Task adds a task that calls handler.
func (d *Dag) Task(id string, handler Handler) *Node {
	node := &Node{id: id, handler: handler}
	d.nodes = append(d.nodes, node)
	return node
}

// Trigger adds a task that starts another Dag. Airflow draws the link between the two.
func (d *Dag) Trigger(id string, trigger Trigger) *Node {
	node := d.Task(id, trigger.Run)
	node.trigger = &trigger
	return node
}

// With gives the task its settings. A field that this runtime cannot honour is an error.
func (n *Node) With(options dag.Operator) *Node {
	n.options = options
	return n
}

// After makes the task wait for others of its Dag.
func (n *Node) After(upstream ...*Node) *Node {
	n.upstream = append(n.upstream, upstream...)
	return n
}

func (b *Bundle) find(dagID, taskID string) *Node {
	for _, d := range b.dags {
		for _, node := range d.nodes {
			if d.id == dagID && node.id == taskID {
				return node
			}
		}
	}
	return nil
}

func (d *Dag) check() error {
	faults := []error{checkID(d.id), checkSettings(d.options.Settings, dagSettings)}
	ids, own := map[string]int{}, map[*Node]bool{}
	for _, node := range d.nodes {
		if ids[node.id]++; ids[node.id] == 2 {
			faults = append(faults, fmt.Errorf("more than one task has the id %q", node.id))
		}
		own[node] = true
	}
	for _, node := range d.nodes {
		if err := node.check(own); err != nil {
			faults = append(faults, fmt.Errorf("the task %q: %w", node.id, err))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	cleared := map[*Node]bool{}
	for _, node := range d.nodes {
		if cycle := node.findCycle(nil, cleared); cycle != nil {
			return fmt.Errorf("these tasks wait for each other: %s", strings.Join(cycle, " after "))
		}
	}
	return nil
}

func (n *Node) check(own map[*Node]bool) error {
	faults := []error{checkID(n.id), checkSettings(n.options, taskSettings)}
	if n.trigger != nil {
		faults = append(faults, n.trigger.check())
	} else if n.handler == nil {
		faults = append(faults, errors.New("it has no handler"))
	}
	if slices.ContainsFunc(n.upstream, func(other *Node) bool { return !own[other] }) {
		faults = append(faults, errors.New("it is after a task that is not in this Dag"))
	}
	return errors.Join(faults...)
}

// findCycle has in cleared a false for each node on the path, and a true for each that is in no cycle.
func (n *Node) findCycle(path []string, cleared map[*Node]bool) []string {
	if isCleared, isSeen := cleared[n]; isCleared {
		return nil
	} else if isSeen {
		return append(path[slices.Index(path, n.id):], n.id)
	}
	cleared[n], path = false, append(path, n.id)
	for _, other := range n.upstream {
		if cycle := other.findCycle(path, cleared); cycle != nil {
			return cycle
		}
	}
	cleared[n] = true
	return nil
}

func checkID(id string) error {
	if !validID.MatchString(id) {
		return errors.New("an id has 1 to 250 letters, digits, dashes, dots and underscores")
	}
	return nil
}

func checkSettings[T any](settings T, supported []string) error {
	var zero T
	var given, unset map[string]json.RawMessage
	if err := errors.Join(convert(settings, &given), convert(zero, &unset)); err != nil {
		return err
	}
	maps.DeleteFunc(given, func(name string, value json.RawMessage) bool {
		return slices.Contains(supported, name) || string(value) == string(unset[name])
	})
	if len(given) > 0 {
		return fmt.Errorf("a Dag in Go cannot set %s", strings.Join(slices.Sorted(maps.Keys(given)), ", "))
	}
	return nil
}
