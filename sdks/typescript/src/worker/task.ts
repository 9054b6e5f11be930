// SPDX-License-Identifier: Apache-2.0

import { hostname } from "node:os";
import { olderApiVersion, taskClient } from "../airflow/index.js";
import type { ExecuteTask, TaskInstanceDTO } from "../edge/index.js";
import { API_VERSION, type ExecutionClient, type TIRunContext } from "../execution/index.js";
import { TiUpdateStateBody } from "../execution/index.js";
import type { JsonValue } from "../runtime/index.js";
import { RETURN_VALUE, taskContext } from "./context.js";
import { describe, detailOf, hasStatus } from "./errors.js";
import { type Job, now } from "./job.js";
import { TaskLog, textOf } from "./log.js";
import { type Deferral, DeferTask, FailTask, SkipTask } from "./outcomes.js";
import { findHandler } from "./registry.js";
import { owningErrors } from "./stray-errors.js";
import { pause } from "./timing.js";

/** What to close the job with. Without one, the job is somebody else's to close. */
export type Closing = "success" | "failed" | undefined;

/** The statuses by which Airflow says that the task is not, or no longer, ours. */
const DISOWNED = [404, 409, 410];

/** One try of a task, from claiming it to reporting its outcome. */
export class Task {
  readonly #job: Job;
  readonly #ti: TaskInstanceDTO;
  readonly #client: ExecutionClient;
  readonly #log: TaskLog;
  readonly #identity = { hostname: hostname(), pid: process.pid };
  readonly #aborting = new AbortController();
  readonly #ending = new AbortController();
  #isDisowned = false;
  #olderVersion: string | undefined;

