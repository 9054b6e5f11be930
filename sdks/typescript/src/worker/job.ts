// SPDX-License-Identifier: Apache-2.0

import type { EdgeClient, EdgeJobFetched, TaskInstanceState } from "../edge/index.js";
import { describe } from "./errors.js";
import type { Settings } from "./settings.js";
import { persistently } from "./timing.js";

/** A fetched job, and the calls about it that go to the Edge API. */
export class Job {
  readonly settings: Settings;
  readonly #edge: EdgeClient;
  readonly #fetched: EdgeJobFetched;
  readonly #givenUp: AbortSignal;

  constructor(fetched: EdgeJobFetched, edge: EdgeClient, settings: Settings, givenUp: AbortSignal) {
    this.settings = settings;
    this.#edge = edge;
    this.#fetched = fetched;
    this.#givenUp = givenUp;
  }

  get #key() {
    const { dag_id, task_id, run_id, try_number, map_index } = this.#fetched;
    return [dag_id, task_id, run_id, try_number, map_index] as const;
  }

  get #identity() {
    return { task_instance_id: this.#fetched.task_instance_id ?? null };
  }

  say(message: string): void {
    const [dag, task, run, tryNumber] = this.#key;
    this.settings.onMessage(`${dag}.${task} (${run}, try ${tryNumber}): ${message}`);
  }

  persistently<T>(call: () => Promise<T>): Promise<T> {
    return persistently(call, this.settings, this.#givenUp);
  }

  acknowledge(state: TaskInstanceState): Promise<void> {
    return this.persistently(() => this.#edge.jobs.setState(...this.#key, state, this.#identity));
  }

  /** A lost chunk is not worth failing the task for. */
  async pushLog(chunk: string): Promise<void> {
    const body = { log_chunk_time: now(), log_chunk_data: chunk, ...this.#identity };
    await this.persistently(() => this.#edge.logs.push(...this.#key, body)).catch((error) =>
      this.say(`lost part of the log: ${describe(error)}`),
    );
  }
}

export function now(): string {
  return new Date().toISOString();
}
