/** The base of every error here. No message holds a credential, a URL or a body. */
export class SdkError extends Error {
  override name = this.constructor.name;
}

/** The call was refused before anything was sent. */
export class ArgumentError extends SdkError {}

/** No whole reply arrived. */
export class TransportError extends SdkError {
  readonly timedOut: boolean;

  constructor(operation: string, timedOut: boolean, cause: unknown) {
    super(`${operation}: ${timedOut ? "timed out" : "the connection failed"}`, { cause });
    this.timedOut = timedOut;
  }
}

/** A value does not fit its schema. */
export class DecodeError extends SdkError {
  /** Where, such as `$.tasks[0].id`. */
  readonly path: string;

  constructor(path: string, problem: string) {
    super(`${path}: ${problem}`);
    this.path = path;
  }
}

/** The server answered outside 2xx. Headers and body are getters, so that logs leave them out. */
export class ApiError extends SdkError {
  readonly operation: string;
  readonly status: number;
  readonly #headers: Headers;
  readonly #body: string;
  readonly #data: unknown;
  readonly #schema: unknown;

  constructor(operation: string, response: Response, body: string, schema?: Decoder<unknown>) {
    super(`${operation}: HTTP ${response.status}`);
    this.operation = operation;
    this.status = response.status;
    this.#headers = response.headers;
    this.#body = body;
    try {
      this.#data = schema?.decode(body);
      this.#schema = schema;
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
    }
  }

  get headers(): Headers {
    return this.#headers;
  }

  get body(): string {
    return this.#body;
  }

  /** The body as the type that the spec gives this status, if it fits. */
  get data(): unknown {
    return this.#data;
  }

  /** Narrows `data`: `if (error.is(NotFound)) error.data.reason`. */
  is<T>(schema: Decoder<T>): this is { readonly data: T } {
    return this.#schema === schema;
  }
}

interface Decoder<T> {
  decode(text: string): T;
}
