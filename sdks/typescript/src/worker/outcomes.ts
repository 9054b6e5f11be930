// SPDX-License-Identifier: Apache-2.0

import type { JsonValue } from "../runtime/index.js";

/** Throw it to end the task as skipped. */
export class SkipTask extends Error {
  override name = "SkipTask";
}

/** Throw it to fail the task even though it has retries left. */
export class FailTask extends Error {
  override name = "FailTask";
}

export interface Deferral {
  /** The trigger's Python class, which Airflow's triggerer has to be able to import. */
  classpath: string;
  /** For the trigger's constructor. */
  kwargs?: Record<string, JsonValue> | undefined;
  /** Comes back in `resumed`, beside the trigger's `event`. */
  keep?: Record<string, JsonValue> | undefined;
  timeoutSeconds?: number | undefined;
}

/** Throw it to free the slot until a trigger fires. The handler is then called again. */
export class DeferTask extends Error {
  override name = "DeferTask";
  readonly deferral: Deferral;

  constructor(deferral: Deferral) {
    super(`Deferred to ${deferral.classpath}`);
    this.deferral = deferral;
  }
}
