// SPDX-License-Identifier: Apache-2.0

import { createHmac } from "node:crypto";
import { ArgumentError, type Attempt } from "../runtime/index.js";

export interface EdgeTokenOptions {
  /** Airflow's `[api_auth] jwt_secret`. */
  secret: string;
  /** Needed once `[api_auth] jwt_issuer` is set. */
  issuer?: string | undefined;
  /** `api` by default. */
  audience?: string | undefined;
  /** 60 by default. */
  lifetimeSeconds?: number | undefined;
}

const WORKER_ROUTES = "/edge_worker/v1/";

/** The `token` option of an `EdgeClient`: it signs a JWT that is good for one path only. */
export function edgeToken(options: EdgeTokenOptions): (attempt: Attempt) => string {
  const { secret, issuer, audience = "api", lifetimeSeconds = 60 } = options;
  if (!secret) throw new ArgumentError("edgeToken needs a secret");
  return ({ path }) => {
    const start = path.indexOf(WORKER_ROUTES);
    if (start < 0) throw new ArgumentError("only a worker's routes take a worker's token");
    const now = Math.floor(Date.now() / 1000);
    const claims = {
      // Despite its name, this is the rest of the path as the server sees it after decoding.
      method: decodeURIComponent(path.slice(start + WORKER_ROUTES.length)),
      iss: issuer || undefined,
      aud: audience,
      iat: now,
      nbf: now,
      exp: now + lifetimeSeconds,
    };
    const signed = `${encode({ alg: "HS512", typ: "JWT" })}.${encode(claims)}`;
    return `${signed}.${createHmac("sha512", secret).update(signed).digest("base64url")}`;
  };
}

function encode(part: object): string {
  return Buffer.from(JSON.stringify(part)).toString("base64url");
}
