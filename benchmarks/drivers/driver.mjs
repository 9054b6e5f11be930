// SPDX-License-Identifier: Apache-2.0

// The TypeScript side of benchmarks/clients.py, which describes the arguments.

const [work, given, warmUps, count] = process.argv.slice(2);

const roundTrip = (codec) => () => codec.encode(codec.decode(given));

// hey-api's validators run on the reply only, and without its promise: its quickest use.
async function heyApi(folder, validate) {
  const { jsonBodySerializer } = await import(`./dist/${folder}/core/bodySerializer.gen.js`);
  return () => jsonBodySerializer.bodySerializer(validate(JSON.parse(given)));
}

const prepare = {
  sdkloom: async () => roundTrip((await import("./dist/ours/execution/index.js")).TIRunContext),
  tree: async () => roundTrip((await import("./dist/ours/nesting/index.js")).Tree),
  async "hey-api with zod"() {
    const { zTiRunContext } = await import("./dist/zod/zod.gen.js");
    return heyApi("zod", (value) => zTiRunContext.parse(value));
  },
  async "hey-api with valibot"() {
    const { parse } = await import("valibot");
    const { vTiRunContext } = await import("./dist/valibot/valibot.gen.js");
    return heyApi("valibot", (value) => parse(vTiRunContext, value));
  },
  async calls() {
    const { ExecutionClient } = await import("./dist/ours/execution/index.js");
    const client = new ExecutionClient({ baseUrl: given, token: "token" });
    return async () => (await client.variables.getVariable("key")).value;
  },
  async bare() {
    const headers = { Authorization: "Bearer token", "Airflow-API-Version": "2026-12-01" };
    return async () => (await (await fetch(`${given}/variables/key`, { headers })).json()).value;
  },
};

const step = await prepare[work]();

async function repeat(times) {
  let result;
  for (let done = 0; done < times; done++) result = await step();
  return result;
}

await repeat(Number(warmUps));
const [start, usage] = [performance.now(), process.cpuUsage()];
const result = await repeat(Number(count));
const [wall, { user, system }] = [(performance.now() - start) / 1e3, process.cpuUsage(usage)];
console.log(JSON.stringify({ wall, cpu: (user + system) / 1e6, result }));
