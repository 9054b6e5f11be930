// SPDX-License-Identifier: Apache-2.0

import { AsyncLocalStorage } from "node:async_hooks";

type Listener = (error: unknown) => void;

const owners = new AsyncLocalStorage<Listener>();

/** Calls `work`. An error in a timer or a forgotten promise that it started goes to `onError`. */
export function owningErrors<T>(work: () => T, onError: Listener): T {
  return owners.run(onError, work);
}

/**
 * Keeps one task's stray error from ending the process, and every other task with it. An error
 * that no task owns goes to `otherwise`. The result puts Node's own behaviour back.
 */
export function catchStrayErrors(otherwise: Listener): () => void {
  const listener: Listener = (error) => (owners.getStore() ?? otherwise)(error);
  process.on("uncaughtException", listener).on("unhandledRejection", listener);
  return () => void process.off("uncaughtException", listener).off("unhandledRejection", listener);
}
