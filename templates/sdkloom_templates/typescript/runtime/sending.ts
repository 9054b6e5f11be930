import type { Outgoing } from "./request.js";

const MAX_REDIRECTS = 10;
const MAX_RETRY_AFTER_MS = 60_000;
const REDIRECTS = [301, 302, 303, 307, 308];

/**
 * One attempt, with its redirects. They are followed here, as fetch would carry API keys and
 * custom headers to another origin. A request with a body is never sent to one.
 */
export async function send(
  fetcher: typeof fetch,
  method: string,
  outgoing: Outgoing,
  signal: AbortSignal,
): Promise<Response> {
  let { url, headers, body } = outgoing;
  if (outgoing.query.length) url += `?${outgoing.query.join("&")}`;
  if (outgoing.cookies.length) {
    const cookies = headers["cookie"] ? [headers["cookie"], ...outgoing.cookies] : outgoing.cookies;
    headers = { ...headers, cookie: cookies.join("; ") };
  }
  for (let hops = 0; ; hops++) {
    const response = await fetcher(url, {
      method,
      headers,
      body: body ?? null,
      signal,
      redirect: "manual",
    });
    const location = REDIRECTS.includes(response.status) && response.headers.get("location");
    if (!location || !URL.canParse(location, url) || hops === MAX_REDIRECTS) return response;
    const next = new URL(location, url);
    if (response.status === 303 && method !== "HEAD") {
      const { "content-type": _, ...rest } = headers;
      [method, headers, body] = ["GET", rest, undefined];
    }
    // After 301 or 302, browsers turn a write into a GET, which would look like success.
    const isRead = method === "GET" || method === "HEAD";
    const isForeign = next.origin !== new URL(url).origin;
    if (!/^https?:$/.test(next.protocol) || (!isRead && (isForeign || response.status < 307)))
      return response;
    if (isForeign) [headers, body] = [{ accept: headers["accept"]! }, undefined];
    await response.body?.cancel();
    url = next.href;
  }
}

/** How long to wait before trying again, or undefined if that is no use. */
export function retryDelay(retriesSoFar: number, response?: Response): number | undefined {
  const status = response?.status ?? 500;
  if (status !== 408 && status !== 429 && status < 500) return undefined;
  const asked = response?.headers.get("retry-after") ?? "";
  const delay = /^\d+(\.\d+)?$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  if (Number.isNaN(delay))
    return Math.min(500 * 2 ** retriesSoFar, 8000) * (0.5 + Math.random() / 2);
  return delay > MAX_RETRY_AFTER_MS ? undefined : Math.max(delay, 0);
}

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal!.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, ms);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
