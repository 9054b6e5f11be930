// SPDX-License-Identifier: Apache-2.0

import com.fasterxml.jackson.databind.JsonNode;
import example.Conformance;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.task.Bundle;
import sdkloom.airflow.task.DagDefinition;
import sdkloom.airflow.task.Handler;
import sdkloom.airflow.task.TaskDefinition;

/** Declares the Dags of dags.json. */
public final class SharedDags {
  private SharedDags() {}

  public static void main(String[] args) throws IOException {
    var bundle = new Bundle();
    Json.parse(Files.readString(Path.of(System.getenv("SERIALIZATION_DAGS"))))
        .forEach(declared -> declare(bundle, declared));
    bundle.serve(args);
  }

  private static void declare(Bundle bundle, JsonNode declared) {
    DagDefinition dag = bundle.dag(declared.get("dag_id").asText());
    dag.schedule(declared.path("schedule").textValue())
        .options(builder -> apply(declared, builder));
    declared.optional("queue").ifPresent(queue -> dag.queue(queue.asText()));
    declared.optional("retries").ifPresent(retries -> dag.retries(retries.asInt()));
    var tasks = new HashMap<String, TaskDefinition>();
    for (JsonNode task : declared.get("tasks")) {
      Handler handler =
          task.has("trigger") ? Conformance.triggerOf(task.get("trigger")) : running -> null;
      TaskDefinition added = dag.task(task.get("task_id").asText(), handler);
      added.options(builder -> apply(task, builder));
      task.path("after").forEach(earlier -> added.after(tasks.get(earlier.asText())));
      tasks.put(task.get("task_id").asText(), added);
    }
  }

  /** Calls the builder's setter for each option. */
  private static void apply(JsonNode declared, Object builder) {
    for (var option : declared.path("options").properties()) {
      Method setter =
          Arrays.stream(builder.getClass().getMethods())
              .filter(method -> method.getName().equalsIgnoreCase(option.getKey().replace("_", "")))
              .findFirst()
              .orElseThrow();
      try {
        setter.invoke(builder, Json.as(option.getValue(), setter.getParameterTypes()[0]));
      } catch (ReflectiveOperationException cause) {
        throw new IllegalStateException(cause);
      }
    }
  }
}
