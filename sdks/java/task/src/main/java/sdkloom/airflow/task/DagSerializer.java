// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import sdkloom.airflow.dag.Dag;
import sdkloom.airflow.dag.DagTimetable;
import sdkloom.airflow.dag.Operator;
import sdkloom.airflow.dag.SerializedDag;
import sdkloom.airflow.dag.TaskGroup;
import sdkloom.airflow.dag.TasksItem;
import sdkloom.airflow.dag.Timezone;
import sdkloom.airflow.runtime.Codecs;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.supervisor.DagFileParseRequest;
import sdkloom.airflow.supervisor.DagFileParsingResult;
import sdkloom.airflow.supervisor.LazyDeserializedDAG;

/** Answers the Dag processor, with each Dag as Airflow's Python would serialise it. */
final class DagSerializer {
  private static final long VERSION = Long.parseLong(sdkloom.airflow.dag.ApiVersion.VALUE);
  private static final Map<String, String> CRON_PRESETS =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@quarterly", "0 0 1 */3 *",
          "@yearly", "0 0 1 1 *");

  private final String file;
  private final String relativeFile;

  DagSerializer(DagFileParseRequest request) {
    file = request.file();
    Path root = Path.of(request.bundlePath());
    relativeFile =
        Path.of(file).startsWith(root) ? root.relativize(Path.of(file)).toString() : file;
  }

  /** A Dag with a fault becomes an import error, and does not hold back the others. */
  DagFileParsingResult result(Collection<DagDefinition> dags) {
    var serialized = new ArrayList<LazyDeserializedDAG>();
    var problems = new ArrayList<String>();
    for (DagDefinition dag : dags) {
      if (!problems.addAll(dag.problems())) {
        var whole = SerializedDag.builder().version(VERSION).dag(serialize(dag)).build();
        var data = Codecs.map(Codecs.JSON).fromTree(SerializedDag.CODEC.toTree(whole));
        serialized.add(LazyDeserializedDAG.builder().data(data).build());
      }
    }
    return DagFileParsingResult.builder()
        .fileloc(file)
        .serializedDags(serialized)
        .importErrors(problems.isEmpty() ? null : Map.of(relativeFile, String.join("\n", problems)))
        .build();
  }

  private Dag serialize(DagDefinition dag) {
    var downstream = new HashMap<TaskDefinition, Set<String>>();
    dag.tasks.forEach(task -> downstream.put(task, new TreeSet<>()));
    dag.tasks.forEach(task -> task.upstream.forEach(other -> downstream.get(other).add(task.id)));
    var tasks = new ArrayList<TasksItem>();
    var children = new LinkedHashMap<String, JsonNode>();
    var links = new TreeMap<String, Map<String, JsonNode>>();
    for (TaskDefinition task : dag.tasks) {
      Operator operator = serialize(dag, task, downstream.get(task));
      tasks.add(TasksItem.builder().var(operator).build());
      children.put(task.id, Json.of(List.of("operator", task.id)));
      if (task.handler instanceof DagTrigger trigger) {
        String label = operator.taskDisplayName().orElse(task.id);
        String order = String.join("\0", trigger.dagId, label, task.id);
        links.put(order, link(dag.id, trigger.dagId, label, task.id));
      }
    }
    var builder = Dag.builder().timezone(new Timezone.OfString("UTC"));
    builder.timetable(timetable(dag.schedule)).params(List.of()).edgeInfo(Map.of());
    dag.options.accept(builder);
    builder.dagId(dag.id).fileloc(file).relativeFileloc(relativeFile).tasks(tasks);
    builder.taskGroup(rootGroup(children)).dagDependencies(List.copyOf(links.values()));
    var tags = new TreeSet<>(builder.build().tags().orElse(List.of()));
    return builder.tags(List.copyOf(tags)).build();
  }

  private static Operator serialize(
      DagDefinition dag, TaskDefinition task, Set<String> downstream) {
    var builder = Operator.builder().taskType("JavaTask").taskModule(Task.class.getPackageName());
    builder.uiColor("#fff").uiFgcolor("#000").templateFields(List.of());
    if (task.handler instanceof DagTrigger trigger) {
      describe(trigger, builder);
    }
    dag.taskDefaults.andThen(task.options).accept(builder);
    return builder.taskId(task.id).downstreamTaskIds(List.copyOf(downstream)).build();
  }

  /** As a TriggerDagRunOperator, so that the UI shows its arguments and the link to the run. */
  private static void describe(DagTrigger trigger, Operator.Builder builder) {
    String date = trigger.logicalDate.toOptional().map(DagTrigger::pythonText).orElse(null);
    var fields = new LinkedHashMap<String, Object>();
    fields.put("trigger_dag_id", trigger.dagId);
    fields.put("trigger_run_id", trigger.runId);
    fields.put(
        "logical_date",
        date != null ? date.replace('T', ' ') : trigger.logicalDate.isNull() ? null : "NOTSET");
    fields.put("conf", trigger.conf);
    fields.put("wait_for_completion", trigger.waits);
    fields.put("skip_when_already_exists", trigger.skipsExisting);
    builder
        .taskType("TriggerDagRunOperator")
        .taskModule("airflow.providers.standard.operators.trigger_dagrun")
        .uiColor("#ffefeb")
        .templateFields(List.copyOf(fields.keySet()))
        .templateFieldsRenderers(Map.of("conf", Json.of("py")))
        .operatorExtraLinks(Map.of("Triggered DAG", DagTrigger.LINK_KEY));
    fields.values().removeIf(Objects::isNull);
    fields.forEach((name, value) -> builder.additionalProperty(name, Json.of(value)));
  }

  private static Map<String, JsonNode> link(
      String source, String target, String label, String taskId) {
    return Map.of(
        "source", Json.of(source),
        "target", Json.of(target),
        "label", Json.of(label),
        "dependency_type", Json.of("trigger"),
        "dependency_id", Json.of(taskId));
  }

  private static DagTimetable timetable(String schedule) {
    ObjectNode arguments = JsonNodeFactory.instance.objectNode();
    String type =
        switch (Objects.toString(schedule, "")) {
          case "" -> "simple.NullTimetable";
          case "@once" -> "simple.OnceTimetable";
          case "@continuous" -> "simple.ContinuousTimetable";
          default -> {
            arguments.put("expression", CRON_PRESETS.getOrDefault(schedule, schedule));
            arguments.put("timezone", "UTC").put("interval", 0.0).put("run_immediately", false);
            yield "trigger.CronTriggerTimetable";
          }
        };
    return DagTimetable.builder()
        .additionalProperty("__type", Json.of("airflow.timetables." + type))
        .additionalProperty("__var", arguments)
        .build();
  }

  private static TaskGroup rootGroup(Map<String, JsonNode> children) {
    return TaskGroup.builder()
        .groupDisplayName("")
        .prefixGroupId(true)
        .children(children)
        .tooltip("")
        .uiColor("CornflowerBlue")
        .uiFgcolor("#000")
        .upstreamGroupIds(List.of())
        .downstreamGroupIds(List.of())
        .upstreamTaskIds(List.of())
        .downstreamTaskIds(List.of())
        .build();
  }
}
