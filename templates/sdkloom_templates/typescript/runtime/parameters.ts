import { Codec } from "./codec.js";
import { ArgumentError } from "./errors.js";
import { stringifyJson } from "./json.js";

/** The content of a file. A `File` also gives its name. */
export type Upload = Blob | Uint8Array | string;

export const upload = new Codec<Upload>("any", (value) =>
  value instanceof Blob || value === undefined ? value : new Blob([value as Uint8Array | string]),
);

type Place = "path" | "query" | "header" | "cookie" | "form";

interface Format {
  style?: keyof typeof DELIMITERS;
  explode?: boolean;
  allowReserved?: boolean;
  contentType?: string;
}

export interface Parameter extends Format {
  in: Place;
  name: string;
  /** Checks the argument. Deferred, so that a bad one rejects the call's promise. */
  value: () => unknown;
}

export interface Payload {
  content: string | Blob;
  mediaType: string;
}

const DELIMITERS = {
  simple: ",",
  label: ",",
  matrix: ",",
  form: ",",
  deepObject: ",",
  json: ",",
  spaceDelimited: "%20",
  pipeDelimited: "%7C",
};

function parameterIn(place: Place) {
  const explode = place !== "path" && place !== "header";
  return <T>(name: string, value: T, codec: Codec<T>, format?: Format): Parameter => ({
    in: place,
    name,
    explode,
    value: () => codec.argument(value ?? (undefined as T), name),
    ...format,
  });
}

export const path = parameterIn("path");
export const query = parameterIn("query");
export const header = parameterIn("header");
export const cookie = parameterIn("cookie");
export const form = parameterIn("form");

export function jsonBody<T>(value: T | undefined, codec: Codec<T>, mediaType = "application/json") {
  return () => (value === undefined ? undefined : { content: codec.encode(value), mediaType });
}

export function rawBody(value: Upload | undefined, mediaType: string) {
  return () =>
    value === undefined ? undefined : { content: upload.from(value) as Blob, mediaType };
}

/** Percent-encodes all but RFC 3986's unreserved characters. */
export function escape(text: string): string {
  try {
    const hex = (char: string) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`;
    return encodeURIComponent(text).replace(/[!'()*]/g, hex);
  } catch {
    throw new ArgumentError("a parameter holds half of a surrogate pair");
  }
}

/** `#`, `&` and `+` stay escaped, since they would change what the query means. */
function escapeUnreserved(text: string): string {
  return escape(text).replace(
    /%(3A|2F|3F|40|21|24|27|28|29|2A|2C|3B|3D|5B|5D)/g,
    decodeURIComponent,
  );
}

function spell(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value);
}

function membersOf(value: unknown): [string, unknown][] | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  return Object.entries(value).filter(([, member]) => member != null);
}

/** A value as escaped texts: an array's items, or an object's keys and values. */
function pieces({ style, explode }: Parameter, value: unknown, quote: typeof escape): string[] {
  if (style === "json") return [quote(stringifyJson(value))];
  const members = membersOf(value)?.map(([key, member]) => [quote(key), quote(spell(member))]);
  if (members) return explode ? members.map((pair) => pair.join("=")) : members.flat();
  return [value].flat().flatMap((item) => (item === null ? [] : [quote(spell(item))]));
}

export function headerText(parameter: Parameter, value: unknown): string {
  return pieces(parameter, value, (text) => text).join(",");
}

/** Escaped `name=value` pairs, for a query, a cookie or a form. */
export function pairs(parameter: Parameter, value: unknown): string[] {
  const { name, style = "form", explode } = parameter;
  const quote = parameter.allowReserved ? escapeUnreserved : escape;
  const pair = ([key, item]: [string, unknown]) => `${escape(key)}=${quote(spell(item))}`;
  if (style === "deepObject") return flatten(name, value).map(pair);
  if (explode && style !== "json")
    return (membersOf(value) ?? [[name, value]]).flatMap(spread).map(pair);
  const texts = pieces({ ...parameter, explode: false }, value, quote);
  return texts.length ? [`${escape(name)}=${texts.join(DELIMITERS[style])}`] : [];
}

function spread([name, value]: [string, unknown]): [string, unknown][] {
  return [value]
    .flat()
    .flatMap((item): [string, unknown][] => (item === null ? [] : [[name, item]]));
}

/** `a[b][c]=1`. Scalars in an array repeat the key, and objects in one take an index. */
function flatten(name: string, value: unknown): [string, unknown][] {
  if (Array.isArray(value)) {
    return value.flatMap((item, i) => flatten(membersOf(item) ? `${name}[${i}]` : name, item));
  }
  return (
    membersOf(value)?.flatMap(([key, member]) => flatten(`${name}[${key}]`, member)) ??
    spread([name, value])
  );
}

function segment(parameter: Parameter): string {
  const value = parameter.value();
  const { name, style, explode } = parameter;
  if (style === "matrix")
    return pairs(parameter, value)
      .map((pair) => `;${pair.replace(/=$/, "")}`)
      .join("");
  const texts = pieces(parameter, value, escape);
  const text = style === "label" ? `.${texts.join(explode ? "." : ",")}` : texts.join(",");
  if (text === "") throw new ArgumentError(`${name}: a path parameter cannot be empty`);
  return text;
}

export function fillPath(template: string, parameters: Parameter[]): string {
  const filled = template.replace(/\{([^{}]+)\}/g, (_, name) =>
    segment(parameters.find((parameter) => parameter.in === "path" && parameter.name === name)!),
  );
  // Servers, proxies and fetch itself resolve these even when they are escaped.
  if (/\/\.\.?(\/|\?|$)/.test(filled))
    throw new ArgumentError("a path parameter cannot be . or ..");
  return filled;
}

export function multipart(fields: [Parameter, unknown][]): Payload {
  const chunks: (string | Blob)[] = [];
  const boundary = crypto.randomUUID();
  const quoted = (text: string) => `"${text.replace(/["\r\n\\]/g, encodeURIComponent)}"`;
  for (const [{ name, style, contentType }, value] of fields) {
    let parts = (name ? [[name, value] as [string, unknown]] : membersOf(value)!).flatMap(spread);
    if (style === "deepObject") parts = flatten(name, value);
    if (style === "json") parts = [[name, stringifyJson(value)]];
    for (const [key, item] of parts) {
      let head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(key)}`;
      let type = contentType ?? (typeof item === "object" ? "application/json" : "");
      if (item instanceof Blob) {
        head += `; filename=${quoted(item instanceof File ? item.name : key)}`;
        type = item.type || (contentType ?? "application/octet-stream");
      }
      head += type && `\r\nContent-Type: ${type}`;
      chunks.push(`${head}\r\n\r\n`, item instanceof Blob ? item : spell(item), "\r\n");
    }
  }
  const content = new Blob([...chunks, `--${boundary}--\r\n`]);
  return { content, mediaType: `multipart/form-data; boundary=${boundary}` };
}
