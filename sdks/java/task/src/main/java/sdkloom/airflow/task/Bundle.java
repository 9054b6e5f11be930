// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import sdkloom.airflow.runtime.DecodeException;
import sdkloom.airflow.supervisor.DagFileParseRequest;
import sdkloom.airflow.supervisor.DagFileParsingResult;
import sdkloom.airflow.supervisor.StartupDetails;
import sdkloom.airflow.supervisor.TaskInstance;
import sdkloom.airflow.supervisor.TaskStateState;

/** The handlers and Dags of one jar. Its {@code main} declares them, then calls {@link #serve}. */
public final class Bundle {
  private record Key(String dagId, String taskId) {}

  private final Map<Key, Handler> handlers = new HashMap<>();
  private final Map<String, DagDefinition> dags = new LinkedHashMap<>();
  private Duration requestTimeout = Duration.ofMinutes(10);

  /** Runs the stub tasks that have this id, in any Dag. */
  public Bundle handle(String taskId, Handler handler) {
    return handle(null, taskId, handler);
  }

  /** Runs one Dag's stub task. It wins over a handler for any Dag. */
  public Bundle handle(String dagId, String taskId, Handler handler) {
    if (handlers.putIfAbsent(new Key(dagId, taskId), Objects.requireNonNull(handler)) != null) {
      throw new IllegalArgumentException("the task " + taskId + " already has a handler");
    }
    return this;
  }

  /** Declares a Dag that needs no Python file. */
  public DagDefinition dag(String id) {
    var dag = new DagDefinition(id);
    if (dags.putIfAbsent(id, dag) != null) {
      throw new IllegalArgumentException("the Dag " + id + " is already declared");
    }
    return dag;
  }

  /** How long to wait for each answer. Ten minutes by default outlast the supervisor's retries. */
  public Bundle requestTimeout(Duration timeout) {
    requestTimeout = timeout;
    return this;
  }

  /** Runs a task or lists the Dags, as Airflow asks, and then ends the process. */
  public void serve(String... args) {
    Optional<InetSocketAddress> comm = address(args, "--comm=");
    Optional<InetSocketAddress> logs = address(args, "--logs=");
    if (comm.isEmpty() || logs.isEmpty()) {
      System.err.println(
          "Airflow's JavaCoordinator starts this program, with --comm=HOST:PORT and --logs=HOST:PORT.");
      System.exit(2);
    }
    // Without this, msgpack uses sun.misc.Unsafe, which newer JVMs warn of in every task's log.
    System.setProperty("msgpack.universal-buffer", "true");
    int status = 1;
    try (Socket commSocket = connect(comm.get());
        Socket logSocket = connect(logs.get())) {
      TaskLog.install(logSocket);
      var supervisor = new Supervisor(commSocket, requestTimeout);
      supervisor.send(answer(supervisor, supervisor.firstMessage()));
      status = 0;
    } catch (IOException | RuntimeException error) {
      error.printStackTrace();
    }
    System.exit(status); // Threads that a handler left behind must not keep the task alive.
  }

  private JsonNode answer(Supervisor supervisor, JsonNode first) {
    if (first.path("type").asText().equals(DagFileParseRequest.TYPE)) {
      // Its callback requests are for Python Dags, so they need not fit this SDK's schema.
      var request =
          DagFileParseRequest.CODEC.fromTree(((ObjectNode) first).without("callback_requests"));
      return DagFileParsingResult.CODEC.toTree(new DagSerializer(request).result(dags.values()));
    }
    try {
      var task = new Task(supervisor, StartupDetails.CODEC.fromTree(first));
      return Outcomes.of(handlerFor(task.instance()), task);
    } catch (DecodeException error) {
      Outcomes.LOG.log(Level.ERROR, "Airflow's first message does not fit this SDK", error);
      return Outcomes.ended(TaskStateState.FAILED);
    }
  }

  private Handler handlerFor(TaskInstance ti) {
    DagDefinition dag = dags.get(ti.dagId());
    Stream<TaskDefinition> declared = dag == null ? Stream.empty() : dag.tasks.stream();
    return declared
        .filter(task -> task.id.equals(ti.taskId()))
        .map(task -> task.handler)
        .findFirst()
        .or(() -> Optional.ofNullable(handlers.get(new Key(ti.dagId(), ti.taskId()))))
        .or(() -> Optional.ofNullable(handlers.get(new Key(null, ti.taskId()))))
        .orElse(
            task -> {
              throw new IllegalStateException(
                  "this bundle has no handler for " + ti.taskId() + " of " + ti.dagId());
            });
  }

  private static Optional<InetSocketAddress> address(String[] args, String flag) {
    return Arrays.stream(args)
        .filter(arg -> arg.startsWith(flag))
        .map(arg -> URI.create("tcp://" + arg.substring(flag.length())))
        .map(uri -> new InetSocketAddress(uri.getHost(), uri.getPort()))
        .findFirst();
  }

  private static Socket connect(InetSocketAddress address) throws IOException {
    var socket = new Socket(Proxy.NO_PROXY);
    socket.setTcpNoDelay(true);
    socket.connect(address);
    return socket;
  }
}
