// SPDX-License-Identifier: Apache-2.0

import { ApiError, TransportError } from "../runtime/index.js";
import { sleep } from "../runtime/sending.js";
import type { Settings } from "./settings.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits for that long or until `signal` aborts, and says whether the time ran out. */
export function pause(seconds: number, signal: AbortSignal): Promise<boolean> {
  return sleep(Math.min(seconds * 1000, LONGEST_TIMER_MS), signal).then(
    () => true,
    () => false,
  );
}

/** A pause that others can cut short. A ring that nobody heard ends the next wait at once. */
export class Bell {
  #rung = new AbortController();

  ring(): void {
    this.#rung.abort();
  }

  async wait(seconds: number): Promise<void> {
    if (!(await pause(seconds, this.#rung.signal))) this.#rung = new AbortController();
  }
}

/** Repeats a call through an outage, as often as a heartbeat may fail or until `signal` aborts. */
export async function persistently<T>(
  call: () => Promise<T>,
  settings: Settings,
  signal: AbortSignal,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await call();
    } catch (error) {
      const isOutage =
        error instanceof TransportError ||
        (error instanceof ApiError && (error.status >= 500 || error.status === 429));
      if (!isOutage || failures >= settings.maxFailedHeartbeats) throw error;
      if (!(await pause(settings.taskHeartbeatSeconds, signal))) throw error;
    }
  }
}
