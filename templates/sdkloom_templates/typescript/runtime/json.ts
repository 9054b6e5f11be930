import { ArgumentError, DecodeError } from "./errors.js";

/** Any JSON value. An integer is a `bigint` only when a `number` would round it. */
export type JsonValue =
  string | number | bigint | boolean | null | JsonValue[] | { [key: string]: JsonValue };

const LONG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/g;

// Big integers cross JSON.parse and JSON.stringify as strings, behind a prefix that no peer knows.
const PREFIX = `bigint${Math.random().toString(36).slice(2)}:`;
const PREFIXED = new RegExp(`"${PREFIX}(-?\\d+)"`, "g");

/** `JSON.parse` that keeps every digit of an integer. */
export function parseJson(text: string): JsonValue {
  try {
    if (!LONG_INTEGER.test(text)) return JSON.parse(text);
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
  let hasBigint = false;
  const text = JSON.stringify(root, (_, value) => {
    if (typeof value === "bigint") {
      hasBigint = true;
      return PREFIX + value;
    }
    if (typeof value === "number" ? !Number.isFinite(value) : isCollection(value)) {
      throw new ArgumentError(`JSON cannot hold ${value}`);
    }
    return value;
  });
  return hasBigint ? text.replace(PREFIXED, "$1") : text;
}

function isCollection(value: unknown): boolean {
  return typeof value === "object" && (value instanceof Map || value instanceof Set);
}
