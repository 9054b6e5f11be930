// SPDX-License-Identifier: Apache-2.0

export type { Connection, TaskContext, XComSource } from "./context.js";
export type { Logger } from "./log.js";
export { type Deferral, DeferTask, FailTask, SkipTask } from "./outcomes.js";
export { type Handler, registerTask } from "./registry.js";
export type { WorkerOptions } from "./settings.js";
export { triggerDagRun, type TriggerOptions } from "./trigger-dag-run.js";
export { startWorker, WorkerError } from "./worker.js";
