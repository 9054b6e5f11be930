// SPDX-License-Identifier: Apache-2.0

import { edgeToken } from "../airflow/index.js";
import { EdgeClient, type EdgeJobFetched, type EdgeWorkerState } from "../edge/index.js";
import { SdkError } from "../runtime/index.js";
import { describe, hasStatus } from "./errors.js";
import { Job } from "./job.js";
import { readSettings, type Settings, type WorkerOptions } from "./settings.js";
import { catchStrayErrors } from "./stray-errors.js";
import { type Closing, Task } from "./task.js";
import { Bell, pause, persistently } from "./timing.js";

/** Why a worker could not start, or stopped against its will. */
export class WorkerError extends SdkError {}

const SIGNALS = ["SIGTERM", "SIGINT"] as const;
const FETCH_TIMEOUT_MS = 300_000;
const ADVICE: Record<number, string> = {
  400: "Set AIRFLOW_VERSION and AIRFLOW_EDGE_PROVIDER_VERSION to the server's versions.",
  403: "Check the JWT secret, the issuer and this machine's clock.",
  404: "Check the address, and that `[edge] api_enabled` is set.",
  405: "Check the address, and that `[edge] api_enabled` is set.",
  409: "Give this worker another `name`.",
};

/** Runs registered tasks until it is told to stop, and resolves once it has drained. */
export async function startWorker(options: WorkerOptions): Promise<void> {
  const worker = new Worker(readSettings(options));
  const stopListening = () => {
    for (const name of SIGNALS) process.off(name, drain);
    options.signal?.removeEventListener("abort", drain);
  };
  function drain(): void {
    stopListening(); // So a second signal ends the process at once.
    worker.drain();
  }
  if (options.signal?.aborted) return;
  if (options.signal) options.signal.addEventListener("abort", drain);
  else for (const name of SIGNALS) process.on(name, drain);
  const stopCatching = catchStrayErrors((cause) =>
    worker.drain(new WorkerError("An error escaped outside any task", { cause })),
  );
  try {
    await worker.run();
  } finally {
    stopListening();
    stopCatching();
  }
}

