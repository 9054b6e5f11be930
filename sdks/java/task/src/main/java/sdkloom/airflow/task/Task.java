// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.supervisor.ConnectionResult;
import sdkloom.airflow.supervisor.DeleteVariable;
import sdkloom.airflow.supervisor.ErrorType;
import sdkloom.airflow.supervisor.GetConnection;
import sdkloom.airflow.supervisor.GetVariable;
import sdkloom.airflow.supervisor.GetXCom;
import sdkloom.airflow.supervisor.LiteralArgBinding;
import sdkloom.airflow.supervisor.PutVariable;
import sdkloom.airflow.supervisor.SetXCom;
import sdkloom.airflow.supervisor.StartupDetails;
import sdkloom.airflow.supervisor.TIRunContext;
import sdkloom.airflow.supervisor.TaskArgBinding;
import sdkloom.airflow.supervisor.TaskInstance;
import sdkloom.airflow.supervisor.VariableResult;
import sdkloom.airflow.supervisor.XComArgBinding;
import sdkloom.airflow.supervisor.XComResult;

/**
 * The running try of a task, and its way to Airflow. Any thread may use it.
 *
 * <p>Values to send are what {@link Json#of} takes, and {@link Json#as} converts those that arrive.
 */
public final class Task {
  static final String RETURN_VALUE = "return_value";

  final Supervisor supervisor;
  private final StartupDetails details;

  Task(Supervisor supervisor, StartupDetails details) {
    this.supervisor = supervisor;
    this.details = details;
  }

  public TaskInstance instance() {
    return details.ti();
  }

  /** The Dag run, and what else the server says of this try. */
  public TIRunContext context() {
    return details.tiContext();
  }

  /** Whether the handler ran before in this try, and deferred. */
  public boolean isResumed() {
    return context().nextMethod().orElse(null) != null;
  }

  /** The arguments of the stub's call by name. Another task's result is fetched. */
  public Map<String, JsonNode> arguments() {
    var arguments = new LinkedHashMap<String, JsonNode>();
    bindings().forEach((name, value) -> arguments.put(name, value.get()));
    return arguments;
  }

  public <T> T argument(String name, Class<T> type) {
    Supplier<JsonNode> value = bindings().get(name);
    if (value == null) {
      throw new IllegalArgumentException(
          "the stub has no argument " + name + ", only " + bindings().keySet());
    }
    return Json.as(value.get(), type);
  }

  private Map<String, Supplier<JsonNode>> bindings() {
    var bindings = new LinkedHashMap<String, Supplier<JsonNode>>();
    for (TaskArgBinding binding : context().argBindings().orElse(List.of())) {
      if (binding instanceof LiteralArgBinding literal) {
        bindings.put(literal.name(), () -> literal.value().orElse(NullNode.getInstance()));
      } else if (binding instanceof XComArgBinding result) {
        bindings.put(result.name(), () -> xcom(result.taskId()).orElse(NullNode.getInstance()));
      } else {
        throw new IllegalStateException("an argument is of a kind that this SDK does not know");
      }
    }
    return bindings;
  }

  /** What another task of this Dag run returned. */
  public Optional<JsonNode> xcom(String taskId) {
    return xcom(taskId, RETURN_VALUE);
  }

  /** Empty for null too, as Airflow does not tell the two apart. */
  public Optional<JsonNode> xcom(String taskId, String key) {
    var request = GetXCom.builder().dagId(instance().dagId()).runId(instance().runId());
    return supervisor
        .find(
            GetXCom.CODEC,
            request.taskId(taskId).key(key).build(),
            XComResult.CODEC,
            ErrorType.XCOM_NOT_FOUND)
        .map(XComResult::value)
        .filter(value -> !value.isNull());
  }

  public void setXCom(String key, Object value) {
    SetXCom request =
        SetXCom.builder()
            .dagId(instance().dagId())
            .runId(instance().runId())
            .taskId(instance().taskId())
            .mapIndex(instance().mapIndex().orElse(null))
            .key(key)
            .value(Json.of(value))
            .build();
    supervisor.send(SetXCom.CODEC.toTree(request));
  }

  public Optional<String> variable(String key) {
    GetVariable request = GetVariable.builder().key(key).build();
    return supervisor
        .find(GetVariable.CODEC, request, VariableResult.CODEC, ErrorType.VARIABLE_NOT_FOUND)
        .map(VariableResult::value);
  }

  public void setVariable(String key, String value) {
    // Airflow would store null as the text "None".
    var request = PutVariable.builder().key(key).value(Objects.requireNonNull(value, "value"));
    supervisor.send(PutVariable.CODEC.toTree(request.build()));
  }

  public void deleteVariable(String key) {
    supervisor.send(DeleteVariable.CODEC.toTree(DeleteVariable.builder().key(key).build()));
  }

  /** From then on Airflow masks its password in the task's log. */
  public Optional<ConnectionResult> connection(String id) {
    GetConnection request = GetConnection.builder().connId(id).build();
    return supervisor.find(
        GetConnection.CODEC, request, ConnectionResult.CODEC, ErrorType.CONNECTION_NOT_FOUND);
  }
}
