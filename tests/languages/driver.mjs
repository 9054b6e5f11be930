// SPDX-License-Identifier: Apache-2.0

// The TypeScript vector driver. Its protocol is in tests/vectors/driver.py.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as rt from "./dist/runtime/index.js";

const table = JSON.parse(readFileSync(new URL("driver.json", import.meta.url), "utf8"));
const codecOf = (m, expression) => new Function("m", "rt", `return ${expression}`)(m, rt);

function describe(codec, value) {
  const present = value?.constructor === Object || typeof value?.constructor === "string";
  return {
    json: codec.encode(value),
    variant: codec.variantOf(value),
    present: present ? Object.keys(value) : undefined,
  };
}

async function call(m, api, order) {
  const operation = api.operations[order.operation];
  const { cancelAfterMs, repeat = 1, ...settings } = order.client;
  let tokens = 0;
  if (settings.tokens) settings.token = () => settings.tokens[tokens++];
  const seen = [];
  const client = new m[api.client]({
    ...settings,
    baseUrl: order.baseUrl,
    onResponse: (response) => seen.push(response.status),
  });
  const given = (name) => (name in order.params ? rt.parseJson(order.params[name]) : undefined);
  const args = operation.positional.map(given);
  if (operation.body) args.push(order.body === null ? undefined : rt.parseJson(order.body));
  const named = Object.entries(operation.named).map(([name, key]) => [key, given(name)]);
  if (named.length) args.push(Object.fromEntries(named));
  args.push({ signal: cancelAfterMs && AbortSignal.timeout(cancelAfterMs) });

  const holder = operation.group ? client[operation.group] : client;
  let answer;
  for (let i = 0; i < repeat; i++) {
    const pending = holder[order.paginate ? operation.pages : operation.method](...args);
    answer = await collect(m, operation, order.paginate, pending);
  }
  return { ...answer, seen };
}

async function collect(m, operation, paginate, pending) {
  const outcome = "success";
  if (paginate || operation.result === "events") {
    const items = [];
    for await (const item of pending) items.push(rt.stringifyJson(item));
    return { outcome, items };
  }
  const value = await pending;
  if (value === undefined) return { outcome: "empty" };
  if (operation.result === "text") return { outcome, text: value };
  if (operation.result === "binary") {
    return { outcome, base64: Buffer.from(await value.arrayBuffer()).toString("base64") };
  }
  return { outcome, ...describe(codecOf(m, operation.codec), value) };
}

function failure(m, api, error) {
  const message = `${error}`;
  if (error instanceof m.DecodeError) return { outcome: "decode", message };
  if (error instanceof m.ArgumentError) return { outcome: "argument", message };
  if (error instanceof rt.TransportError) {
    return { outcome: error.timedOut ? "timeout" : "transport", message };
  }
  if (error.name === "TimeoutError") return { outcome: "cancelled", message };
  if (!(error instanceof rt.ApiError)) return { outcome: "crash", message: error.stack };
  return {
    outcome: "error",
    message,
    status: error.status,
    headers: Object.fromEntries(error.headers),
    text: error.body,
    json: error.data === undefined ? undefined : rt.stringifyJson(error.data),
    type: Object.keys(api.declarations).find((name) => error.is(m[api.declarations[name]])),
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const order = JSON.parse(line);
  const api = table[order.api];
  const m = await import(`./dist/${api.folder}/index.js`);
  let answer;
  try {
    if (order.do === "decode") {
      const codec = codecOf(m, api.schemas[order.schema]);
      answer = { outcome: "success", ...describe(codec, codec.decode(order.json)) };
    } else {
      answer = await call(m, api, order);
    }
  } catch (error) {
    answer = failure(m, api, error);
  }
  console.log(JSON.stringify(answer));
}
