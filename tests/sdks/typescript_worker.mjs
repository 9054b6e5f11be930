// SPDX-License-Identifier: Apache-2.0

// The worker that the tests start. It prints a line for each thing that they wait on.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DeferTask, FailTask, registerTask, startWorker } from "@sdkloom/airflow/worker";

const never = new Promise(() => {});

registerTask("quick", () => "any Dag");
registerTask({ dagId: "dag", taskId: "named" }, () => "this Dag");
registerTask("named", () => "any Dag");
registerTask("throws", () => Promise.reject(new Error("outer", { cause: new Error("inner") })));
registerTask("gives_up", () => Promise.reject(new FailTask("no use")));
registerTask("returns_a_map", () => new Map());
registerTask("throws_later", () => (setTimeout(() => JSON.parse("stray")), never));
registerTask("forgets_a_promise", () => (Promise.reject(new Error("stray")), never));
registerTask("deaf", () => (console.log("waiting"), never));

registerTask("gated", async ({ xcom }) => {
  console.log("waiting");
  while (!existsSync("gate")) await sleep(20);
  console.log("passed");
  await xcom.set("passed", true);
});

registerTask("abortable", async ({ ti, signal }) => {
  if (ti.try_number > 1) return "second try";
  console.log("waiting");
  await once(signal, "abort");
  console.log("aborted");
});

registerTask("defers", ({ resumed }) => {
  if (resumed) return resumed.kept;
  const classpath = "airflow.triggers.testing.SuccessTrigger";
  throw new DeferTask({ classpath, keep: { kept: "from the first leg" }, timeoutSeconds: 900 });
});

registerTask("defers_badly", () => {
  throw new DeferTask({ classpath: "any", kwargs: { bad: NaN } });
});

registerTask("leaks", async ({ connections, variables, log }) => {
  const connection = await connections.get("db");
  const secrets = [
    connection.password,
    connection.extra.auth.api_key,
    await variables.get("a_token"),
  ];
  const cycle = {};
  cycle.cycle = cycle;
  log.info(`${secrets} ${encodeURIComponent(connection.password)} ${JSON.stringify(connection)}`);
  log.info("fields", { connection, big: 2n ** 70n, level: "overridden" });
  log.info("cycle", cycle);
  throw new Error(connection.password);
});

registerTask("chatty", ({ log }) => {
  for (let line = 0; line < 5000; line++) log.info(`line ${line}`);
});

for (let index = 0; index < 100; index++) {
  registerTask(`short_${index}`, ({ ti }) => void console.log(`ran ${ti.task_id}`));
}

await startWorker(JSON.parse(process.argv[2]));
