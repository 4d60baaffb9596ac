/** The one queue that orders swaps and animations: dice land, and then the damage shows. */

import { all, pause } from "../lib/dom.js";
import { announce, when } from "../lib/page.js";
import { forgetSpoken, speak } from "../lib/speech.js";
import { swap, untilClicked } from "../lib/swap.js";
import { rearrange } from "../map/arrangement.js";
import { floatNumbers, showFighting, skipsAnimation, watchTroops } from "../map/effects.js";
import { isStart, stepsAffected } from "./events.js";
import { flash, strikeThrough } from "./log.js";

/**
 * @typedef {object} Push
 * @property {"view" | "change"} type
 * @property {number} version
 * @property {string} html
 * @property {string} [log]
 * @property {string} [spoken]
 * @property {string} [sighted] Announces what has come into sight.
 * @property {string[]} [found] The enemies that a move by this player has brought into sight.
 * @property {boolean} [by_commander] These arrive too fast to follow, so the page spaces them out.
 * @property {string[]} troops
 * @property {string} [turns]
 * @property {Record<string, number[]>} [plates]
 * @property {import("./events.js").GameEvent[]} [events]
 * @property {boolean} [isSkipped] Set by the page: it is to be shown at once.
 */

/**
 * @typedef {object} Presenter Shows every roll, at its own pace.
 * @property {(push: Push) => Promise<void>} untilReady Resolves once the last roll has been read.
 * @property {(push: Push, entry: HTMLElement) => Promise<void>} showInTurn For several rolls.
 */

const DICE_MS = 750;
const COMMANDERS_MS = { move: 550, roll: 1200 };
/** A whole view is quicker to show than more pushes than this. */
const MOST_TO_SKIP = 60;

/** @type {Push[]} */
const queue = [];

// A skip covers all that is waiting, or only the versions from a given one on.
when("skip", (skip) => {
  for (const push of queue) if (push.version >= (skip?.from ?? 0)) push.isSkipped = true;
});
/** @type {Presenter | undefined} */
let presenter;

export const shownVersion = () => Number(document.body.dataset.version);
export const latestVersion = () => queue[queue.length - 1]?.version ?? shownVersion();

/** @param {Presenter} chosen */
export function presentRollsWith(chosen) {
  presenter = chosen;
}

/** @param {Push} push */
export async function enqueue(push) {
  // Skip the animation of rolls that are undone, or long past.
  for (const steps of (push.events ?? []).map(stepsAffected)) {
    if (steps?.isTakenBack) announce("skip", { from: steps.first });
  }
  if (push.type === "view" && push.html) announce("skip");
  if (queue.push(push) > 1) return;
  while (queue.length) {
    await show(queue[0]).catch(throwLater);
    queue.shift();
    if (queue[0]?.isSkipped && queue.length > MOST_TO_SKIP) {
      queue.length = 0;
      announce("behind");
    }
  }
}

/** @param {unknown} error It reaches the console as uncaught, and the queue goes on. */
function throwLater(error) {
  queueMicrotask(() => {
    throw error;
  });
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
  if (isPresented(push)) await presenter?.untilReady(push);
  const hasTime = isPresented(push) || (push.type === "change" && queue.length <= 3);
  const isAnimated = isPaced(push) || (hasTime && !skipsAnimation());
  if (push.log) swap(push.log);
  strikeThrough(events);
  const wasPresented = await showRolls(push, isAnimated);
  await untilClicked();
  if (isAnimated && !wasPresented) floatNumbers(events);
  showBoard(push, isAnimated);
  if (isPaced(push) && push.troops.length) {
    await pause(rollsOf(push).length ? COMMANDERS_MS.roll : COMMANDERS_MS.move);
  }
}

/** @param {Push} push */
const isPaced = (push) => Boolean(push.by_commander) && !push.isSkipped && !skipsAnimation();

/** @param {Push} push */
const isPresented = (push) =>
  Boolean(presenter) && rollsOf(push).length > 0 && !push.isSkipped && !document.hidden;

/**
 * Resolves to whether the presenter showed the rolls, and so their damage too.
 * @param {Push} push
 * @param {boolean} isAnimated
 */
async function showRolls(push, isAnimated) {
  const rolls = rollsOf(push);
  const [entry] = rolls.length ? all(`#log [data-step="${push.version}"]`) : [];
  if (!entry) return false;
  flash(entry);
  if (isPresented(push) && rolls.length > 1) {
    await presenter?.showInTurn(push, entry);
    return true;
  }
  if (isAnimated) {
    entry.classList.add("fresh");
    for (const { event } of rolls) showFighting(event);
    await pause(DICE_MS);
  }
  return false;
}

/**
 * @param {Push} push
 * @param {boolean} isAnimated
 */
function showBoard(push, isAnimated) {
  const animate = watchTroops(isAnimated ? push.troops : []);
  if (push.html) swap(push.html);
  rearrange(push);
  animate();
  // As in the log, nothing of the set-up stays behind once the battle has started.
  if (push.events?.some(isStart)) forgetSpoken();
  document.body.dataset.version = `${push.version}`;
  if (push.spoken) speak(push.spoken);
  announce("changed", push);
}

/** How many rolls are in the push being shown and in all that wait behind it. */
export const rollsToShow = () => queue.reduce((sum, push) => sum + rollsOf(push).length, 0);

export const isBehindTheCommander = () => queue.slice(1).some(isPaced);

const hasOrdersWaiting = () => queue.some((push) => push.by_commander);

/** The version that `catchUp` would show. */
export const versionCaughtUpTo = () => (hasOrdersWaiting() ? latestVersion() : shownVersion());

/** Skips the commander's waiting orders, so that the user acts on the current battle. */
export async function catchUp() {
  if (!hasOrdersWaiting()) return;
  announce("skip");
  await untilShown(latestVersion());
}

/** @param {Push} push */
export const rollsOf = (push) =>
  (push.events ?? []).flatMap((event, place) => (event.roll ? [{ event, place }] : []));
