// SPDX-License-Identifier: Apache-2.0

import { randomInt } from "node:crypto";
import { ArgumentError, type JsonValue } from "../runtime/index.js";
import type { TaskContext } from "./context.js";
import { hasStatus } from "./errors.js";
import { DeferTask, FailTask, SkipTask } from "./outcomes.js";
import type { Handler } from "./registry.js";
import { pause } from "./timing.js";

const RUN_STATES = ["queued", "running", "success", "failed"] as const;
type RunState = (typeof RUN_STATES)[number];

/** The options of Airflow's TriggerDagRunOperator. A date as text is RFC 3339. */
export interface TriggerOptions {
  dagId: string;
  /** By default `manual__` and the run's date. */
  runId?: string | undefined;
  conf?: Record<string, JsonValue> | undefined;
  note?: string | undefined;
  /** `null` for none. By default now, or none if `runAfter` is set. */
  logicalDate?: Date | string | null | undefined;
  runAfter?: Date | string | undefined;
  /** If the run exists, clear it. It keeps its old conf. */
  resetDagRun?: boolean | undefined;
  /** If the run exists, skip this task. Otherwise it fails, and is not retried. */
  skipWhenAlreadyExists?: boolean | undefined;
  failWhenDagIsPaused?: boolean | undefined;
  waitForCompletion?: boolean | undefined;
  /** Wait in Airflow's triggerer. By default as `AIRFLOW__OPERATORS__DEFAULT_DEFERRABLE` says. */
  deferrable?: boolean | undefined;
  /** 60 by default. */
  pokeIntervalSeconds?: number | undefined;
  /** `["success"]` by default, and if empty. */
  allowedStates?: RunState[] | undefined;
  /** `["failed"]` by default. */
  failedStates?: RunState[] | undefined;
}

