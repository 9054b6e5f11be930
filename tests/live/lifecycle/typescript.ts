// SPDX-License-Identifier: Apache-2.0

import { setTimeout as sleep } from "node:timers/promises";
import { edgeToken, olderApiVersion, taskClient } from "@sdkloom/airflow/airflow";
import { EdgeClient } from "@sdkloom/airflow/edge";
import { ApiError, HTTPExceptionResponse, type JsonValue } from "@sdkloom/airflow/execution";
import { parseJson } from "@sdkloom/airflow/runtime";

const setting = (key: string) => process.env[key]!;
const now = () => new Date().toISOString();
const name = setting("LIFECYCLE_NAME");
const baseUrl = setting("AIRFLOW__API__BASE_URL");
const target = "lifecycle_target";

async function reasonFor(status: number, call: Promise<unknown>): Promise<JsonValue> {
  const error = await call.catch((error: unknown) => error);
  if (error instanceof ApiError && error.status === status && error.is(HTTPExceptionResponse)) {
    const { detail } = error.data;
    if (typeof detail === "object" && !Array.isArray(detail)) return detail["reason"] ?? null;
  }
  throw new Error(`expected a typed ${status}`, { cause: error });
}

const edge = new EdgeClient({
  baseUrl,
  token: edgeToken({
    secret: setting("AIRFLOW__API_AUTH__JWT_SECRET"),
    issuer: setting("AIRFLOW__API_AUTH__JWT_ISSUER"),
  }),
});
const sysinfo = {
  airflow_version: setting("AIRFLOW_VERSION"),
  edge_provider_version: setting("AIRFLOW_EDGE_PROVIDER_VERSION"),
};
await edge.workers.register(name, { state: "starting", queues: [name], sysinfo });
await edge.workers.heartbeat(name, { state: "idle", jobs_active: 0, sysinfo });

const fetchJob = () =>
  edge.jobs.fetch(name, { queues: [name], free_concurrency: 1, supports_task_instance_uuid: true });
let job = await fetchJob();
while (!job) job = await sleep(1000).then(fetchJob);
if (job.command.type !== "ExecuteTask") throw new Error(`fetched ${job.command.type}`);

const { ti, token } = job.command;
const jobKey = [job.dag_id, job.task_id, job.run_id, job.try_number, job.map_index] as const;
const xcomKey = [ti.dag_id, ti.run_id, ti.task_id] as const;
const identity = { hostname: name, pid: process.pid };
await edge.jobs.setState(...jobKey, "running", { task_instance_id: ti.id });

const client = taskClient({ baseUrl, token });
await client.taskInstances.run(ti.id, {
  state: "running",
  ...identity,
  unixname: "tester",
  start_date: now(),
});
await client.taskInstances.heartbeat(ti.id, identity);

const variable = await client.variables.get("lifecycle/document");
await client.xcoms.set(...xcomKey, "nested/key", parseJson(variable.value!));
const xcom = await client.xcoms.get(...xcomKey, "nested/key");
const { host, port } = await client.connections.get("lifecycle");
await sleep(1500);
const not_found = await reasonFor(404, client.xcoms.get(...xcomKey, "absent"));

const { is_paused } = await client.dags.get(target);
const trigger = () => client.dagRuns.trigger(target, name, { conf: { from: name } });
await trigger();
const conflict = await reasonFor(409, trigger());
await client.dagRuns.clear(target, name);
const { state: run_state } = await client.dagRuns.getState(target, name);

let older_version: string | null = null;
await client.dags.get(target, {
  headers: { "Airflow-API-Version": "2099-01-01" },
  onResponse: (response) => (older_version = olderApiVersion(response, "2099-01-01") ?? null),
});

await client.xcoms.set(...xcomKey, "return_value", {
  xcom: xcom.value,
  host,
  port,
  not_found,
  conflict,
  is_paused,
  run_state,
  older_version,
});
await edge.logs.push(...jobKey, {
  log_chunk_time: now(),
  log_chunk_data: `hello from ${name}\n`,
  task_instance_id: ti.id,
});
await client.taskInstances.updateState(ti.id, { state: "success", end_date: now() });
await edge.jobs.setState(...jobKey, "success", { task_instance_id: ti.id });
await edge.workers.heartbeat(name, { state: "offline", sysinfo });
