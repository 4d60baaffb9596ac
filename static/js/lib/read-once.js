/** Remembers which briefing and which result this browser has been shown. */

import { all, byId } from "./dom.js";

/** @param {string} region */
function storageKey(region) {
  const { of, audience } = document.body.dataset;
  return `read-${region}:${of}:${audience}`;
}

/**
 * The server's key for what the region holds, if that should open by itself: one word for
 * each text in it.
 * @param {string} region
 */
export const contentKey = (region) =>
  all("[data-opens-once]", byId(region))[0]?.dataset.opensOnce ?? "";

/** @param {string} region It is unread only if it has gained a text, not if it has lost one. */
export function isUnread(region) {
  const [key, read] = [contentKey(region), localStorage.getItem(storageKey(region)) ?? ""];
  return Boolean(key) && key.split(" ").some((word) => !read.split(" ").includes(word));
}

/** @param {string} region */
export function markRead(region) {
  if (contentKey(region)) localStorage.setItem(storageKey(region), contentKey(region));
}

/**
 * So that a result which was undone is shown again when it comes back.
 * @param {string} region
 */
export function forgetIfEmpty(region) {
  if (!byId(region).firstElementChild) localStorage.removeItem(storageKey(region));
}
