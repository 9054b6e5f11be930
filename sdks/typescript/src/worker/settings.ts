// SPDX-License-Identifier: Apache-2.0

import { hostname } from "node:os";
import { ArgumentError } from "../runtime/index.js";

/** An option that is left out is read from the environment variable beside it. */
export interface WorkerOptions {
  /** The queues to serve. A worker with none would take the tasks of Python's workers. */
  queues: string[];
  /** Airflow's address. `AIRFLOW__EDGE__API_URL`, or else `AIRFLOW__API__BASE_URL`. */
  baseUrl?: string | undefined;
  /** `AIRFLOW__CORE__EXECUTION_API_SERVER_URL`, or `/execution` below `baseUrl`. */
  executionUrl?: string | undefined;
  /** `AIRFLOW__API_AUTH__JWT_SECRET`. */
  secret?: string | undefined;
  /** `AIRFLOW__API_AUTH__JWT_ISSUER`. */
  issuer?: string | undefined;
  /** Unique among live workers. By default the host's name and the process id. */
  name?: string | undefined;
  /** `AIRFLOW__EDGE__WORKER_CONCURRENCY`, or 8. */
  concurrency?: number | undefined;
  /** `AIRFLOW__EDGE__JOB_POLL_INTERVAL`, or 5. */
  pollSeconds?: number | undefined;
  /** `AIRFLOW__EDGE__HEARTBEAT_INTERVAL`, or 30. */
  heartbeatSeconds?: number | undefined;
  /** Also the pause before a failed call is repeated. `AIRFLOW__WORKERS__MIN_HEARTBEAT_INTERVAL`, or 5. */
  taskHeartbeatSeconds?: number | undefined;
  /** How many in a row stop the worker, or a task. `AIRFLOW__WORKERS__MAX_FAILED_HEARTBEATS`, or 30. */
  maxFailedHeartbeats?: number | undefined;
  /** How long a drain may take; 0 is for ever. `AIRFLOW__EDGE__DRAIN_TIMEOUT_SEC`, or 0. */
  drainSeconds?: number | undefined;
  /** How long an aborted handler has to end. `AIRFLOW__CORE__KILLED_TASK_CLEANUP_TIME`, or 60. */
  cleanupSeconds?: number | undefined;
  /** The server insists on its own version. `AIRFLOW_VERSION`, or 3.4.1. */
  airflowVersion?: string | undefined;
  /** Likewise. `AIRFLOW_EDGE_PROVIDER_VERSION`, or 5.1.0. */
  edgeProviderVersion?: string | undefined;
  /** Aborting it drains the worker. Without one, SIGTERM and SIGINT do. */
  signal?: AbortSignal | undefined;
  /** Gets the worker's own messages. By default they go to standard error. */
  onMessage?: ((message: string) => void) | undefined;
}

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(options: WorkerOptions) {
  const { queues } = options ?? {};
  if (!Array.isArray(queues) || !queues.length) {
    throw new ArgumentError("startWorker needs `queues`, a list of at least one name");
  }
  const fromEdgeUrl = text("EDGE__API_URL")?.replace(/\/edge_worker\/v1(\/rpcapi)?\/*$/, "");
  const given = options.baseUrl ?? fromEdgeUrl ?? text("API__BASE_URL");
  const baseUrl = (given ?? missing("baseUrl", "EDGE__API_URL")).replace(/\/+$/, "");

  type Numeric = `${string}Seconds` | "concurrency" | "maxFailedHeartbeats";
  function number(option: keyof WorkerOptions & Numeric, key: string, usual: number): number {
    const value = options[option] ?? Number(text(key) ?? usual);
    const isSeconds = option.endsWith("Seconds");
    const isRight = isSeconds ? Number.isFinite(value) : Number.isInteger(value);
    if (isRight && (value > 0 || value === usual)) return value;
    const wanted = isSeconds ? "number" : "whole number";
    throw new ArgumentError(`\`${option}\` (AIRFLOW__${key}) must be a positive ${wanted}`);
  }

  return {
    queues,
    baseUrl,
    executionUrl:
      options.executionUrl ?? text("CORE__EXECUTION_API_SERVER_URL") ?? `${baseUrl}/execution`,
    secret:
      options.secret ?? text("API_AUTH__JWT_SECRET") ?? missing("secret", "API_AUTH__JWT_SECRET"),
    issuer: options.issuer ?? text("API_AUTH__JWT_ISSUER"),
    name: options.name ?? `${hostname()}-${process.pid}`,
    concurrency: number("concurrency", "EDGE__WORKER_CONCURRENCY", 8),
    pollSeconds: number("pollSeconds", "EDGE__JOB_POLL_INTERVAL", 5),
    heartbeatSeconds: number("heartbeatSeconds", "EDGE__HEARTBEAT_INTERVAL", 30),
    taskHeartbeatSeconds: number("taskHeartbeatSeconds", "WORKERS__MIN_HEARTBEAT_INTERVAL", 5),
    maxFailedHeartbeats: number("maxFailedHeartbeats", "WORKERS__MAX_FAILED_HEARTBEATS", 30),
    drainSeconds: number("drainSeconds", "EDGE__DRAIN_TIMEOUT_SEC", 0),
    cleanupSeconds: number("cleanupSeconds", "CORE__KILLED_TASK_CLEANUP_TIME", 60),
    airflowVersion: options.airflowVersion ?? (process.env["AIRFLOW_VERSION"] || "3.4.1"),
    edgeProviderVersion:
      options.edgeProviderVersion ?? (process.env["AIRFLOW_EDGE_PROVIDER_VERSION"] || "5.1.0"),
    onMessage: options.onMessage ?? ((message: string) => console.error(message)),
    logLevel: text("LOGGING__LOGGING_LEVEL")?.toLowerCase() ?? "info",
    triggerQueues: flag("TRIGGERER__QUEUES_ENABLED"),
    airflow: {
      /** Where people reach Airflow's UI. */
      url: (text("API__BASE_URL") ?? baseUrl).replace(/\/+$/, ""),
      defaultDeferrable: flag("OPERATORS__DEFAULT_DEFERRABLE"),
    },
  };
}

function text(key: string): string | undefined {
  return process.env[`AIRFLOW__${key}`] || undefined;
}

function flag(key: string): boolean {
  return /^(t|true|1)$/i.test(text(key)?.trim() ?? "");
}

function missing(option: string, key: string): never {
  throw new ArgumentError(`startWorker needs \`${option}\` or AIRFLOW__${key}`);
}
