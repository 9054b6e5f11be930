// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.supervisor.DagRunState;
import sdkloom.airflow.supervisor.DagRunStateResult;
import sdkloom.airflow.supervisor.DeferTask;
import sdkloom.airflow.supervisor.GetDagRunState;

/** Waits for a triggered run to end, here or in Airflow's triggerer. */
record DagRunWait(
    Task task,
    String dagId,
    List<DagRunState> allowed,
    List<DagRunState> failed,
    Duration interval) {
  private static final String TRIGGER =
      "airflow.providers.standard.triggers.external_task.DagStateTrigger";

  void poll(String runId) throws InterruptedException {
    GetDagRunState request = GetDagRunState.builder().dagId(dagId).runId(runId).build();
    DagRunState state;
    do {
      Outcomes.LOG.log(Level.INFO, "Waiting for the run " + runId + " of " + dagId);
      Thread.sleep(interval.toMillis());
      state = task.supervisor.ask(GetDagRunState.CODEC, request, DagRunStateResult.CODEC).state();
      refuseFailure(runId, state);
    } while (!allowed.contains(state));
  }

  Deferral deferral(String runId) {
    Map<String, JsonNode> arguments =
        Map.of(
            "dag_id", Json.of(dagId),
            "run_ids", Json.of(List.of(runId)),
            "states", Json.of(Stream.concat(allowed.stream(), failed.stream()).toList()),
            "poll_interval", Json.of(interval.toMillis() / 1000.0),
            "execution_dates", Json.of(null));
    var message = DeferTask.builder().classpath(TRIGGER).triggerKwargs(arguments);
    if (Settings.isOn("TRIGGERER__QUEUES_ENABLED")) {
      message.queue(task.instance().queue().orElse(null));
    }
    return new Deferral(message.nextMethod("execute_complete").nextKwargs(Map.of()).build());
  }

  /** The event is a pair, maybe in the envelope of a Python tuple, that has a state by run id. */
  void resume() {
    JsonNode event = Outcomes.resumeArgument(task, "event");
    JsonNode states = (event.has("__data__") ? event.get("__data__") : event).path(1);
    String runId = states.path("run_ids").path(0).asText();
    if (!states.path(runId).isTextual()) {
      throw new IllegalStateException("the task was resumed without the state of its run");
    }
    refuseFailure(runId, new DagRunState(states.get(runId).asText()));
  }

  private void refuseFailure(String runId, DagRunState state) {
    if (failed.contains(state)) {
      throw new IllegalStateException("the run " + runId + " of " + dagId + " is " + state.value());
    }
  }
}