class Worker {
  readonly #settings: Settings;
  readonly #edge: EdgeClient;
  readonly #jobs = new Map<Promise<void>, { slots: number; task: Task | undefined }>();
  readonly #fetchBell = new Bell();
  readonly #beatBell = new Bell();
  readonly #draining = new AbortController();
  readonly #givenUp = new AbortController();
  readonly #drained = new AbortController();
  #queues: string[];
  #concurrency: number;
  #inMaintenance = false;
  #failedBeats = 0;
  #failure: WorkerError | undefined;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#edge = new EdgeClient({
      baseUrl: settings.baseUrl,
      token: edgeToken(settings),
      retries: 0,
    });
    this.#queues = settings.queues;
    this.#concurrency = settings.concurrency;
  }

  async run(): Promise<void> {
    if (!(await this.#register())) return;
    await this.#beat(); // Before any fetch: a worker that left in maintenance comes back in it.
    const beating = this.#keepBeating();
    await this.#keepFetching();
    void this.#limitDrain();
    await Promise.all(this.#jobs.keys());
    this.#drained.abort();
    this.#beatBell.ring();
    await beating;
    const status = this.#status(this.#inMaintenance ? "offline maintenance" : "offline");
    await this.#edge.workers.heartbeat(this.#settings.name, status, { retries: 2 }).then(
      () => this.#say("is offline"),
      (error) => this.#say(`could not sign off: ${describe(error)}`),
    );
    if (this.#failure) throw this.#failure;
  }

  /** Take no more jobs, and end when those in hand are done. */
  drain(failure?: WorkerError): void {
    this.#failure ??= failure;
    if (this.#draining.signal.aborted) return;
    this.#say(`is draining, with ${this.#jobs.size} running`);
    this.#draining.abort();
    this.#fetchBell.ring();
    this.#beatBell.ring();
  }

  async #register(): Promise<boolean> {
    const { name, baseUrl } = this.#settings;
    const register = () => this.#edge.workers.register(name, this.#status("starting"));
    this.#say(`is registering with ${baseUrl}`);
    try {
      await persistently(register, this.#settings, this.#draining.signal);
    } catch (cause) {
      if (this.#draining.signal.aborted && !this.#failure) return false;
      const advice = hasStatus(cause, 400, 403, 404, 405, 409) ? ` ${ADVICE[cause.status]}` : "";
      throw new WorkerError(`Cannot register: ${describe(cause)}.${advice}`, { cause });
    }
    this.#say(`serves ${this.#queues.join(", ")}`);
    return true;
  }

  async #keepBeating(): Promise<void> {
    const { heartbeatSeconds, taskHeartbeatSeconds } = this.#settings;
    const soon = Math.min(heartbeatSeconds, taskHeartbeatSeconds);
    for (;;) {
      await this.#beatBell.wait(this.#failedBeats ? soon : heartbeatSeconds);
      if (this.#drained.signal.aborted || this.#givenUp.signal.aborted) return;
      await this.#beat();
    }
  }

  async #beat(): Promise<void> {
    const { name, maxFailedHeartbeats } = this.#settings;
    try {
      const reply = await this.#edge.workers.heartbeat(name, this.#status(this.#state()));
      this.#failedBeats = 0;
      this.#queues = reply.queues ?? [];
      this.#concurrency = reply.concurrency ?? this.#concurrency;
      this.#obey(reply.state);
    } catch (cause) {
      this.#say(`missed a heartbeat: ${describe(cause)}`);
      if (++this.#failedBeats >= maxFailedHeartbeats) {
        this.#giveUp(new WorkerError(`${this.#failedBeats} heartbeats failed in a row`, { cause }));
      } else if (hasStatus(cause, 404)) {
        // Someone deleted the worker's record. If this fails too, the next heartbeat says so.
        await this.#edge.workers.register(name, this.#status("starting")).catch(() => undefined);
      }
    }
  }

  #obey(state: EdgeWorkerState): void {
    if (state === "shutdown request") this.drain();
    const isChange = this.#inMaintenance
      ? state === "idle" || state === "running"
      : state === "maintenance request";
    if (!isChange) return;
    this.#inMaintenance = !this.#inMaintenance;
    this.#say(this.#inMaintenance ? "enters maintenance" : "leaves maintenance");
    this.#beatBell.ring();
    this.#fetchBell.ring();
  }

  #giveUp(failure: WorkerError): void {
    this.#givenUp.abort();
    this.drain(failure);
    this.#abortTasks(failure);
  }

  async #limitDrain(): Promise<void> {
    const { drainSeconds } = this.#settings;
    if (drainSeconds && (await pause(drainSeconds, this.#drained.signal))) {
      this.#abortTasks(new Error(`The worker stopped, after draining for ${drainSeconds} s`));
    }
  }

  #abortTasks(reason: Error): void {
    for (const { task } of this.#jobs.values()) task?.abort(reason);
  }

  async #keepFetching(): Promise<void> {
    while (!this.#draining.signal.aborted) {
      const fetched = await this.#fetch();
      if (fetched) this.#start(fetched);
      else await this.#fetchBell.wait(this.#settings.pollSeconds);
    }
  }

  /** A job whose reply we miss is lost for minutes, so a slow server or a drain cannot cut it off. */
  async #fetch(): Promise<EdgeJobFetched | null> {
    const [queues, free_concurrency] = [this.#queues, this.#freeSlots()];
    // To the server, an empty list means every queue.
    if (this.#inMaintenance || !queues.length || !free_concurrency) return null;
    try {
      const body = { queues, free_concurrency, supports_task_instance_uuid: true } as const;
      const options = { timeoutMs: FETCH_TIMEOUT_MS, signal: this.#givenUp.signal };
      return await this.#edge.jobs.fetch(this.#settings.name, body, options);
    } catch (error) {
      this.#say(`could not fetch: ${describe(error)}`);
      return null;
    }
  }

  #start(fetched: EdgeJobFetched): void {
    const job = new Job(fetched, this.#edge, this.#settings, this.#givenUp.signal);
    const entry = { slots: fetched.concurrency_slots, task: undefined as Task | undefined };
    const run = async (): Promise<Closing> => {
      if (fetched.command.type !== "ExecuteTask") throw new Error("this worker runs only tasks");
      entry.task = new Task(job, fetched.command);
      return entry.task.run();
    };
    const done: Promise<void> = run()
      .catch((error): Closing => {
        job.say(`failed: ${describe(error)}`);
        return "failed";
      })
      .then((closing) => closing && job.acknowledge(closing))
      .catch((error) => job.say(`could not acknowledge: ${describe(error)}`))
      .finally(() => {
        this.#jobs.delete(done);
        this.#fetchBell.ring();
        if (this.#inMaintenance && !this.#jobs.size) this.#beatBell.ring();
      });
    this.#jobs.set(done, entry);
  }

  #freeSlots(): number {
    const taken = [...this.#jobs.values()].reduce((sum, { slots }) => sum + slots, 0);
    return Math.max(this.#concurrency - taken, 0);
  }

  #state(): EdgeWorkerState {
    if (this.#draining.signal.aborted) return "terminating";
    if (this.#inMaintenance) return this.#jobs.size ? "maintenance pending" : "maintenance mode";
    return this.#jobs.size ? "running" : "idle";
  }

  #status(state: EdgeWorkerState) {
    const sysinfo = {
      airflow_version: this.#settings.airflowVersion,
      edge_provider_version: this.#settings.edgeProviderVersion,
      node_version: process.versions.node,
      concurrency: this.#concurrency,
      free_concurrency: this.#freeSlots(),
    };
    return { state, queues: this.#queues, jobs_active: this.#jobs.size, sysinfo };
  }

  #say(message: string): void {
    this.#settings.onMessage(`Worker ${this.#settings.name} ${message}`);
  }
}
