import { ArgumentError, DecodeError } from "./errors.js";
import { type JsonValue, parseJson, stringifyJson } from "./json.js";

type Kind = "string" | "number" | "boolean" | "array" | "object" | "any";
type Members = { [key: string]: unknown };
type Check = (value: unknown) => unknown;

/** Returned rather than thrown, since a union may try several variants. */
class Mismatch {
  readonly expected: string;
  readonly path: string;

  constructor(expected: string, path = "") {
    this.expected = expected;
    this.path = path;
  }

  at(step: string | number): Mismatch {
    const isPlain = typeof step === "string" && /^[A-Za-z_]\w*$/.test(step);
    const spelt = isPlain ? `.${step}` : `[${JSON.stringify(step)}]`;
    return new Mismatch(this.expected, spelt + this.path);
  }
}

/** Checks values against one schema. Every generated type has a codec of the same name. */
export class Codec<T> {
  readonly kind: Kind;
  /** The value, a copy where something had to change, or a Mismatch. */
  readonly check: Check;
  /** How many of an object's keys the schema does not declare. */
  undeclared: (value: Members) => number = () => 0;
  /** Of a union: its variants. */
  variants: () => readonly Variant[] = () => [];
  /** Of a union: the name of the variant that a valid value is. */
  variantOf: (value: T) => string | undefined = () => undefined;

  constructor(kind: Kind, check: Check) {
    this.kind = kind;
    this.check = check;
  }

  /** Parses and checks JSON text. */
  decode(text: string): T {
    return this.from(parseJson(text));
  }

  /** Checks a value that is already parsed. */
  from(value: unknown): T {
    const checked = this.check(value);
    if (checked instanceof Mismatch) {
      throw new DecodeError(`$${checked.path}`, `expected ${checked.expected}`);
    }
    return checked as T;
  }

  encode(value: T): string {
    return stringifyJson(this.argument(value, "$"));
  }

  /** Checks a value that is about to be sent. */
  argument(value: T, name: string): T {
    const checked = this.check(value);
    if (checked instanceof Mismatch) {
      throw new ArgumentError(`${name}${checked.path}: expected ${checked.expected}`);
    }
    return checked as T;
  }
}

/** A variant that a newer server sent. Sending it back writes `raw` unchanged. */
export type UnknownVariant<Tag extends string> = { [key in Tag]: "$unknown" } & {
  raw: { [key: string]: JsonValue };
};

function unknownVariant(tag: string, raw: unknown): Members {
  return Object.defineProperty({ [tag]: "$unknown", raw }, "toJSON", { value: () => raw });
}

