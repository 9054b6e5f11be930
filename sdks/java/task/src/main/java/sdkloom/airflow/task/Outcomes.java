// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.lang.System.Logger.Level;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import sdkloom.airflow.supervisor.DeferTask;
import sdkloom.airflow.supervisor.RetryTask;
import sdkloom.airflow.supervisor.SucceedTask;
import sdkloom.airflow.supervisor.TIRunContextNextKwargs;
import sdkloom.airflow.supervisor.TaskState;
import sdkloom.airflow.supervisor.TaskStateState;

/** Runs a handler, and turns however it ends into the one message that ends the try. */
final class Outcomes {
  static final System.Logger LOG = System.getLogger("sdkloom.airflow.task");

  private Outcomes() {}

  static JsonNode of(Handler handler, Task task) {
    try {
      if (task.context().nextMethod().orElse("").equals("__fail__")) {
        throw new IllegalStateException(
            "the trigger failed: " + resumeArgument(task, "error").asText());
      }
      Object result = handler.run(task);
      Thread.interrupted(); // A flag that the handler left set would cut the next request short.
      if (result != null) {
        task.setXCom(Task.RETURN_VALUE, result);
      }
      // The API server refuses the nulls that the schema has as defaults.
      var success = SucceedTask.builder().taskOutlets(List.of()).outletEvents(List.of());
      return SucceedTask.CODEC.toTree(success.endDate(now()).build());
    } catch (Deferral deferral) {
      return DeferTask.CODEC.toTree(deferral.message);
    } catch (SkipTask skip) {
      LOG.log(Level.INFO, "Skipping the task: " + skip.getMessage());
      return ended(TaskStateState.SKIPPED);
    } catch (Throwable error) {
      LOG.log(Level.ERROR, "The task failed: " + error, error);
      boolean mayRetry =
          task.context().shouldRetry().orElse(false) && !(error instanceof FailWithoutRetry);
      return mayRetry
          ? RetryTask.CODEC.toTree(RetryTask.builder().endDate(now()).build())
          : ended(TaskStateState.FAILED);
    } finally {
      Thread.interrupted();
    }
  }

  /** One of the values that the triggerer resumed the task with. */
  static JsonNode resumeArgument(Task task, String name) {
    return task.context().nextKwargs().orElse(null) instanceof TIRunContextNextKwargs.OfAnyMap map
        ? map.value().getOrDefault(name, MissingNode.getInstance())
        : MissingNode.getInstance();
  }

  static JsonNode ended(TaskStateState state) {
    return TaskState.CODEC.toTree(TaskState.builder().state(state).endDate(now()).build());
  }

  static OffsetDateTime now() {
    return asPythonHoldsIt(OffsetDateTime.now());
  }

  static OffsetDateTime asPythonHoldsIt(OffsetDateTime moment) {
    return moment.withOffsetSameInstant(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
  }
}
