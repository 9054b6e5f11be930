// SPDX-License-Identifier: Apache-2.0

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import sdkloom.airflow.ApiVersions;
import sdkloom.airflow.EdgeToken;
import sdkloom.airflow.TaskToken;
import sdkloom.airflow.edge.BodyState;
import sdkloom.airflow.edge.EdgeClient;
import sdkloom.airflow.edge.EdgeJobFetched;
import sdkloom.airflow.edge.EdgeWorkerState;
import sdkloom.airflow.edge.ExecuteTask;
import sdkloom.airflow.edge.PushLogsBody;
import sdkloom.airflow.edge.TaskInstanceDTO;
import sdkloom.airflow.edge.TaskInstanceState;
import sdkloom.airflow.edge.WorkerQueuesBody;
import sdkloom.airflow.edge.WorkerStateBody;
import sdkloom.airflow.edge.WorkerStateBodySysinfoValue.OfString;
import sdkloom.airflow.execution.ExecutionClient;
import sdkloom.airflow.execution.HTTPExceptionResponse;
import sdkloom.airflow.execution.HTTPExceptionResponseDetail;
import sdkloom.airflow.execution.TIEnterRunningPayload;
import sdkloom.airflow.execution.TIHeartbeatInfo;
import sdkloom.airflow.execution.TISuccessStatePayload;
import sdkloom.airflow.execution.TriggerDAGRunPayload;
import sdkloom.airflow.runtime.ApiException;
import sdkloom.airflow.runtime.Attempt;
import sdkloom.airflow.runtime.Json;

/** Takes one task through its life. The steps are listed in __init__.py. */
public final class Lifecycle {
  private static final String NAME = System.getenv("LIFECYCLE_NAME");
  private static final String BASE_URL = System.getenv("AIRFLOW__API__BASE_URL");
  private static final String TARGET = "lifecycle_target";

  private static final EdgeClient EDGE =
      EdgeClient.builder()
          .baseUrl(BASE_URL)
          .token(
              EdgeToken.signedWith(System.getenv("AIRFLOW__API_AUTH__JWT_SECRET"))
                  .withIssuer(System.getenv("AIRFLOW__API_AUTH__JWT_ISSUER")))
          .build();

  private Lifecycle() {}

  public static void main(String[] args) throws InterruptedException {
    EDGE.workers().register(NAME, worker(EdgeWorkerState.STARTING));
    EDGE.workers().heartbeat(NAME, worker(EdgeWorkerState.IDLE));
    EdgeJobFetched job = awaitJob();
    var command = (ExecuteTask) job.command();
    UUID id = command.ti().id();
    acknowledge(job, id, TaskInstanceState.RUNNING);

    ExecutionClient client = new TaskToken(command.token()).client().baseUrl(BASE_URL).build();
    long pid = ProcessHandle.current().pid();
    var start = TIEnterRunningPayload.builder().hostname(NAME).unixname("tester").pid(pid);
    client.taskInstances().run(id, start.startDate(OffsetDateTime.now()).build());
    client.taskInstances().heartbeat(id, TIHeartbeatInfo.builder().hostname(NAME).pid(pid).build());
    work(client, command.ti());

    var line =
        PushLogsBody.builder()
            .taskInstanceId(id)
            .logChunkTime(OffsetDateTime.now())
            .logChunkData("hello from " + NAME + "\n")
            .build();
    EDGE.logs().push(job.dagId(), job.taskId(), job.runId(), job.tryNumber(), job.mapIndex(), line);
    var success = TISuccessStatePayload.builder().endDate(OffsetDateTime.now()).build();
    client.taskInstances().updateState(id, success);
    acknowledge(job, id, TaskInstanceState.SUCCESS);
    EDGE.workers().heartbeat(NAME, worker(EdgeWorkerState.OFFLINE));
  }

  private static void work(ExecutionClient client, TaskInstanceDTO ti) throws InterruptedException {
    var report = new HashMap<String, Object>();
    var xcoms = client.xcoms();
    JsonNode document = Json.parse(client.variables().get("lifecycle/document").value());
    xcoms.set(ti.dagId(), ti.runId(), ti.taskId(), "nested/key", document);
    report.put("xcom", xcoms.get(ti.dagId(), ti.runId(), ti.taskId(), "nested/key").value());
    var connection = client.connections().get("lifecycle");
    report.put("host", connection.host());
    report.put("port", connection.port());
    Thread.sleep(1500);
    report.put(
        "not_found", reason(404, () -> xcoms.get(ti.dagId(), ti.runId(), ti.taskId(), "absent")));

    report.put("is_paused", client.dags().get(TARGET).isPaused());
    var run = TriggerDAGRunPayload.builder().conf(Map.of("from", Json.of(NAME))).build();
    client.dagRuns().trigger(TARGET, NAME, run);
    report.put("conflict", reason(409, () -> client.dagRuns().trigger(TARGET, NAME, run)));
    client.dagRuns().clear(TARGET, NAME);
    report.put("run_state", client.dagRuns().getState(TARGET, NAME).state().value());

    BiConsumer<HttpResponse<?>, Attempt> noteVersion =
        (response, attempt) ->
            report.put("older_version", ApiVersions.olderThanAsked(response).orElse(null));
    client
        .withOptions(o -> o.header("Airflow-API-Version", "2099-01-01").onResponse(noteVersion))
        .dags()
        .get(TARGET);
    xcoms.set(ti.dagId(), ti.runId(), ti.taskId(), "return_value", Json.of(report));
  }

  private static WorkerStateBody worker(EdgeWorkerState state) {
    return WorkerStateBody.builder()
        .state(state)
        .queues(List.of(NAME))
        .jobsActive(0)
        .sysinfo(
            Map.of(
                "airflow_version", new OfString(System.getenv("AIRFLOW_VERSION")),
                "edge_provider_version",
                    new OfString(System.getenv("AIRFLOW_EDGE_PROVIDER_VERSION"))))
        .build();
  }

  private static EdgeJobFetched awaitJob() throws InterruptedException {
    var wanted = WorkerQueuesBody.builder().queues(List.of(NAME)).freeConcurrency(1).build();
    Optional<EdgeJobFetched> job;
    while ((job = EDGE.jobs().fetch(NAME, wanted)).isEmpty()) {
      Thread.sleep(1000);
    }
    return job.get();
  }

  private static void acknowledge(EdgeJobFetched job, UUID id, TaskInstanceState state) {
    var body = BodyState.builder().taskInstanceId(id).build();
    EDGE.jobs()
        .setState(
            job.dagId(), job.taskId(), job.runId(), job.tryNumber(), job.mapIndex(), state, body);
  }

  private static JsonNode reason(int status, Runnable call) {
    try {
      call.run();
    } catch (ApiException error) {
      var detail = error.data(HTTPExceptionResponse.class).orElseThrow(() -> error).detail();
      if (error.status() == status && detail instanceof HTTPExceptionResponseDetail.OfAnyMap map) {
        return map.value().get("reason");
      }
    }
    throw new AssertionError("expected a typed " + status);
  }
}
