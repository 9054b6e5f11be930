// SPDX-License-Identifier: Apache-2.0

// The handlers that docs/conformance.md asks for.

import { registerTask, SkipTask, startWorker, triggerDagRun } from "@sdkloom/airflow/worker";

registerTask("succeed", () => "done");

registerTask("fail", () => {
  throw new Error("failed on purpose");
});

registerTask("flaky", ({ ti }) => {
  if (ti.try_number === 1) throw new Error("not yet");
  return ti.try_number;
});

registerTask("skip", () => {
  throw new SkipTask("nothing to do");
});

registerTask("log", ({ log }) => {
  log.debug("too fine to show");
  log.info('hello, "log" ☃');
  log.warn("mind the gap");
});

registerTask("push", ({ args, xcom }) => xcom.set("pushed/key", args.value));

registerTask("pull", async ({ xcom }) => ({
  pushed: await xcom.get({ taskId: "push", key: "pushed/key" }),
  absent: (await xcom.get({ taskId: "push", key: "absent" })) ?? null,
}));

registerTask("echo", ({ args }) => args);

registerTask("connection", async ({ args, connections, log }) => {
  const { host, port, login, password } = await connections.get(args.name);
  log.info(`the password is ${password}`);
  const absent = (await connections.get("absent")) ?? null;
  return { host, port, login, length: password.length, absent };
});

registerTask("variables", async ({ args: { prefix }, variables }) => {
  const given = await variables.get(`${prefix}/given`);
  await variables.set(`${prefix}/copy`, given);
  await variables.delete(`${prefix}/doomed`);
  return { given, absent: (await variables.get(`${prefix}/absent`)) ?? null };
});

registerTask(
  "trigger",
  triggerDagRun(({ args: { options } }) => ({
    dagId: options.dag_id,
    runId: options.run_id,
    conf: options.conf,
    note: options.note,
    logicalDate: options.logical_date,
    runAfter: options.run_after,
    resetDagRun: options.reset_dag_run,
    skipWhenAlreadyExists: options.skip_when_already_exists,
    failWhenDagIsPaused: options.fail_when_dag_is_paused,
    waitForCompletion: options.wait_for_completion,
    deferrable: options.deferrable,
    pokeIntervalSeconds: options.poke_interval,
    allowedStates: options.allowed_states,
    failedStates: options.failed_states,
  })),
);

await startWorker({ queues: [process.env.CONFORMANCE_QUEUE] });
