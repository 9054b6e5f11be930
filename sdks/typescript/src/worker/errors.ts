// SPDX-License-Identifier: Apache-2.0

import { ApiError } from "../runtime/index.js";

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** The `detail` of Airflow's reply: a sentence, or an object with a `reason`. */
export function detailOf(error: unknown): unknown {
  return error instanceof ApiError ? (error.data as { detail?: unknown })?.detail : undefined;
}

/** One line, with Airflow's explanation. A list of validation errors would quote the request. */
export function describe(error: unknown): string {
  const detail = detailOf(error) as string | { message?: unknown; reason?: unknown } | undefined;
  const why = typeof detail === "string" ? detail : (detail?.message ?? detail?.reason);
  const what = error instanceof Error ? error.message : String(error);
  return typeof why === "string" ? `${what} (${why})` : what;
}