const TRIGGER = "airflow.providers.standard.triggers.external_task.DagStateTrigger";
const TEMPLATE = /\{[{%#]/;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[-+]\d\d:\d\d)$/i;
const SUFFIX_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** A handler that starts a run of another Dag. Pass a function to compute options from the task. */
export function triggerDagRun<Args = Record<string, JsonValue>>(
  options: TriggerOptions | ((task: TaskContext<Args>) => TriggerOptions | Promise<TriggerOptions>),
): Handler<Args> {
  if (typeof options !== "function") planFor(options); // Refuses bad options at start-up.
  return async (task) => {
    const plan = planFor(typeof options === "function" ? await options(task) : options);
    if (task.resumed) return resume(plan, task.resumed["event"]);
    await trigger(plan, task);
    if (!plan.waitForCompletion) return;
    if (plan.deferrable ?? task.airflow.defaultDeferrable) throw deferral(plan);
    await poll(plan, task);
  };
}

type Plan = ReturnType<typeof planFor>;

function planFor(options: TriggerOptions) {
  const { dagId, pokeIntervalSeconds = 60, failedStates = ["failed"] } = options;
  const allowedStates = options.allowedStates?.length ? options.allowedStates : ["success"];
  if (!dagId) throw new ArgumentError("triggerDagRun needs a dagId");
  for (const id of [dagId, options.runId ?? ""]) {
    if (TEMPLATE.test(id)) throw new ArgumentError(`${id} is a template, and nothing renders it`);
  }
  const states: string[] = [...allowedStates, ...failedStates];
  const unknown = states.find((state) => !RUN_STATES.includes(state as RunState));
  if (unknown !== undefined) throw new ArgumentError(`${unknown} is not a state of a Dag run`);
  if (!(pokeIntervalSeconds > 0)) throw new ArgumentError("pokeIntervalSeconds must be positive");

  const present = pythonIso(new Date());
  const runAfter = options.runAfter ? pythonIso(options.runAfter) : undefined;
  let logicalDate = options.logicalDate ? pythonIso(options.logicalDate) : null;
  if (options.logicalDate === undefined && !runAfter) logicalDate = present;
  const suffix = logicalDate ? "" : `_${randomSuffix()}`;
  const runId = options.runId || `manual__${runAfter ?? logicalDate ?? present}${suffix}`;
  return { ...options, runId, logicalDate, runAfter, pokeIntervalSeconds, failedStates, states };
}

async function trigger(plan: Plan, task: TaskContext<unknown>): Promise<void> {
  const { dagId, runId } = plan;
  const { client, xcom, log, signal } = task;
  if (plan.failWhenDagIsPaused && (await client.dags.get(dagId, { signal })).is_paused) {
    throw new Error(`The Dag ${dagId} is paused`);
  }
  await xcom.set("_link_TriggerDagRunLink", `${task.airflow.url}/dags/${dagId}/runs/${runId}`);
  const body = {
    logical_date: plan.logicalDate,
    ...(plan.runAfter && { run_after: plan.runAfter }),
    ...(plan.conf && { conf: plan.conf }),
    ...(plan.note && { note: plan.note }),
  };
  try {
    await client.dagRuns.trigger(dagId, runId, body, { signal });
    log.info(`Triggered ${runId} of ${dagId}`);
  } catch (error) {
    if (!hasStatus(error, 409)) throw error;
    const clash = `${dagId} already has a run with the id ${runId} or with its logical date`;
    if (!plan.resetDagRun) throw new (plan.skipWhenAlreadyExists ? SkipTask : FailTask)(clash);
    await client.dagRuns.clear(dagId, runId, { signal });
    log.info(`Cleared ${runId} of ${dagId}`);
  }
  await xcom.set("trigger_run_id", runId);
}

async function poll(plan: Plan, { client, signal }: TaskContext<unknown>): Promise<void> {
  for (;;) {
    await pause(plan.pokeIntervalSeconds, signal);
    const { state } = await client.dagRuns.getState(plan.dagId, plan.runId, { signal });
    if (plan.states.includes(state)) return conclude(plan, plan.runId, state);
  }
}

function deferral({ dagId, runId, states, pokeIntervalSeconds }: Plan): DeferTask {
  return new DeferTask({
    classpath: TRIGGER,
    kwargs: {
      dag_id: dagId,
      states,
      poll_interval: pokeIntervalSeconds,
      run_ids: [runId],
      execution_dates: null,
    },
  });
}

/** The run's id comes from the event, since the plan's may hold a newer "now". */
function resume(plan: Plan, event: JsonValue | undefined): void {
  const [, payload] = event as [string, { run_ids: string[] } & Record<string, unknown>];
  for (const runId of payload.run_ids) conclude(plan, runId, payload[runId]);
}

function conclude({ dagId, failedStates }: Plan, runId: string, state: unknown): void {
  if (failedStates.includes(state as RunState)) {
    throw new Error(`The run ${runId} of ${dagId} ended as ${state}`);
  }
}

/** As Python writes a time in UTC, so that a run gets the id that the operator would give it. */
function pythonIso(moment: Date | string): string {
  const text = moment instanceof Date ? (moment.toJSON() ?? "") : moment;
  const [, day = "", time, fraction = "", offset] = RFC_3339.exec(text) ?? [];
  const seconds = new Date(`${day}T${time}${offset}`).toJSON()?.slice(0, 19);
  // Date turns February 30 into a day in March.
  if (!seconds || !new Date(day).toJSON().startsWith(day)) {
    throw new ArgumentError(`${moment} is not a date like 2026-01-02T03:04:05Z`);
  }
  const microseconds = fraction.slice(0, 6).padEnd(6, "0");
  return `${seconds}${Number(microseconds) ? `.${microseconds}` : ""}+00:00`;
}

function randomSuffix(): string {
  const pick = () => SUFFIX_ALPHABET[randomInt(SUFFIX_ALPHABET.length)];
  return Array.from({ length: 8 }, pick).join("");
}
