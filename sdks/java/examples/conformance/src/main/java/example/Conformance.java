// SPDX-License-Identifier: Apache-2.0

package example;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Map;
import sdkloom.airflow.runtime.Codecs;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.supervisor.ConnectionResult;
import sdkloom.airflow.supervisor.DagRunState;
import sdkloom.airflow.task.Bundle;
import sdkloom.airflow.task.DagDefinition;
import sdkloom.airflow.task.DagTrigger;
import sdkloom.airflow.task.SkipTask;
import sdkloom.airflow.task.Task;
import sdkloom.airflow.task.TaskDefinition;

/** The handlers and Dags that the conformance scenarios run. See docs/conformance.md. */
public final class Conformance {
  private static final System.Logger LOG = System.getLogger("example");

  private Conformance() {}

  public static void main(String[] args) {
    var bundle =
        new Bundle()
            .handle("succeed", task -> "done")
            .handle("fail", Conformance::fail)
            .handle(
                "flaky",
                task -> task.instance().tryNumber() == 1 ? fail(task) : task.instance().tryNumber())
            .handle("skip", Conformance::skip)
            .handle("log", Conformance::log)
            .handle("push", Conformance::push)
            .handle("pull", Conformance::pull)
            .handle("echo", Task::arguments)
            .handle("connection", Conformance::connection)
            .handle("variables", Conformance::variables)
            .handle(
                "trigger", task -> triggerOf(task.argument("options", JsonNode.class)).run(task))
            .handle("flag_left", task -> System.getProperty("conformance.flag"))
            .handle("flag_right", task -> System.getProperty("conformance.flag"));
    declareDags(bundle);
    bundle.serve(args);
  }

  private static void declareDags(Bundle bundle) {
    DagDefinition order = bundle.dag("java_native_order").queue("java");
    TaskDefinition first = order.task("first", task -> "done");
    order.task("second", task -> "done").after(first).retries(2);

    DagTrigger deferring =
        DagTrigger.of("java_native_trigger_target")
            .runId("from_native")
            .conf(Map.of("from", "native"))
            .logicalDate(OffsetDateTime.parse("2026-01-02T03:04:05Z"))
            .waitForCompletion(true)
            .deferrable(true)
            .pokeInterval(Duration.ofSeconds(2));
    bundle.dag("java_native_trigger").queue("java").task("trigger", deferring);

    DagDefinition exists = bundle.dag("java_native_exists").queue("java").retries(1);
    String target = "java_native_exists_target";
    exists.task("skips", DagTrigger.of(target).runId("taken").skipWhenAlreadyExists(true));
    exists.task("fails", DagTrigger.of(target).runId("taken"));
  }

  private static Object fail(Task task) {
    throw new IllegalStateException("failed on purpose");
  }

  private static Object skip(Task task) {
    throw new SkipTask("there is nothing to do");
  }

  private static Object log(Task task) {
    LOG.log(Level.DEBUG, "too fine to show");
    LOG.log(Level.INFO, "hello, \"log\" \u2603");
    LOG.log(Level.WARNING, "mind the {0}", "gap");
    return null;
  }

  private static Object push(Task task) {
    task.setXCom("pushed/key", task.argument("value", JsonNode.class));
    return null;
  }

  private static Object pull(Task task) {
    record Pulled(JsonNode pushed, JsonNode absent) {}
    return new Pulled(
        task.xcom("push", "pushed/key").orElse(null), task.xcom("push", "absent").orElse(null));
  }

  private static Object connection(Task task) {
    record Seen(String host, Long port, String login, int length, ConnectionResult absent) {}
    ConnectionResult found = task.connection(task.argument("name", String.class)).orElseThrow();
    LOG.log(Level.INFO, "the password is " + found.password());
    return new Seen(
        found.host(),
        found.port(),
        found.login(),
        found.password().length(),
        task.connection("absent").orElse(null));
  }

  private static Object variables(Task task) {
    record Seen(String given, String absent) {}
    String prefix = task.argument("prefix", String.class);
    String given = task.variable(prefix + "/given").orElseThrow();
    task.setVariable(prefix + "/copy", given);
    task.deleteVariable(prefix + "/doomed");
    return new Seen(given, task.variable(prefix + "/absent").orElse(null));
  }

  /** From the options that docs/conformance.md lists. */
  public static DagTrigger triggerOf(JsonNode options) {
    DagTrigger trigger = DagTrigger.of(options.get("dag_id").asText());
    for (var option : options.properties()) {
      JsonNode value = option.getValue();
      switch (option.getKey()) {
        case "dag_id" -> {}
        case "run_id" -> trigger.runId(value.asText());
        case "conf" -> trigger.conf(Codecs.map(Codecs.JSON).fromTree(value));
        case "note" -> trigger.note(value.asText());
        case "logical_date" -> trigger.logicalDate(Json.as(value, OffsetDateTime.class));
        case "run_after" -> trigger.runAfter(Json.as(value, OffsetDateTime.class));
        case "reset_dag_run" -> trigger.resetDagRun(value.asBoolean());
        case "skip_when_already_exists" -> trigger.skipWhenAlreadyExists(value.asBoolean());
        case "fail_when_dag_is_paused" -> trigger.failWhenDagIsPaused(value.asBoolean());
        case "wait_for_completion" -> trigger.waitForCompletion(value.asBoolean());
        case "deferrable" -> trigger.deferrable(value.asBoolean());
        case "poke_interval" ->
            trigger.pokeInterval(Duration.ofMillis((long) (value.asDouble() * 1000)));
        case "allowed_states" -> trigger.allowedStates(Json.as(value, DagRunState[].class));
        case "failed_states" -> trigger.failedStates(Json.as(value, DagRunState[].class));
        default -> throw new IllegalArgumentException("unknown option " + option.getKey());
      }
    }
    return trigger;
  }
}
