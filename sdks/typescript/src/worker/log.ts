// SPDX-License-Identifier: Apache-2.0

import { inspect } from "node:util";
import { describe } from "./errors.js";

type Fields = Record<string, unknown>;

/** Writes to the task's log in Airflow's UI. */
export interface Logger {
  debug(message: string, fields?: Fields): void;
  info(message: string, fields?: Fields): void;
  warn(message: string, fields?: Fields): void;
  error(message: string, fields?: Fields): void;
  /** From now on the log shows `***` for this text. */
  mask(secret: string): void;
}

const LEVELS = ["debug", "info", "warning", "error", "critical"];
const FLUSH_MS = 1000;
const CHUNK_LENGTH = 128 * 1024;

/** Sends JSON lines in order, in chunks, and never makes the handler wait. */
export class TaskLog implements Logger {
  readonly #threshold: number;
  readonly #send: (chunk: string) => Promise<void>;
  #secrets: string[] = [];
  #unsent = "";
  #sending = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  /** `send` must not reject. */
  constructor(level: string, send: (chunk: string) => Promise<void>) {
    this.#threshold = LEVELS.indexOf(level === "warn" ? "warning" : level);
    this.#send = send;
  }

  readonly debug = this.#writer("debug");
  readonly info = this.#writer("info");
  readonly warn = this.#writer("warning");
  readonly error = this.#writer("error");

  readonly mask = (secret: string): void => {
    if (!secret) return;
    // A secret is as readable inside a URL or inside JSON as it is alone.
    const escaped = encodeURIComponent(Buffer.from(secret).toString());
    const forms = new Set([...this.#secrets, secret, escaped, JSON.stringify(secret).slice(1, -1)]);
    this.#secrets = [...forms].toSorted((one, other) => other.length - one.length);
  };

  /** Resolves when all that was written so far has been sent. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    const chunk = this.#unsent;
    [this.#unsent, this.#timer] = ["", undefined];
    if (chunk) this.#sending = this.#sending.then(() => this.#send(chunk));
    return this.#sending;
  }

  #writer(level: string): Logger["info"] {
    return (message, fields) => {
      if (LEVELS.indexOf(level) < this.#threshold) return;
      const record = { timestamp: new Date(), level, logger: "task" };
      const event = this.#masked(typeof message === "string" ? message : textOf(message));
      this.#unsent += `${JSON.stringify({ ...this.#plain(fields), ...record, event })}\n`;
      if (this.#unsent.length >= CHUNK_LENGTH) void this.flush();
      else this.#timer ??= setTimeout(() => void this.flush(), FLUSH_MS);
    };
  }

  #plain(fields: Fields = {}): Fields {
    const replace = (_: string, value: unknown) => {
      if (value instanceof Error || typeof value === "bigint") value = textOf(value);
      return typeof value === "string" ? this.#masked(value) : value;
    };
    try {
      return JSON.parse(JSON.stringify({ ...fields }, replace));
    } catch {
      return { fields: "(not JSON)" }; // A cycle in a log call should not fail the task.
    }
  }

  #masked(text: string): string {
    return this.#secrets.reduce((masked, secret) => masked.replaceAll(secret, "***"), text);
  }
}

/** An error's stack and causes. Its other properties often hold a request and its credentials. */
export function textOf(value: unknown, depth = 0): string {
  if (typeof value === "string" || typeof value === "bigint") return String(value);
  if (!(value instanceof Error)) {
    try {
      return JSON.stringify(value) ?? String(value);
    } catch {
      return inspect(value, { depth: -1 });
    }
  }
  const frames = value.stack?.match(/\n {4}at .*/g)?.join("") ?? "";
  const cause = value.cause && depth < 8 ? `\nCaused by ${textOf(value.cause, depth + 1)}` : "";
  return `${value.name}: ${describe(value)}${frames}${cause}`;
}
