import { backoff, sleep } from "../lib/time.js";
import { forgetSession, token } from "./session.js";

// Never from the address bar: a link could then send the token to any server.
const configured = document.querySelector('meta[name="api-base"]').content;
const BASE = new URL(configured.replace(/\/?$/, "/"), location.href);

const ANSWER_WITHIN_MS = 15_000;
const USUAL_RETRIES = 4;
const UNREACHABLE = "The server cannot be reached. Check your connection and try again.";

/** Emits `retrying` and `settled` for the connection, and `expired` for the sign-in. */
export const line = new EventTarget();
export const report = (news) => line.dispatchEvent(new Event(news));

const PROMPT_ANSWER_MS = 600;
const CLOCK_READINGS = 4;
let clockOffset = 0;

/** The time on the server's clock, which is the one that deadlines go by. */
export const serverNow = () => Date.now() + clockOffset;

/** The server reads its clock somewhere in the round trip, so a slow answer gives only bounds. */
export async function setClock(signal) {
  for (let reading = 0; reading < CLOCK_READINGS; reading++) {
    const sent = Date.now();
    const now = Date.parse((await call("GET", "time/", { signal })).now);
    const [least, most] = [now - Date.now(), now - sent];
    const prompt = most - least <= PROMPT_ANSWER_MS;
    clockOffset = prompt ? (least + most) / 2 : Math.min(Math.max(clockOffset, least), most);
    if (prompt) return;
  }
}

export class Problem extends Error {
  constructor({ status, code, detail, errors = {} }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, code, errors, retryAfter });
  }

  get passing() {
    return [0, 502, 503, 504].includes(this.status);
  }
}

/** A tag for paths, which escapes what is put in: path`players/${name}/`. */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export const get = (url, options) => call("GET", url, { retries: USUAL_RETRIES, ...options });

/** Every entry of a list. Behind a proxy the host of `next` may not be ours, so only its query is used. */
export async function getAll(url, signal) {
  const { results, next } = await get(url, { signal });
  return next
    ? [...results, ...(await getAll(url.split("?")[0] + new URL(next).search, signal))]
    : results;
}

/** For a request that must not be repeated. */
export const send = (method, url, body) => call(method, url, { body });

/** For a POST that is safe to repeat: anything on a match, a move with its `ply` included. */
export function act(url, body = {}, options = {}) {
  return call("POST", url, { body, retries: USUAL_RETRIES, ...options });
}

/** For a POST that makes a match. Every retry carries the same key, so there is one match. */
export function create(url, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return act(url, body, { headers: { "Idempotency-Key": key } });
}

async function call(method, url, { body, headers, signal, retries = 0 }) {
  for (let attempt = 0; ; attempt++) {
    const limits = [AbortSignal.timeout(ANSWER_WITHIN_MS), ...(signal ? [signal] : [])];
    try {
      const response = await open(url, { method, body, headers, signal: AbortSignal.any(limits) });
      return response.status === 204 ? null : await response.json();
    } catch (error) {
      signal?.throwIfAborted();
      const problem = error instanceof Problem ? error : unreachable(0);
      const again = problem.passing && attempt < retries;
      report(again ? "retrying" : "settled");
      if (!again) throw problem;
      await sleep(Math.max(backoff(attempt), problem.retryAfter * 1000), signal);
    }
  }
}

/** One request. Gives the Response, or throws a Problem if the server refuses. */
export async function open(url, { method = "GET", body, headers, signal }) {
  const used = token();
  const response = await fetch(new URL(url, BASE), {
    method,
    signal,
    credentials: "omit",
    body: body && JSON.stringify(body),
    headers: {
      ...(used && { Authorization: `Bearer ${used}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...headers,
    },
  });
  if (response.status < 500) report("settled");
  if (response.ok) return response;

  const problem = await problemIn(response);
  if (problem.code === "not_authenticated" && used) {
    if (used === token()) {
      forgetSession();
      report("expired");
    }
    if (method === "GET") return open(url, { headers, signal });
  }
  throw problem;
}

async function problemIn(response) {
  const body = await response.json().catch(() => null);
  if (!body?.detail) return unreachable(response.status);
  return new Problem(body, Number(response.headers.get("Retry-After")) || 0);
}

const unreachable = (status) => new Problem({ status, code: "unreachable", detail: UNREACHABLE });

/** The address of one of the server's own pages, which stand beside `/api/v1/`. */
export const serverPage = (page) => new URL(`../../${page}`, BASE).href;

/** End the session of the server's sign-in page too, or an authorise link would need no password. */
export async function endPageSession() {
  const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!csrf || BASE.origin !== location.origin) return;
  await fetch(serverPage("accounts/logout/"), {
    method: "POST",
    headers: { "X-CSRFToken": csrf },
    redirect: "manual",
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  });
}
