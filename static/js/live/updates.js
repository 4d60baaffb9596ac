/** The one queue that orders swaps and animations: dice land, and then the damage shows. */

import { all, pause } from "../dom.js";
import { troopElements } from "../map/pieces.js";
import { announce, when } from "../page.js";
import { forgetSpoken, speak } from "../speech.js";
import { swap, untilClicked } from "../swap.js";
import { flash, strikeThrough } from "./chronicle.js";
import { floatNumbers, isStill, loose, watchTroops } from "./effects.js";

/**
 * @typedef {{type: string, [field: string]: any}} GameEvent
 * @typedef {object} Push
 * @property {"view" | "change"} type
 * @property {number} version
 * @property {string} html
 * @property {string} [log]
 * @property {string} [spoken]
 * @property {boolean} [by_commander] These come in a rush, and are shown at a watchable pace.
 * @property {string[]} troops
 * @property {GameEvent[]} [events]
 */

const DICE_MS = 750;
const COMMANDERS_MS = { move: 550, roll: 1200 };

/** @type {Push[]} */
const queue = [];

let skippedUpTo = -1;
when("skip", () => {
  skippedUpTo = latestVersion();
});
/** @type {((push: Push, entry: HTMLElement) => Promise<void>) | undefined} */
let presenter;

export const shownVersion = () => Number(document.body.dataset.version);
export const latestVersion = () => queue.at(-1)?.version ?? shownVersion();

/**
 * Gives a push with several rolls to something that shows them at its own pace.
 * @param {typeof presenter} present
 */
export function presentRollsWith(present) {
  presenter = present;
}

/** @param {Push} push */
export async function enqueue(push) {
  // Nobody wants to sit through rolls that are undone, or long past.
  const isOvertaken = push.events?.some(({ type }) => type === "undone" || type === "rewound");
  if (isOvertaken || (push.type === "view" && push.html)) announce("skip");
  skippedUpTo = Math.min(skippedUpTo, push.version);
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
  if (push.type === "view" && !push.html) return;
  const events = push.events ?? [];
  const isPaced = () => push.by_commander && push.version > skippedUpTo && !isStill();
  const isLively = isPaced() || (push.type === "change" && !isStill() && queue.length <= 3);
  if (push.log) swap(push.log);
  strikeThrough(events);
  const wasPresented = await showRolls(push, isLively);
  await untilClicked();
  if (isLively && !wasPresented) floatNumbers(events);
  showBoard(push, isLively);
  if (isPaced() && isBehindTheCommander() && push.troops.length) {
    await pause(rollsOf(push).length ? COMMANDERS_MS.roll : COMMANDERS_MS.move);
  }
}

/**
 * Says whether they went to the presenter, which shows their damage too.
 * @param {Push} push
 * @param {boolean} isLively
 */
async function showRolls(push, isLively) {
  const rolls = rollsOf(push);
  const [entry] = rolls.length ? all(`#log [data-step="${push.version}"]`) : [];
  if (!entry) return false;
  flash(entry);
  if (presenter && rolls.length > 1 && push.version > skippedUpTo && !document.hidden) {
    await presenter(push, entry);
    return true;
  }
  if (isLively) {
    entry.classList.add("fresh");
    for (const [from, to] of rolls.flatMap(({ event }) => event.flights ?? [])) loose(from, to);
    await pause(DICE_MS);
  }
  return false;
}

/**
 * @param {Push} push
 * @param {boolean} isLively
 */
function showBoard(push, isLively) {
  const animate = watchTroops(isLively ? push.troops : []);
  const troopsBefore = troopElements().map(({ id }) => id);
  if (push.html) swap(push.html);
  animate();
  // As in the log, nothing stays behind that names a troop which has since hidden.
  if (troopsBefore.some((id) => !document.getElementById(id))) forgetSpoken();
  document.body.dataset.version = `${push.version}`;
  if (push.spoken) speak(push.spoken);
  announce("changed", push);
}

export const isBehindTheCommander = () => queue.slice(1).some((push) => push.by_commander);

/** An order is given on the battle as it is, not as it is still being shown. */
export async function catchUp() {
  if (!isBehindTheCommander()) return;
  announce("skip");
  await untilShown(latestVersion());
}

/** @param {Push} push */
export const rollsOf = (push) =>
  (push.events ?? []).flatMap((event, place) => (event.roll ? [{ event, place }] : []));
