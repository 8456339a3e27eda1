// Requests to the service. Paths are relative, so that the page also works under a proxy's prefix.

/** @import { Call, Problem } from "./types.js" */

/** An answer that is not a success, or the lack of one. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

let key = "";

/** @type {Promise<unknown>} The latest request. */
let latest = Promise.resolve();

/** @param {string} secret Kept until the page is left. */
export function useKey(secret) {
  key = secret;
}

export function hasKey() {
  return key !== "";
}

/**
 * @param {string} path
 * @param {object} envelope
 * @returns {Call}
 */
export function post(path, envelope) {
  return { path, body: JSON.stringify(envelope) };
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function send({ path, body }, signal) {
  /** @type {Record<string, string>} */
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  const method = body === undefined ? "GET" : "POST";
  const broken = () => {
    signal.throwIfAborted();
    const title = "The service could not be reached";
    throw new Refusal({ code: "unreachable", title, detail: "Check your connection." });
  };
  const response = await fetch(path, { method, headers, body, signal }).catch(broken);
  const text = await response.text().catch(broken);
  signal.throwIfAborted();
  if (response.ok) return text;
  if (response.headers.get("Content-Type") === "application/problem+json") {
    throw new Refusal(JSON.parse(text));
  }
  const detail = `Something in front of it answered with status ${response.status}.`;
  throw new Refusal({ code: "unreachable", title: "The service did not answer", detail });
}

/**
 * Requests go one after another, since a service may allow a client only one at a time.
 * @param {Call} call
 * @param {AbortSignal} signal
 */
export function fetchText(call, signal) {
  const answer = latest.then(() => send(call, signal));
  latest = answer.catch(() => {});
  return answer;
}

/**
 * @template T
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function fetchJson(call, signal) {
  return JSON.parse(await fetchText(call, signal));
}
