import { ArgumentError, DecodeError } from "./errors.js";

/** Any JSON value. An integer is a `bigint` only when a `number` would round it. */
export type JsonValue =
  string | number | bigint | boolean | null | JsonValue[] | { [key: string]: JsonValue };

const MAX_DEPTH = 2000;
// Written out because V8 scans for this faster than for `\d{16}`.
const MANY_DIGITS = /\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d\d/;
const LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/g;

// Big integers cross JSON.parse and JSON.stringify as strings, behind a prefix that no peer knows.
const PREFIX = `bigint${Math.random().toString(36).slice(2)}:`;
const PREFIXED = new RegExp(`"${PREFIX}(-?\\d+)"`, "g");

/** `JSON.parse` that keeps every digit of an integer. */
export function parseJson(text: string): JsonValue {
  try {
    if (!MANY_DIGITS.test(text) || !LONG_INTEGER.test(text)) return JSON.parse(text);
    JSON.parse(text); // The pattern below is only linear on valid JSON.
    const marked = text.replace(STRING_OR_NUMBER, (token) =>
      /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token))
        ? `"${PREFIX}${token}"`
        : token,
    );
    return JSON.parse(marked, (_, value) =>
      typeof value === "string" && value.startsWith(PREFIX)
        ? BigInt(value.slice(PREFIX.length))
        : value,
    );
  } catch {
    throw new DecodeError("$", "not JSON");
  }
}

/** `JSON.stringify` that writes a `bigint`, and refuses what it would turn into null or `{}`. */
export function stringifyJson(root: unknown): string {
  if (!holdsBigint(root, 0)) return JSON.stringify(root);
  const marked = JSON.stringify(root, (_, v) => (typeof v === "bigint" ? PREFIX + v : v));
  return marked.replace(PREFIXED, "$1");
}

/** A walk of our own costs far less than giving JSON.stringify a replacer. */
function holdsBigint(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) {
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new ArgumentError(`JSON cannot hold ${value}`);
    }
    return typeof value === "bigint";
  }
  if (value instanceof Map || value instanceof Set) {
    throw new ArgumentError(`JSON cannot hold a ${value.constructor.name}`);
  }
  if (depth > MAX_DEPTH) throw new ArgumentError("the value is circular, or nests too deeply");
  if ("toJSON" in value && typeof value.toJSON === "function") {
    return holdsBigint(value.toJSON(), depth + 1);
  }
  let found = false;
  if (Array.isArray(value)) {
    for (const item of value) found = holdsBigint(item, depth + 1) || found;
    return found;
  }
  for (const key in value) {
    const member = value[key as keyof object];
    if (typeof member !== "string") found = holdsBigint(member, depth + 1) || found;
  }
  return found;
}
