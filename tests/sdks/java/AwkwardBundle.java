// SPDX-License-Identifier: Apache-2.0

import java.io.IOException;
import java.lang.System.Logger.Level;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import sdkloom.airflow.task.Bundle;
import sdkloom.airflow.task.DagDefinition;
import sdkloom.airflow.task.DagTrigger;
import sdkloom.airflow.task.SupervisorException;
import sdkloom.airflow.task.Task;
import sdkloom.airflow.task.TaskDefinition;

/** The handlers and Dags of test_task_runtime.py. */
public final class AwkwardBundle {
  private AwkwardBundle() {}

  public static void main(String[] args) {
    var bundle =
        new Bundle()
            .requestTimeout(Duration.ofSeconds(Long.getLong("timeout", 120)))
            .handle("which", task -> "any Dag's")
            .handle(
                "dag", "which", task -> List.of("this Dag's", task.context().dagRun().runAfter()))
            .handle("variable", task -> task.variable("key").orElse("absent"))
            .handle("overflow", AwkwardBundle::overflow)
            .handle("unsendable", task -> BigInteger.TWO.pow(64))
            .handle("overtaken", AwkwardBundle::overtaken)
            .handle("start", task -> DagTrigger.of("target").runId("taken").start(task))
            .handle("log", AwkwardBundle::log);
    declareDags(bundle);
    bundle.serve(args);
  }

  private static void declareDags(Bundle bundle) {
    DagDefinition twins = bundle.dag("twins");
    twins.task("same", task -> null);
    TaskDefinition foreign = twins.task("same", task -> null);
    bundle.dag("borrower").task("bad id", task -> null).after(foreign);

    DagDefinition loop = bundle.dag("loop");
    TaskDefinition a = loop.task("a", task -> null);
    a.after(loop.task("c", task -> null).after(loop.task("b", task -> null).after(a)));

    DagDefinition chain = bundle.dag("chain").queue("usual");
    TaskDefinition last = chain.task("own", task -> null).queue("special");
    for (int index = 0; index < 3000; index++) {
      TaskDefinition earlier = chain.task("t" + index, task -> null);
      last.after(earlier);
      last = earlier;
    }
  }

  private static Object overflow(Task task) {
    return List.of(overflow(task));
  }

  /** The first request is never answered, and the second is answered while it waits. */
  private static Object overtaken(Task task) throws InterruptedException {
    var seen = new ConcurrentHashMap<String, String>();
    var slow =
        new Thread(
            () -> {
              try {
                task.variable("slow");
              } catch (SupervisorException error) {
                seen.put("slow", error.getMessage());
              }
            });
    slow.start();
    while (slow.isAlive() && slow.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(10);
    }
    seen.put("quick", task.variable("quick").orElseThrow());
    slow.join();
    return seen;
  }

  private static Object log(Task task) {
    System.getLogger("chatty.part").log(Level.DEBUG, "detail");
    System.getLogger("other").log(Level.INFO, "hidden");
    System.getLogger("other")
        .log(Level.ERROR, "two\nlines", new IOException("outer", new Error("inner")));
    new Thread(
            () -> {
              while (true) {
                LockSupport.park();
              }
            })
        .start();
    Thread.currentThread().interrupt();
    return "done";
  }
}
