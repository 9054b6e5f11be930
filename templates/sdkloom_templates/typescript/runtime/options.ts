import type { AnyCodec } from "./codec.js";
import type { Parameter, Payload } from "./parameters.js";

/** The attempt that a token or a response belongs to. */
export interface Attempt {
  operation: string;
  method: string;
  /** The URL's path, percent-encoded, without the query. */
  path: string;
}

export interface CallOptions {
  headers?: Record<string, string> | undefined;
  /** For each attempt, 30,000 by default. For a stream it ends when the headers arrive. */
  timeoutMs?: number | undefined;
  /** Further attempts where a repeat is safe, 2 by default. */
  retries?: number | undefined;
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Sees each attempt's response, errors included. To read the body, clone it. */
  onResponse?: ((response: Response, attempt: Attempt) => void) | undefined;
}

export interface ClientOptions extends Omit<CallOptions, "signal"> {
  baseUrl?: string | undefined;
  serverVariables?: Record<string, string> | undefined;
  /** A function is asked again for each attempt. */
  token?: string | ((attempt: Attempt) => string | Promise<string>) | undefined;
  basic?: { username: string; password: string } | undefined;
  /** By the name of the security scheme. */
  apiKeys?: Record<string, string> | undefined;
  /** OAuth2: the client fetches its own tokens, and renews them. */
  clientCredentials?: ClientCredentials | undefined;
  fetch?: typeof fetch | undefined;
}

export interface ClientCredentials {
  clientId: string;
  clientSecret: string;
  scopes?: string[] | undefined;
  /** By default the spec's. */
  tokenUrl?: string | undefined;
}

/** What generated code says of an API. */
export interface Service {
  server: string;
  serverVariables?: Record<string, string>;
  headers?: Record<string, string>;
  tokenUrl?: string;
  schemes: Record<string, Scheme>;
}

export interface Scheme {
  credential: "token" | "basic" | "api_key";
  in: "header" | "query" | "cookie";
  name: string;
  prefix: string;
}

/** What generated code says of one call. */
export interface Call {
  id: string;
  method: string;
  path: string;
  parameters?: Parameter[];
  body?: () => Payload | undefined;
  form?: "urlencoded" | "multipart";
  server?: string;
  accept?: string;
  variants?: Record<string, string>;
  security?: string[][];
  idempotent?: boolean;
  errors?: Record<string, AnyCodec>;
}

export interface Paging {
  style: "offset" | "page" | "cursor";
  parameter: string;
  first: number;
  items: string[];
  next?: string[];
  total?: string[];
  more?: string[];
}