function kindOf(value: unknown): string {
  if (typeof value === "bigint") return "number";
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

function isObject(value: unknown): value is Members {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Declarations refer to each other in any order, so their parts are built on first use. */
function once<T>(build: () => T): () => T {
  let built: T | undefined;
  return () => (built ??= build());
}

function scalar<T>(kind: Kind, expected: string, fits: (value: unknown) => boolean): Codec<T> {
  return new Codec(kind, (value) => (fits(value) ? value : new Mismatch(expected)));
}

function text(expected: string, pattern: RegExp): Codec<string> {
  return scalar("string", expected, (value) => typeof value === "string" && pattern.test(value));
}

const isInteger = (value: unknown) => Number.isInteger(value) || typeof value === "bigint";

export const string = scalar<string>("string", "a string", (value) => typeof value === "string");
export const boolean = scalar<boolean>("boolean", "a boolean", (v) => typeof v === "boolean");
export const json = scalar<JsonValue>("any", "a value", (value) => value !== undefined);
export const int64 = scalar<number | bigint>("number", "an integer", isInteger);
/** Typed for the usual case. Past 2^53 the value is still a `bigint`, never a rounded number. */
export const integer = scalar<number>("number", "an integer", isInteger);
export const number = new Codec<number>("number", (value) => {
  if (typeof value === "bigint") return Number(value);
  return Number.isFinite(value) ? value : new Mismatch("a number");
});
export const date = text("a date", /^\d{4}-\d\d-\d\d$/);
export const dateTime = text(
  "an RFC 3339 date-time",
  /^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d(\.\d+)?([Zz]|[-+]\d\d:\d\d)$/,
);

/** Only the kind is checked, so that a value from a newer server survives. */
export function enumOf<T>(base: Codec<string> | Codec<number> | Codec<number | bigint>): Codec<T> {
  return new Codec(base.kind, base.check);
}

/** A tag. Where it is missing it is filled in, unless `model` requires it. */
export function constant<const T>(fixed: T): Codec<T> {
  return new Codec("any", (value) =>
    value === fixed || value === undefined ? fixed : new Mismatch(JSON.stringify(fixed)),
  );
}

class Optional<T> extends Codec<T | undefined> {}

export function optional<T>(inner: Codec<T>): Codec<T | undefined> {
  const absent = inner.check(undefined);
  const filler = absent instanceof Mismatch ? undefined : absent;
  return new Optional(inner.kind, (value) => (value === undefined ? filler : inner.check(value)));
}

export function nullable<T>(inner: Codec<T>): Codec<T | null> {
  const codec = new Codec<T | null>(inner.kind, (v) => (v === null ? null : inner.check(v)));
  codec.variants = () => inner.variants();
  codec.variantOf = (value) => (value === null ? undefined : inner.variantOf(value));
  return codec;
}

export function alias<T>(target: () => Codec<T>): Codec<T> {
  const codec = once(target);
  return new Codec("any", (value) => codec().check(value));
}

function checkItems(items: unknown[], codecAt: (index: number) => AnyCodec): unknown {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const checked = codecAt(index).check(items[index]);
    if (checked === items[index]) continue;
    if (checked instanceof Mismatch) return checked.at(index);
    if (result === items) result = [...items];
    result[index] = checked;
  }
  return result;
}

export function list<T>(item: Codec<T>): Codec<T[]> {
  const codecAt = () => item;
  return new Codec("array", (value) =>
    Array.isArray(value) ? checkItems(value, codecAt) : new Mismatch("an array"),
  );
}

export function tuple<T>(build: () => AnyCodec[]): Codec<T> {
  const items = once(build);
  return new Codec("array", (value) => {
    if (!Array.isArray(value)) return new Mismatch("an array");
    return value.length === items().length
      ? checkItems(value, (index) => items()[index]!)
      : new Mismatch(`${items().length} items`);
  });
}

export function map<T>(values: Codec<T>): Codec<{ [key: string]: T }> {
  return model(
    () => ({}),
    () => values,
  );
}

export function model<T>(
  build: () => { [key: string]: AnyCodec },
  rest?: () => AnyCodec,
): Codec<T> {
  const parts = once(() => {
    const fields = build();
    const rules = Object.entries(fields).map(([name, codec]) => ({
      name,
      check: codec.check,
      isRequired: !(codec instanceof Optional),
      isInherited: name in Object.prototype,
    }));
    return { fields, rules, extra: rest?.() };
  });
  const codec = new Codec<T>("object", (value) => {
    if (!isObject(value)) return new Mismatch("an object");
    const { fields, rules, extra } = parts();
    let changes: [string, unknown][] | undefined;
    for (const { name, check, isRequired, isInherited } of rules) {
      const member = isInherited && !Object.hasOwn(value, name) ? undefined : value[name];
      if (member === undefined && isRequired) return new Mismatch("a value").at(name);
      const checked = check(member);
      if (checked === member) continue;
      if (checked instanceof Mismatch) return checked.at(name);
      (changes ??= []).push([name, checked]);
    }
    if (extra && extra !== json) {
      for (const [name, member] of Object.entries(value)) {
        if (member === undefined || Object.hasOwn(fields, name)) continue;
        const checked = extra.check(member);
        if (checked instanceof Mismatch) return checked.at(name);
        if (checked !== member) (changes ??= []).push([name, checked]);
      }
    }
    return changes ? { ...value, ...Object.fromEntries(changes) } : value;
  });
  if (!rest) {
    codec.undeclared = (value) =>
      Object.keys(value).filter((name) => !Object.hasOwn(parts().fields, name)).length;
  }
  return codec;
}

export type AnyCodec = Pick<Codec<unknown>, "kind" | "check" | "undeclared" | "decode" | "from">;
type Variant = readonly [name: string, codec: AnyCodec, ...tags: string[]];

type Outcome = [variant: string | undefined, checked: unknown];

/** Kept until the outermost trial ends, or nested ones would multiply. */
let outcomes: Map<Variant, Map<unknown, Outcome>> | undefined;

function fit(variant: Variant | undefined, value: unknown): Outcome | undefined {
  return variant && [variant[0], variant[1].check(value)];
}

/** The first variant that fits, or else how the first one does not. */
function firstFit(candidates: Variant[], value: unknown): Outcome | undefined {
  const outer = outcomes;
  outcomes ??= new Map();
  try {
    let first: Outcome | undefined;
    for (const variant of candidates) {
      const known = outcomes.get(variant) ?? new Map<unknown, Outcome>();
      const outcome = known.get(value) ?? fit(variant, value)!;
      outcomes.set(variant, known.set(value, outcome));
      if (!(outcome[1] instanceof Mismatch)) return outcome;
      first ??= outcome;
    }
    return first;
  } finally {
    outcomes = outer;
  }
}

export function union<T>(build: () => Variant[], tag?: string): Codec<T> {
  const variants = once(build);

  function choose(value: unknown): Outcome {
    const kind = kindOf(value);
    let candidates = variants().filter(([, codec]) => codec.kind === kind);
    let isNewTag = false;
    if (isObject(value)) {
      const given = tag === undefined ? undefined : value[tag];
      if (given === "$unknown" && isObject(value["raw"])) {
        return ["unknown", unknownVariant(tag!, value["raw"])];
      }
      if (typeof given === "string") {
        const listed = candidates.filter((variant) => variant.includes(given, 2));
        isNewTag = listed.length === 0;
        candidates = isNewTag ? candidates.filter((variant) => variant.length === 2) : listed;
      }
      if (candidates.length > 1) {
        candidates.sort(([, a], [, b]) => a.undeclared(value) - b.undeclared(value));
      }
    }
    const first = candidates.length > 1 ? firstFit(candidates, value) : fit(candidates[0], value);
    if (first && !(first[1] instanceof Mismatch)) return first;
    if (isNewTag) return ["unknown", unknownVariant(tag!, value)];
    const names = variants().map(([name]) => name);
    return [undefined, first?.[1] ?? new Mismatch(names.join(" or "))];
  }

  const codec = new Codec<T>("any", (value) => choose(value)[1]);
  codec.variants = variants;
  codec.variantOf = (value) => choose(value)[0];
  return codec;
}
