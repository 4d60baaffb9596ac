/** The one queue that orders swaps and animations: dice land, and then the damage shows. */

import { all, pause } from "../dom.js";
import { announce } from "../page.js";
import { swap, untilClicked } from "../swap.js";
import { floatNumbers, isStill, loose, watchTroops } from "./effects.js";

/**
 * @typedef {{type: string, [field: string]: any}} GameEvent
 * @typedef {object} Push
 * @property {"view" | "change" | "beat"} type
 * @property {number} version
 * @property {string} html
 * @property {string} [log]
 * @property {string[]} troops
 * @property {GameEvent[]} [events]
 */

const DICE_MS = 750;
const FLASH_MS = 4500;

/** @type {Push[]} */
const queue = [];

export const shownVersion = () => Number(document.body.dataset.version);

/** @param {Push} push */
export async function enqueue(push) {
  if (queue.push(push) > 1) return;
  while (queue.length) {
    await show(queue[0]).catch(reportError);
    queue.shift();
  }
}

/**
 * Resolves once the page shows that version, or has waited long enough for it.
 * @param {number} version
 */
export async function untilShown(version) {
  for (let waited = 0; shownVersion() < version && waited < 2000; waited += 16) await pause(16);
}

/** @param {Push} push */
async function show(push) {
  if (push.type === "view" && push.version === shownVersion()) return;
  const events = push.events ?? [];
  const isLively = push.type === "change" && !isStill() && queue.length <= 3;
  if (push.log) swap(push.log);
  strikeThrough(events);
  const [entry] = events.some((event) => event.roll)
    ? all(`#log [data-step="${push.version}"]`)
    : [];
  if (entry) flash(entry);
  if (isLively && entry) {
    entry.classList.add("fresh");
    for (const [from, to] of events.flatMap((event) => event.flights ?? [])) loose(from, to);
    await pause(DICE_MS);
  }
  await untilClicked();
  if (isLively) floatNumbers(events);
  const animate = watchTroops(isLively ? push.troops : []);
  if (push.html) swap(push.html);
  animate();
  document.body.dataset.version = `${push.version}`;
  announce("changed", push);
}

/**
 * A phone has no room for the log, so a roll is shown over the map for a while.
 * @param {HTMLElement} entry
 */
function flash(entry) {
  const holder = document.getElementById("flash");
  if (!holder || getComputedStyle(holder).display === "none") return;
  const copy = /** @type {HTMLElement} */ (entry.cloneNode(true));
  copy.classList.add("fresh");
  holder.replaceChildren(copy);
  setTimeout(() => copy.remove(), FLASH_MS);
}

/** @param {GameEvent[]} events */
function strikeThrough(events) {
  for (const { type, step } of events) {
    if (type !== "undone" && type !== "redone") continue;
    all(`#log [data-step="${step}"]`)[0]?.classList.toggle("undone", type === "undone");
  }
}
