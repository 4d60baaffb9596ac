/** Loads HTML fragments in the background through htmx. An element's latest request wins. */

import { page, when } from "./page.js";
import { swap, untilClicked } from "./swap.js";

const TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8000;

const { htmx } = /** @type {any} */ (window);
htmx.defineExtension("json-body", {
  encodeParameters: (/** @type {unknown} */ _, /** @type {FormData} */ data) => data.get("json"),
});
document.addEventListener("htmx:configRequest", (/** @type {any} */ { detail }) => {
  if (detail.elt.matches("[data-fragment]")) detail.timeout = TIMEOUT_MS;
});
// htmx would log each superseded request as an error, unless the request's details say otherwise.
document.addEventListener("htmx:beforeRequest", (/** @type {any} */ { detail }) => {
  if (detail.elt.matches("[data-fragment]")) detail.error = null;
});

/** @type {Map<Element, () => unknown>} For each element still loading, how to ask again. */
const pending = new Map();
/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

// A request may be hanging on a connection that has been replaced, or be far from its next try.
const retryAll = () => [...pending.values()].map((retry) => retry());
when("connected", retryAll);
when("recovered", retryAll);

/**
 * Aborts the element's previous request. htmx swaps the answer in, unless `handler` takes it.
 * @param {Element} source
 * @param {string} path Relative to the battle's address.
 * @param {{json?: object, handler?: (source: Element, response: {xhr: XMLHttpRequest}) => void}} [options]
 * @returns {Promise<unknown>} Resolves when it ends, even if it failed or was aborted.
 */
export function requestFragment(source, path, { json, handler } = {}) {
  source.setAttribute("data-fragment", "");
  source.setAttribute("hx-sync", "this:replace");
  // Forms inside it make their own requests, which a reload must not abort.
  source.setAttribute("hx-disinherit", "hx-sync");
  if (json) source.setAttribute("hx-ext", "json-body");
  const headers = json && { "Content-Type": "application/json" };
  const context = { source, handler, headers, values: json && { json: JSON.stringify(json) } };
  return htmx.ajax(json ? "POST" : "GET", page.battleUrl + path, context).catch(() => {});
}

/**
 * For a caller that decides when to swap the answer in. Null if none came.
 * @param {Element} source
 * @param {string} path
 * @param {{json?: object, signal?: AbortSignal}} [options]
 * @returns {Promise<XMLHttpRequest | null>}
 */
export async function fetchFragment(source, path, { json, signal } = {}) {
  let answer = null;
  signal?.addEventListener("abort", () => htmx.trigger(source, "htmx:abort"));
  await requestFragment(source, path, { json, handler: (_, { xhr }) => (answer = xhr) });
  return answer;
}

/**
 * Fills an element, retrying until the server answers. An unchanged answer is not swapped in.
 * @param {Element} element
 * @param {string} path
 * @param {() => void} [whenShown]
 */
export async function loadFragment(element, path, whenShown, retryMs = FIRST_RETRY_MS) {
  /** @type {() => unknown} */
  const retry = () =>
    pending.get(element) === retry &&
    loadFragment(element, path, whenShown, Math.min(2 * retryMs, LONGEST_RETRY_MS));
  pending.set(element, retry);
  const answer = await fetchFragment(element, path);
  const html = answer?.status === 200 ? answer.responseText : "";
  await untilClicked();
  if (pending.get(element) !== retry) return;
  if (!html) return void setTimeout(retry, retryMs);
  pending.delete(element);
  if (html !== shown.get(element)) swap(html, element);
  shown.set(element, html);
  whenShown?.();
}

export const isLoading = (/** @type {Element} */ element) => pending.has(element);

/** Makes the next load swap even if the answer is unchanged. */
export const markOutdated = (/** @type {Element} */ element) => shown.delete(element);

/** Empties an element, and ignores any answer still to come. */
export function clearFragment(/** @type {Element} */ element) {
  pending.delete(element);
  markOutdated(element);
  element.replaceChildren();
}
