// SPDX-License-Identifier: Apache-2.0

import type { TaskInstanceDTO } from "../edge/index.js";
import type {
  ConnectionResponse,
  DagRun,
  ExecutionClient,
  TIRunContext,
} from "../execution/index.js";
import { type JsonValue, parseJson } from "../runtime/index.js";
import { hasStatus } from "./errors.js";
import type { Logger } from "./log.js";
import type { Settings } from "./settings.js";

/** What a handler is given. Whatever Airflow does not have reads as `undefined`. */
export interface TaskContext<Args = Record<string, JsonValue>> {
  ti: TaskInstanceDTO;
  dagRun: DagRun;
  /** The stub's arguments by name, with other tasks' results filled in. */
  args: Args;
  /** After a deferral: the trigger's `event`, and what the handler asked to keep. */
  resumed: Record<string, JsonValue> | undefined;
  /** Aborts when the task has to stop, as when someone clears it. */
  signal: AbortSignal;
  log: Logger;
  xcom: {
    /** By default the `return_value` of this task in this run. */
    get(source?: XComSource): Promise<JsonValue | undefined>;
    set(key: string, value: JsonValue): Promise<void>;
  };
  variables: {
    get(key: string): Promise<string | undefined>;
    set(key: string, value: string): Promise<void>;
    delete(key: string): Promise<void>;
  };
  connections: {
    get(id: string): Promise<Connection | undefined>;
  };
  /** The rest of the Execution API, with this task's token. What it reads is not masked. */
  client: ExecutionClient;
  /** The settings of Airflow that a task may depend on. */
  airflow: Settings["airflow"];
}

export interface XComSource {
  taskId?: string;
  key?: string;
  dagId?: string;
  runId?: string;
  mapIndex?: number;
}

export interface Connection extends Omit<ConnectionResponse, "extra"> {
  extra: JsonValue;
}

export const RETURN_VALUE = "return_value";
const SENSITIVE = /pass(word|wd|phrase)|secret|token|authorization|(api|private|access)_?key/i;

type Parts = Pick<TaskContext, "ti" | "signal" | "log" | "client" | "airflow">;

export async function taskContext(parts: Parts, run: TIRunContext): Promise<TaskContext> {
  const context: TaskContext = {
    ...parts,
    ...stores(parts),
    dagRun: run.dag_run,
    args: {},
    resumed: run.next_method ? resumption(run) : undefined,
  };
  const bound = (run.arg_bindings ?? []).map(async (binding) => {
    if (binding.kind === "$unknown") throw new Error("The stub has an unknown kind of argument");
    const isLiteral = binding.kind === "literal";
    const value = isLiteral ? binding.value : await context.xcom.get({ taskId: binding.task_id });
    return [binding.name, value ?? null] as const;
  });
  return { ...context, args: Object.fromEntries(await Promise.all(bound)) };
}

function resumption({ next_method, next_kwargs }: TIRunContext): Record<string, JsonValue> {
  const kwargs = typeof next_kwargs === "object" ? { ...next_kwargs } : {};
  if (next_method === "__fail__") {
    const traceback = [kwargs["traceback"] ?? []].flat().join("");
    throw new Error(`The trigger failed: ${kwargs["error"]}\n${traceback}`.trimEnd());
  }
  // A Python tuple arrives either as a list or in this envelope.
  const event = kwargs["event"] as { __classname__?: string; __data__: JsonValue } | undefined;
  if (event?.["__classname__"] === "builtins.tuple") kwargs["event"] = event["__data__"];
  return kwargs;
}

function stores({ ti, signal, log, client }: Parts) {
  const options = { signal };

  function maskIfSensitive(name: string, value: JsonValue | undefined): void {
    if (typeof value === "string" && SENSITIVE.test(name)) log.mask(value);
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) maskIfSensitive(`${name}.${key}`, member);
  }

  const xcom: TaskContext["xcom"] = {
    async get(source = {}) {
      const { dagId = ti.dag_id, runId = ti.run_id, taskId = ti.task_id } = source;
      const isOwn = dagId === ti.dag_id && taskId === ti.task_id;
      const params = { map_index: source.mapIndex ?? (isOwn ? ti.map_index : undefined) };
      const key = source.key ?? RETURN_VALUE;
      return (await orMissing(client.xcoms.get(dagId, runId, taskId, key, params, options)))?.value;
    },
    async set(key, value) {
      const params = { map_index: ti.map_index };
      await client.xcoms.set(ti.dag_id, ti.run_id, ti.task_id, key, value, params, options);
    },
  };
  const variables: TaskContext["variables"] = {
    async get(key) {
      const value = (await orMissing(client.variables.get(key, options)))?.value ?? undefined;
      maskIfSensitive(key, value);
      return value;
    },
    async set(key, value) {
      maskIfSensitive(key, value);
      await client.variables.set(key, { val: value }, options);
    },
    delete: (key) => orMissing(client.variables.delete(key, options)),
  };
  const connections: TaskContext["connections"] = {
    async get(id) {
      const found = await orMissing(client.connections.get(id, options));
      const connection = found && { ...found, extra: parseJson(found.extra || "{}") };
      maskIfSensitive("", connection);
      return connection;
    },
  };
  return { xcom, variables, connections };
}

async function orMissing<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}
