// SPDX-License-Identifier: Apache-2.0

import { API_VERSION, type ClientOptions, ExecutionClient } from "../execution/index.js";

/** A task's token, which any reply of the Execution API may replace. */
export class TaskToken {
  #value: string;
  // The first token comes from the scheduler's clock, so it is never compared with the server's.
  #issuedAt = -Infinity;

  constructor(first: string) {
    this.#value = first;
  }

  /** For a client's `token` option. */
  readonly current = (): string => this.#value;

  /** For a client's `onResponse` option. A late reply cannot bring an older token back. */
  readonly observe = (response: Response): void => {
    const offered = response.headers.get("Refreshed-API-Token");
    if (!offered) return;
    const issuedAt = issueTime(offered) ?? this.#issuedAt;
    if (issuedAt >= this.#issuedAt) [this.#value, this.#issuedAt] = [offered, issuedAt];
  };
}

function issueTime(token: string): number | undefined {
  try {
    const { iat } = JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
    return typeof iat === "number" ? iat : undefined;
  } catch {
    return undefined;
  }
}

/** The version that the server answered with, if it silently fell back from `asked`. */
export function olderApiVersion(
  response: Response,
  asked: string = API_VERSION,
): string | undefined {
  const answered = response.headers.get("Airflow-API-Version");
  return answered && answered < asked ? answered : undefined;
}

export interface TaskClientOptions extends Omit<ClientOptions, "token"> {
  /** The `token` of the job's command. */
  token: string;
}

/** An Execution client for one task, which keeps its token fresh. */
export function taskClient({ token, onResponse, ...options }: TaskClientOptions): ExecutionClient {
  const tokens = new TaskToken(token);
  return new ExecutionClient({
    ...options,
    token: tokens.current,
    onResponse(response, attempt) {
      tokens.observe(response);
      onResponse?.(response, attempt);
    },
  });
}
