// SPDX-License-Identifier: Apache-2.0

package task

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"sdkloom.example/airflow/core"
	"sdkloom.example/airflow/dag"
	"sdkloom.example/airflow/supervisor"
)

var cronPresets = map[string]string{
	"@hourly":    "0 * * * *",
	"@daily":     "0 0 * * *",
	"@weekly":    "0 0 * * 0",
	"@monthly":   "0 0 1 * *",
	"@quarterly": "0 0 1 */3 *",
	"@yearly":    "0 0 1 1 *",
}

// serialise gives the Dags that are sound, and all faults of the bundle.
func (b *Bundle) serialise(file, relativeFile string) (sound []supervisor.LazyDeserializedDAG, _ error) {
	faults, counts := slices.Clone(b.faults), map[string]int{}
	for _, d := range b.dags {
		counts[d.id]++
	}
	for _, d := range b.dags {
		var serialised supervisor.LazyDeserializedDAG
		err := d.check()
		if counts[d.id] > 1 {
			err = errors.New("another Dag has the same id")
		}
		if err == nil {
			err = d.serialise(file, relativeFile, &serialised.Data)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("the Dag %q: %w", d.id, err))
		} else {
			sound = append(sound, serialised)
		}
	}
	return sound, errors.Join(faults...)
}

// serialise leaves out what Airflow's config decides, such as catchup. The Dag processor fills that in.
func (d *Dag) serialise(file, relativeFile string, into any) error {
	out := d.options.Settings
	out.DagID, out.Fileloc, out.RelativeFileloc = d.id, file, core.Some(relativeFile)
	out.Timezone = core.Some(dag.Timezone{String: core.Ptr("UTC")})
	out.Tags.Value = sortedSet(out.Tags.Value)
	group := dag.TaskGroup{PrefixGroupID: true, UIColor: "CornflowerBlue", UIFgcolor: "#000"}
	children, downstream := map[string]any{}, map[*Node][]string{}
	for _, node := range d.nodes {
		children[node.id] = []string{"operator", node.id}
		for _, other := range node.upstream {
			downstream[other] = append(downstream[other], node.id)
		}
	}
	for _, node := range d.nodes {
		operator, err := node.operator(d.options)
		if err != nil {
			return fmt.Errorf("the task %q: %w", node.id, err)
		}
		operator.DownstreamTaskIDs = core.Some(sortedSet(downstream[node]))
		out.Tasks = append(out.Tasks, dag.TasksItem{Var: operator})
	}
	version, err := strconv.ParseInt(dag.APIVersion, 10, 64)
	err = errors.Join(err,
		convert(children, &group.Children),
		convert(timetable(d.options.Schedule), &out.Timetable),
		convert(d.dependencies(), &out.DagDependencies),
	)
	out.TaskGroup = core.NotNull(group)
	return cmp.Or(err, convert(dag.SerializedDag{Version: version, Dag: out}, into))
}

func sortedSet(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

func timetable(schedule string) map[string]any {
	class, settings := "simple.NullTimetable", map[string]any{}
	if schedule == "@once" {
		class = "simple.OnceTimetable"
	} else if schedule != "" {
		expression := cmp.Or(cronPresets[schedule], schedule)
		class = "trigger.CronTriggerTimetable"
		settings = map[string]any{"expression": expression, "timezone": "UTC", "interval": 0, "run_immediately": false}
	}
	return map[string]any{"__type": "airflow.timetables." + class, "__var": settings}
}

// dependencies are the links that Airflow draws to other Dags, in its order.
func (d *Dag) dependencies() []map[string]string {
	links := []map[string]string{}
	for _, node := range d.nodes {
		if node.trigger != nil {
			links = append(links, map[string]string{
				"source":          d.id,
				"target":          node.trigger.DagID,
				"label":           node.options.TaskDisplayName.Or(node.id),
				"dependency_type": "trigger",
				"dependency_id":   node.id,
			})
		}
	}
	slices.SortFunc(links, func(a, b map[string]string) int {
		key := func(link map[string]string) []string {
			return []string{link["target"], link["label"], link["dependency_id"]}
		}
		return slices.Compare(key(a), key(b))
	})
	return links
}

func (n *Node) operator(inherited DagOptions) (dag.Operator, error) {
	out := n.options
	out.TaskID, out.TaskType, out.TaskModule = n.id, "GoTask", "task"
	out.UIColor, out.UIFgcolor = "#fff", "#000"
	out.Retries = core.Some(out.Retries.Or(inherited.Retries))
	if !out.Queue.Set && inherited.Queue != "" {
		out.Queue = core.Some(inherited.Queue)
	}
	if n.trigger == nil {
		return out, nil
	}
	err := n.trigger.describe(&out)
	return out, err
}

// describe makes the task look as TriggerDagRunOperator does, with the values of its template fields.
func (tr Trigger) describe(out *dag.Operator) error {
	out.TaskType, out.TaskModule = "TriggerDagRunOperator", "airflow.providers.standard.operators.trigger_dagrun"
	out.UIColor = "#ffefeb"
	out.OperatorExtraLinks = core.Some(map[string]string{"Triggered DAG": linkKey})
	out.TemplateFieldsRenderers = core.Some(map[string]json.RawMessage{"conf": json.RawMessage(`"py"`)})
	out.TemplateFields = []string{
		"trigger_dag_id", "trigger_run_id", "logical_date", "conf", "wait_for_completion", "skip_when_already_exists",
	}
	values := map[string]any{
		"trigger_dag_id":           tr.DagID,
		"wait_for_completion":      tr.WaitForCompletion,
		"skip_when_already_exists": tr.SkipWhenAlreadyExists,
	}
	if tr.RunID != "" {
		values["trigger_run_id"] = tr.RunID
	}
	if tr.Conf != nil {
		values["conf"] = tr.Conf
	}
	if !tr.LogicalDate.IsZero() {
		values["logical_date"] = pythonTime(tr.LogicalDate, " ")
	} else if !tr.NoLogicalDate {
		values["logical_date"] = "NOTSET"
	}
	return convert(values, &out.AdditionalProperties)
}
