import { basicValue, Credentials, type Grant } from "./auth.js";
import { type AnyCodec, type Codec, model, string } from "./codec.js";
import { ApiError, ArgumentError, DecodeError, TransportError } from "./errors.js";
import { readEvents, type ServerEvent } from "./events.js";
import type {
  Call,
  CallOptions,
  ClientCredentials,
  ClientOptions,
  Paging,
  Service,
} from "./options.js";
import { escape } from "./parameters.js";
import { baseUrlOf, type Outgoing, prepare, setHeaders } from "./request.js";
import { retryDelay, send, sleep } from "./sending.js";

type Options = CallOptions | undefined;

interface Reply {
  response: Response;
  /** Empty for a stream that succeeded, whose body is still to be read. */
  text: string;
}

const grant = model<Grant>(() => ({ access_token: string }));

/** Makes the calls that generated methods describe. There is a method for each kind of result. */
export class Transport {
  readonly #service: Service;
  readonly #options: ClientOptions;
  readonly #baseUrl: string;
  readonly #headers: Record<string, string> = {};
  readonly #credentials: Credentials;

  constructor(service: Service, options: ClientOptions) {
    this.#service = service;
    this.#options = options;
    this.#baseUrl = baseUrlOf(service, options);
    this.#credentials = new Credentials(service, options, (client) => this.#fetchGrant(client));
    setHeaders(this.#headers, service.headers);
    setHeaders(this.#headers, options.headers);
  }

  async none(call: Call, options: Options): Promise<void> {
    await this.#perform(call, options);
  }

  async text(call: Call, options: Options): Promise<string> {
    return (await this.#perform(call, options)).text;
  }

  async binary(call: Call, options: Options): Promise<Response> {
    return (await this.#perform(call, options, true)).response;
  }

  async json<T>(call: Call, options: Options, codec: Codec<T>): Promise<T> {
    return decodeReply(call, await this.#perform(call, options), codec);
  }

  async optionalJson<T>(call: Call, options: Options, codec: Codec<T>): Promise<T | undefined> {
    const reply = await this.#perform(call, options);
    return reply.text === "" ? undefined : decodeReply(call, reply, codec);
  }

  async *events<T = string>(
    call: Call,
    options: Options,
    codec?: Codec<T>,
  ): AsyncGenerator<ServerEvent<T>> {
    const { body, headers, status } = await this.binary(call, options);
    if (status !== 204 && !/^text\/event-stream/i.test(headers.get("content-type") ?? "")) {
      await body?.cancel();
      throw new DecodeError("$", "the reply is not an event stream");
    }
    async function* chunks(): AsyncGenerator<Uint8Array> {
      try {
        if (body) yield* body;
      } catch (cause) {
        options?.signal?.throwIfAborted();
        throw new TransportError(call.id, false, cause);
      }
    }
    for await (const event of readEvents(chunks())) {
      yield { ...event, data: codec ? codec.decode(event.data) : (event.data as T) };
    }
  }

  async *pages<Item, Page>(
    call: Call,
    options: Options,
    codec: Codec<Page>,
    paging: Paging,
  ): AsyncGenerator<Item> {
    const parameter = call.parameters!.find(
      (p) => p.in === "query" && p.name === paging.parameter,
    )!;
    const cursors = new Set([parameter.value()]);
    let position = Number(parameter.value() ?? paging.first);
    let count = paging.style === "offset" ? position - paging.first : 0;
    for (;;) {
      const page = await this.optionalJson(call, options, codec);
      const at = (steps?: string[]) =>
        steps?.reduce<unknown>(
          (value, step) => (value as Record<string, unknown> | undefined)?.[step],
          page,
        );
      const items = (at(paging.items) ?? []) as Item[];
      yield* items;
      count += items.length;
      position += paging.style === "offset" ? items.length : 1;
      const next = paging.style === "cursor" ? (at(paging.next) ?? "") : position;
      const isLast = paging.style === "cursor" ? next === "" || cursors.has(next) : !items.length;
      if (isLast || at(paging.more) === false || count >= Number(at(paging.total) ?? Infinity))
        return;
      cursors.add(next);
      parameter.value = () => next;
    }
  }

  #perform(call: Call, options: CallOptions = {}, isStream = false): Promise<Reply> {
    const server = this.#options.baseUrl === undefined ? call.server : undefined;
    const baseUrl = server
      ? new URL(server, this.#baseUrl).href.replace(/\/+$/, "")
      : this.#baseUrl;
    const outgoing = prepare(call, baseUrl, this.#headers);
    setHeaders(outgoing.headers, options.headers);
    const isReadWithBody = outgoing.body !== undefined && /^(GET|HEAD)$/.test(call.method);
    if ((isReadWithBody || call.method === "TRACE") && !this.#options.fetch) {
      const what = isReadWithBody ? `a body with ${call.method}` : call.method;
      throw new ArgumentError(`${call.id}: fetch cannot send ${what}; pass a \`fetch\` that can`);
    }
    return this.#exchange(call, outgoing, options, isStream);
  }

  async #exchange(
    call: Call,
    outgoing: Outgoing,
    options: CallOptions,
    isStream: boolean,
  ): Promise<Reply> {
    const retries = call.idempotent ? (options.retries ?? this.#options.retries ?? 2) : 0;
    const path = outgoing.url.slice(outgoing.url.indexOf("/", "https://".length));
    const attempt = { operation: call.id, method: call.method, path };
    let mayRenew = call.security !== undefined;
    for (let retried = 0; ;) {
      const signed = await this.#credentials.apply(outgoing, call.security ?? [], attempt);
      let reply: Reply | undefined;
      let failure: unknown;
      try {
        reply = await this.#attempt(call, signed, options, isStream, (response) => {
          if (call.id === TOKEN_REQUEST) return;
          this.#options.onResponse?.(response, attempt);
          options.onResponse?.(response, attempt);
        });
      } catch (error) {
        if (!(error instanceof TransportError)) throw error;
        failure = error;
      }
      if (reply?.response.ok) return reply;
      if (reply?.response.status === 401 && mayRenew && (await this.#credentials.forget(signed))) {
        mayRenew = false;
        continue;
      }
      const delay = retried < retries ? retryDelay(retried++, reply?.response) : undefined;
      if (delay === undefined) throw reply ? apiError(call, reply) : failure;
      await sleep(delay, options.signal);
    }
  }

  async #attempt(
    call: Call,
    outgoing: Outgoing,
    options: CallOptions,
    isStream: boolean,
    observe: (response: Response) => void,
  ): Promise<Reply> {
    const deadline = new AbortController();
    const timeoutMs = options.timeoutMs ?? this.#options.timeoutMs ?? 30_000;
    const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, 2 ** 31 - 1));
    const signal = options.signal
      ? AbortSignal.any([options.signal, deadline.signal])
      : deadline.signal;
    const fail = (cause: unknown): never => {
      options.signal?.throwIfAborted();
      throw new TransportError(call.id, deadline.signal.aborted, cause);
    };
    try {
      const response = await send(
        this.#options.fetch ?? fetch,
        call.method,
        outgoing,
        signal,
      ).catch(fail);
      observe(response);
      return { response, text: isStream && response.ok ? "" : await response.text().catch(fail) };
    } finally {
      clearTimeout(timer);
    }
  }

  async #fetchGrant(client: ClientCredentials): Promise<Grant> {
    const tokenUrl = client.tokenUrl ?? this.#service.tokenUrl;
    if (!tokenUrl) throw new ArgumentError("clientCredentials needs a tokenUrl");
    const scope = client.scopes?.length ? `&scope=${escape(client.scopes.join(" "))}` : "";
    const outgoing: Outgoing = {
      url: new URL(tokenUrl, `${this.#baseUrl}/`).href,
      query: [],
      cookies: [],
      headers: {
        accept: "application/json",
        authorization: `Basic ${basicValue(escape(client.clientId), escape(client.clientSecret))}`,
        "content-type": "application/x-www-form-urlencoded",
      },
      body: `grant_type=client_credentials${scope}`,
    };
    const call = { id: TOKEN_REQUEST, method: "POST", path: "", idempotent: true };
    return grant.decode((await this.#exchange(call, outgoing, {}, false)).text);
  }
}

const TOKEN_REQUEST = "OAuth2 token";

function decodeReply<T>(call: Call, { response, text }: Reply, codec: Codec<T>): T {
  const name = call.variants?.[response.status];
  const chosen: AnyCodec = codec.variants().find((variant) => variant[0] === name)?.[1] ?? codec;
  return chosen.decode(text) as T;
}

function apiError({ id, errors = {} }: Call, { response, text }: Reply): ApiError {
  const { status } = response;
  const schema = errors[status] ?? errors[`${Math.floor(status / 100)}XX`] ?? errors["default"];
  return new ApiError(id, response, text, schema);
}
