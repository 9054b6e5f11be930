// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import sdkloom.airflow.dag.Dag;
import sdkloom.airflow.dag.Operator;

/** A Dag that is declared in Java. {@link Bundle#dag} makes one. */
public final class DagDefinition {
  private static final Pattern ID = Pattern.compile("(?U)[\\w.-]{1,250}");

  final String id;
  final List<TaskDefinition> tasks = new ArrayList<>();
  String schedule;
  Consumer<Dag.Builder> options = dag -> {};
  Consumer<Operator.Builder> taskDefaults = operator -> {};

  DagDefinition(String id) {
    this.id = Objects.requireNonNull(id, "id");
  }

  /** A cron expression in UTC, or a preset such as {@code @daily}. By default there is none. */
  public DagDefinition schedule(String schedule) {
    this.schedule = schedule;
    return this;
  }

  /** For each task that sets none of its own. It has to be routed to a JavaCoordinator. */
  public DagDefinition queue(String queue) {
    return taskDefaults(operator -> operator.queue(queue));
  }

  /** For each task that sets none of its own. */
  public DagDefinition retries(int retries) {
    return taskDefaults(operator -> operator.retries(retries));
  }

  /** Applies to each task before its own options. */
  public DagDefinition taskDefaults(Consumer<Operator.Builder> changes) {
    taskDefaults = taskDefaults.andThen(changes);
    return this;
  }

  /** Sets other fields of Airflow's schema, such as tags. Dates are seconds since 1970. */
  public DagDefinition options(Consumer<Dag.Builder> changes) {
    options = options.andThen(changes);
    return this;
  }

  /** Adds a task. With a {@link DagTrigger} as its handler, Airflow shows the link to that Dag. */
  public TaskDefinition task(String id, Handler handler) {
    var task = new TaskDefinition(id, handler);
    tasks.add(task);
    return task;
  }

  /** Why Airflow could not run this Dag, if there is any reason. */
  List<String> problems() {
    var problems = new LinkedHashSet<String>();
    Stream.concat(Stream.of(id), tasks.stream().map(task -> task.id))
        .filter(name -> !ID.matcher(name).matches())
        .forEach(
            name ->
                problems.add(
                    "the id \""
                        + name
                        + "\" is not 1 to 250 letters, digits, dots, dashes or underscores"));
    var ids = new HashSet<String>();
    var own = new HashSet<>(tasks);
    for (TaskDefinition task : tasks) {
      if (!ids.add(task.id)) {
        problems.add("more than one task has the id " + task.id);
      }
      task.upstream.stream()
          .filter(other -> !own.contains(other))
          .forEach(other -> problems.add(task.id + " comes after " + other.id + " of another Dag"));
    }
    cycle().ifPresent(cycle -> problems.add("these tasks form a cycle: " + cycle));
    return problems.stream().map(problem -> "Dag " + id + ": " + problem).toList();
  }

  /** A depth-first search with its own stack, since a chain of tasks may be long. */
  private Optional<String> cycle() {
    var done = new HashSet<TaskDefinition>();
    var unvisited = new HashMap<TaskDefinition, Iterator<TaskDefinition>>();
    var path = new ArrayDeque<TaskDefinition>();
    Iterator<TaskDefinition> roots = tasks.iterator();
    while (roots.hasNext() || !path.isEmpty()) {
      Iterator<TaskDefinition> candidates = path.isEmpty() ? roots : unvisited.get(path.peek());
      if (!candidates.hasNext()) {
        done.add(path.pop());
        continue;
      }
      TaskDefinition next = candidates.next();
      if (unvisited.putIfAbsent(next, next.upstream.iterator()) == null) {
        path.push(next);
      } else if (!done.contains(next)) {
        var between = path.stream().takeWhile(task -> task != next).map(task -> task.id + " -> ");
        return Optional.of(next.id + " -> " + between.collect(Collectors.joining()) + next.id);
      }
    }
    return Optional.empty();
  }
}
