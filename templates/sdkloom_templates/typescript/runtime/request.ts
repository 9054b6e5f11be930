import { ArgumentError } from "./errors.js";
import type { Call, ClientOptions, Service } from "./options.js";
import { fillPath, headerText, multipart, pairs, type Parameter } from "./parameters.js";

/** A call in its wire form. Header names are in lower case, and pairs are escaped. */
export interface Outgoing {
  url: string;
  query: string[];
  cookies: string[];
  headers: Record<string, string>;
  body: string | Blob | undefined;
}

/** A server that is only a path completes a base URL that has none. */
export function baseUrlOf(service: Service, options: ClientOptions): string {
  const variables = { ...service.serverVariables, ...options.serverVariables };
  const server = service.server.replace(/\{([^{}]+)\}/g, (all, name) => variables[name] ?? all);
  const given = options.baseUrl ?? server;
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new ArgumentError("baseUrl must be an http or https URL with no credentials or query");
  }
  const completed = url.pathname === "/" && !URL.canParse(server) ? new URL(server, url) : url;
  return (url.origin + completed.pathname).replace(/\/+$/, "");
}

export function setHeaders(
  into: Record<string, string>,
  headers: Record<string, string> = {},
): void {
  for (const [name, value] of Object.entries(headers)) {
    // Checked here because the error from fetch would quote the value.
    if (/[^\t\x20-\x7e]/.test(value))
      throw new ArgumentError(`${name}: a header must be printable ASCII`);
    into[name.toLowerCase()] = value;
  }
}

export function prepare(call: Call, baseUrl: string, headers: Record<string, string>): Outgoing {
  const parameters = call.parameters ?? [];
  const [path, fixedQuery] = fillPath(call.path, parameters).split("?");
  const outgoing: Outgoing = {
    url: baseUrl + path,
    query: fixedQuery ? [fixedQuery] : [],
    cookies: [],
    headers: { accept: call.accept ?? "application/json", ...headers },
    body: undefined,
  };
  const fields: [Parameter, unknown][] = [];
  for (const parameter of parameters) {
    const value = parameter.in === "path" ? undefined : parameter.value();
    if (value === undefined) continue;
    if (parameter.in === "form") fields.push([parameter, value]);
    else if (parameter.in === "header")
      setHeaders(outgoing.headers, { [parameter.name]: headerText(parameter, value) });
    else outgoing[parameter.in === "query" ? "query" : "cookies"].push(...pairs(parameter, value));
  }
  let payload = call.body?.();
  if (call.form === "multipart") payload = multipart(fields);
  if (call.form === "urlencoded") {
    const content = fields.flatMap(([parameter, value]) => pairs(parameter, value)).join("&");
    payload = { content, mediaType: "application/x-www-form-urlencoded" };
  }
  if (payload) {
    outgoing.body = payload.content;
    outgoing.headers["content-type"] = payload.mediaType;
  }
  return outgoing;
}