  constructor(job: Job, { ti, token }: ExecuteTask) {
    this.#job = job;
    this.#ti = ti;
    this.#log = new TaskLog(job.settings.logLevel, (chunk) => job.pushLog(chunk));
    this.#client = taskClient({
      baseUrl: job.settings.executionUrl,
      token,
      retries: job.settings.maxFailedHeartbeats,
      onResponse: (response) => (this.#olderVersion = olderApiVersion(response)),
    });
  }

  abort(reason: unknown): void {
    this.#aborting.abort(reason);
  }

  async run(): Promise<Closing> {
    let run: TIRunContext;
    try {
      run = await this.#claim();
    } catch (error) {
      if (!hasStatus(error, ...DISOWNED)) throw error;
      this.#job.say(`not run: ${describe(error)}`);
      return closingAfter(error);
    }
    // Heartbeats also keep the token fresh, so they last until the outcome is in.
    void this.#beat();
    try {
      const outcome = this.#isDisowned ? undefined : await this.#outcome(run);
      await this.#log.flush();
      return await (outcome && !this.#isDisowned ? this.#report(outcome) : this.#letGo());
    } finally {
      this.#ending.abort();
    }
  }

  async #claim(): Promise<TIRunContext> {
    const [job, tasks, { id }] = [this.#job, this.#client.taskInstances, this.#ti];
    const unixname = process.env["USER"] ?? process.env["USERNAME"] ?? "";
    const body = { state: "running", ...this.#identity, unixname, start_date: now() } as const;
    const before = performance.now();
    const run = await job.persistently(() => tasks.run(id, body, { retries: 0 }));
    // On SQLite, which locks no rows, two workers can fetch one job and both be told to run it.
    // Once the slower write has had time to land, only one of them has its heartbeat accepted.
    const seconds = (performance.now() - before) / 1000;
    await pause(Math.min(0.2 + 3 * seconds, 5), this.#ending.signal);
    const tell = (error: unknown) => job.say(describe(error));
    await job.persistently(() => this.#heartbeat()).catch(tell);
    if (!this.#isDisowned) await job.acknowledge("running").catch(tell);
    return run;
  }

  async #beat(): Promise<void> {
    const { taskHeartbeatSeconds, maxFailedHeartbeats } = this.#job.settings;
    let failures = 0;
    while (!this.#isDisowned && (await pause(taskHeartbeatSeconds, this.#ending.signal))) {
      try {
        await this.#heartbeat();
        failures = 0;
      } catch (cause) {
        if (++failures < maxFailedHeartbeats) continue;
        this.abort(new Error(`${failures} heartbeats failed in a row`, { cause }));
      }
    }
  }

  async #heartbeat(): Promise<void> {
    const options = { retries: 0, signal: this.#ending.signal };
    try {
      await this.#client.taskInstances.heartbeat(this.#ti.id, this.#identity, options);
    } catch (error) {
      if (!hasStatus(error, ...DISOWNED)) throw error;
      this.#isDisowned = true;
      this.abort(new Error(`Airflow stopped the task: ${describe(error)}`));
    }
  }

  async #outcome(run: TIRunContext): Promise<TiUpdateStateBody> {
    try {
      await this.#handleOrAbandon(run);
      return { state: "success", end_date: now() };
    } catch (error) {
      if (!(error instanceof SkipTask || error instanceof DeferTask)) {
        return this.#failure(this.#aborting.signal.reason ?? error, run);
      }
      this.#log.info(error.message || "Skipped");
      if (error instanceof SkipTask) return { state: "skipped", end_date: now() };
      try {
        return this.#deferral(error.deferral);
      } catch (fault) {
        return this.#failure(fault, run);
      }
    }
  }

  /** JavaScript cannot kill a handler, so one that ignores its signal is left behind. */
  async #handleOrAbandon(run: TIRunContext): Promise<void> {
    const { signal } = this.#aborting;
    signal.throwIfAborted();
    const abandoned = new Promise<void>((resolve) => {
      const wait = () => pause(this.#job.settings.cleanupSeconds, this.#ending.signal);
      signal.addEventListener("abort", () => void wait().then(() => resolve()));
    });
    let onStray!: (error: unknown) => void;
    const crashed = new Promise<void>((resolve) => {
      onStray = (error) => {
        this.#job.say(`an error escaped the handler: ${error instanceof Error ? error.name : ""}`);
        this.abort(error ?? new Error("A promise was rejected"));
        resolve();
      };
    });
    await Promise.race([owningErrors(() => this.#handle(run), onStray), abandoned, crashed]);
    signal.throwIfAborted();
  }

  async #handle(run: TIRunContext): Promise<void> {
    const [ti, log, client, { signal }] = [this.#ti, this.#log, this.#client, this.#aborting];
    const { name, airflow } = this.#job.settings;
    log.info(`${run.next_method ? "Resumed" : "Started"} on the worker ${name}`);
    if (this.#olderVersion) {
      log.warn(`Airflow speaks the Execution API ${this.#olderVersion}, not ${API_VERSION}`);
    }
    const handler = findHandler(ti.dag_id, ti.task_id);
    if (!handler) throw new Error(`No handler is registered for ${ti.dag_id}.${ti.task_id}`);
    for (const key of run.xcom_keys_to_clear ?? []) {
      const params = { map_index: ti.map_index };
      await client.xcoms.delete(ti.dag_id, ti.run_id, ti.task_id, key, params, { signal });
    }
    const context = await taskContext({ ti, log, client, signal, airflow }, run);
    const result = await handler(context);
    if (result !== undefined && result !== null) {
      await context.xcom.set(RETURN_VALUE, result as JsonValue);
    }
  }

  #failure(error: unknown, run: TIRunContext): TiUpdateStateBody {
    this.#log.error(textOf(error));
    const mayRetry = run.should_retry && !(error instanceof FailTask);
    return mayRetry
      ? { state: "up_for_retry", end_date: now() }
      : { state: "failed", end_date: now() };
  }

  #deferral({ classpath, kwargs = {}, keep = {}, timeoutSeconds }: Deferral): TiUpdateStateBody {
    const body: TiUpdateStateBody = {
      state: "deferred",
      classpath,
      trigger_kwargs: kwargs,
      trigger_timeout: timeoutSeconds === undefined ? null : `PT${timeoutSeconds.toFixed(3)}S`,
      queue: (this.#job.settings.triggerQueues && this.#ti.queue) || null,
      next_method: "execute_complete",
      next_kwargs: keep,
    };
    TiUpdateStateBody.encode(body); // Now a value that cannot be sent can still fail the task.
    return body;
  }

  async #report(outcome: TiUpdateStateBody): Promise<Closing> {
    const isDeferral = outcome.state === "deferred";
    // Both legs of a deferral share one job, so an acknowledgement that came after the deferral
    // could close the second. This one comes before, in a state that the executor takes no cue from.
    if (isDeferral) await this.#job.acknowledge("deferred");
    let closing = closingFor(outcome.state);
    try {
      await this.#update(outcome);
      this.#job.say(outcome.state);
    } catch (error) {
      if (!hasStatus(error, ...DISOWNED)) throw error;
      closing = await this.#letGo();
    }
    return isDeferral ? undefined : closing;
  }

  /** Says that the task has stopped here. A cleared one waits for that before its next try. */
  async #letGo(): Promise<Closing> {
    this.#job.say("stopped by Airflow");
    try {
      await this.#update({ state: "server_terminated", end_date: now(), ...this.#identity });
      return "failed";
    } catch (error) {
      if (!hasStatus(error, ...DISOWNED)) throw error;
      return closingAfter(error);
    }
  }

  #update(body: TiUpdateStateBody): Promise<void> {
    return this.#job.persistently(() => this.#client.taskInstances.updateState(this.#ti.id, body));
  }
}

/** After a refusal. To close a job that another worker is running would fail its task. */
function closingAfter(refusal: unknown): Closing {
  const detail = { ...(detailOf(refusal) as Record<string, string>) };
  const state = detail["previous_state"] ?? "";
  const isUnderWay = ["running", "deferred", "scheduled"].includes(state);
  return isUnderWay || detail["reason"] === "running_elsewhere" ? undefined : closingFor(state);
}

function closingFor(state: string): Closing {
  return state === "success" || state === "skipped" ? "success" : "failed";
}
