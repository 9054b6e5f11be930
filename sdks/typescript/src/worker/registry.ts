// SPDX-License-Identifier: Apache-2.0

import { ArgumentError, type JsonValue } from "../runtime/index.js";
import type { TaskContext } from "./context.js";

/** A result other than `undefined` or `null` becomes the XCom `return_value`. */
export type Handler<Args = Record<string, JsonValue>> = (task: TaskContext<Args>) => unknown;

const handlers = new Map<string, Handler>();

/** Names the function that runs a stub task. A bare task id stands for that task in any Dag. */
export function registerTask<Args = Record<string, JsonValue>>(
  task: string | { dagId: string; taskId: string },
  handler: Handler<Args>,
): void {
  const key = typeof task === "string" ? task : keyOf(task.dagId, task.taskId);
  if (typeof task !== "string" && !(task.dagId && task.taskId)) {
    throw new ArgumentError("registerTask needs a task id, or both dagId and taskId");
  }
  if (typeof handler !== "function") throw new ArgumentError(`${key}: the handler is no function`);
  if (handlers.has(key)) throw new ArgumentError(`${key} already has a handler`);
  handlers.set(key, handler as Handler);
}

export function findHandler(dagId: string, taskId: string): Handler | undefined {
  return handlers.get(keyOf(dagId, taskId)) ?? handlers.get(taskId);
}

function keyOf(dagId: string, taskId: string): string {
  return `${dagId}/${taskId}`; // Airflow allows no slash in either.
}
