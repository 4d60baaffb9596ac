/** JSON requests. The key goes in a header, which makes the server send refusals as JSON too. */

import { byId, pause } from "./dom.js";
import { UNREACHABLE } from "./errors.js";
import { page, when } from "./page.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 600;
/** How long an order may go unanswered before the page says so. */
const NOTICE_MS = 1200;

let failures = 0;
/** How many times an order has had to be sent again. */
export const failedAttempts = () => failures;

/** The current attempt of `untilAnswered`. After a reconnection it may be hanging. */
let attempt = new AbortController();
when("connected", () => attempt.abort());

/** @type {(url: string, body: unknown, signal: AbortSignal) => Promise<Response>} */
function request(url, body, signal) {
  const headers = { Authorization: `Bearer ${page.key}`, "Content-Type": "application/json" };
  return fetch(url, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal });
}

/**
 * POSTs the body, or GETs if there is none. A network failure comes back as an `error`.
 * @type {(url: string, body?: unknown) => Promise<any>}
 */
export const ask = (url, body) =>
  request(url, body, AbortSignal.timeout(TIMEOUT_MS))
    .then((response) => response.json())
    .catch(() => ({ error: { message: UNREACHABLE } }));

/** @type {(url: string, body: () => unknown) => Promise<any>} */
export const postUntilAnswered = (url, body) =>
  // A proxy's error page is not JSON, so it counts as no answer.
  untilAnswered((signal) => request(url, body(), signal).then((response) => response.json()));

/**
 * Shows the "Not confirmed" notice meanwhile. One call at a time, and it must be safe to repeat.
 * @param {(signal: AbortSignal) => Promise<object | null>} tryOnce
 * @returns {Promise<any>}
 */
export async function untilAnswered(tryOnce) {
  const notice = setTimeout(() => showUnconfirmed(true), NOTICE_MS);
  while (true) {
    attempt = new AbortController();
    const timeout = setTimeout(() => attempt.abort(), TIMEOUT_MS);
    const answer = await tryOnce(attempt.signal).catch(() => null);
    clearTimeout(timeout);
    if (answer) {
      clearTimeout(notice);
      showUnconfirmed(false);
      return answer;
    }
    failures += 1;
    if (!attempt.signal.aborted) await pause(RETRY_MS);
  }
}

/** @param {boolean} isUnconfirmed */
function showUnconfirmed(isUnconfirmed) {
  byId("unconfirmed").hidden = !isUnconfirmed;
  document.body.classList.toggle("unconfirmed", isUnconfirmed);
}
