import type { Attempt, ClientCredentials, ClientOptions, Scheme, Service } from "./options.js";
import { escape } from "./parameters.js";
import { type Outgoing, setHeaders } from "./request.js";

export interface Grant {
  access_token: string;
  expires_in?: unknown;
}

const RENEWAL_MARGIN_SECONDS = 30;

export function basicValue(username: string, password: string): string {
  return btoa(String.fromCharCode(...new TextEncoder().encode(`${username}:${password}`)));
}

/** Puts the client's credentials where an operation wants them. */
export class Credentials {
  readonly #service: Service;
  readonly #options: ClientOptions;
  readonly #fetchGrant: (client: ClientCredentials) => Promise<Grant>;
  #granted: Promise<string> | undefined;
  #renewAt = Infinity;

  constructor(
    service: Service,
    options: ClientOptions,
    fetchGrant: (client: ClientCredentials) => Promise<Grant>,
  ) {
    this.#service = service;
    this.#options = options;
    this.#fetchGrant = fetchGrant;
  }

  /** A copy of `outgoing` with the first alternative that the client has every credential for. */
  async apply(outgoing: Outgoing, alternatives: string[][], attempt: Attempt): Promise<Outgoing> {
    const names = alternatives.find((names) => names.every((name) => this.#has(name))) ?? [];
    const signed = { ...outgoing, headers: { ...outgoing.headers } };
    for (const name of names) {
      const scheme = this.#service.schemes[name]!;
      const value = scheme.prefix + (await this.#secret(name, scheme, attempt));
      if (scheme.in === "header") setHeaders(signed.headers, { [scheme.name]: value });
      else if (scheme.in === "query")
        signed.query = [...signed.query, `${escape(scheme.name)}=${escape(value)}`];
      else
        signed.cookies = [
          ...signed.cookies,
          `${scheme.name}=${value.replace(/[^!#-+\--:<-[\]-~]+/g, escape)}`,
        ];
    }
    return signed;
  }

  /** After a 401: forgets the OAuth2 token that was sent, and says whether there was one. */
  async forget(sent: Outgoing): Promise<boolean> {
    const granted = this.#granted;
    const token = await granted?.catch(() => undefined);
    const header = sent.headers["authorization"];
    if (header === `Bearer ${token}` && granted === this.#granted) this.#granted = undefined;
    return this.#options.clientCredentials !== undefined && header !== undefined;
  }

  #has(name: string): boolean {
    const { token, clientCredentials, basic, apiKeys } = this.#options;
    const { credential } = this.#service.schemes[name]!;
    if (credential === "token") return (token ?? clientCredentials) !== undefined;
    return (credential === "basic" ? basic : apiKeys?.[name]) !== undefined;
  }

  #secret(name: string, { credential }: Scheme, attempt: Attempt): string | Promise<string> {
    const { token, basic, apiKeys } = this.#options;
    if (credential === "api_key") return apiKeys![name]!;
    if (credential === "basic") return basicValue(basic!.username, basic!.password);
    return typeof token === "function" ? token(attempt) : (token ?? this.#grantedToken());
  }

  /** Concurrent calls share one request for a token. */
  #grantedToken(): Promise<string> {
    if (this.#granted && performance.now() < this.#renewAt) return this.#granted;
    this.#renewAt = Infinity;
    this.#granted = this.#fetchGrant(this.#options.clientCredentials!).then(
      ({ access_token, expires_in }) => {
        const seconds = Number(expires_in ?? Infinity);
        const usable = Math.max(seconds - RENEWAL_MARGIN_SECONDS, seconds / 2);
        this.#renewAt = performance.now() + usable * 1000;
        return access_token;
      },
      (error) => {
        this.#granted = undefined;
        throw error;
      },
    );
    return this.#granted;
  }
}
