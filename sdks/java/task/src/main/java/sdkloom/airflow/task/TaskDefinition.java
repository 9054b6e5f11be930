// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import sdkloom.airflow.dag.Operator;

/** A task of a {@link DagDefinition}. */
public final class TaskDefinition {
  final String id;
  final Handler handler;
  final Set<TaskDefinition> upstream = new LinkedHashSet<>();
  Consumer<Operator.Builder> options = operator -> {};

  TaskDefinition(String id, Handler handler) {
    this.id = Objects.requireNonNull(id, "id");
    this.handler = Objects.requireNonNull(handler, "handler");
  }

  /** This task runs once those have succeeded. */
  public TaskDefinition after(TaskDefinition... tasks) {
    upstream.addAll(List.of(tasks));
    return this;
  }

  /** By default it is the Dag's. It has to be routed to a JavaCoordinator. */
  public TaskDefinition queue(String queue) {
    return options(operator -> operator.queue(queue));
  }

  public TaskDefinition retries(int retries) {
    return options(operator -> operator.retries(retries));
  }

  /** Sets other fields of Airflow's schema, such as the pool. Times are in seconds. */
  public TaskDefinition options(Consumer<Operator.Builder> changes) {
    options = options.andThen(changes);
    return this;
  }
}
