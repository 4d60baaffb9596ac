/** Shows the rolls of one step one after another, until the GM skips the rest. */

import { all, byId, pause } from "../dom.js";
import { floatNumbers, isStill, loose } from "../live/effects.js";
import { presentRollsWith, rollsOf } from "../live/updates.js";
import { findTroop } from "../map/pieces.js";
import { announce, when } from "../page.js";
import { attendTo } from "./camera.js";
import { dwell } from "./pace.js";

const DICE_MS = 800;

let skip = () => {};

export function startBouts() {
  when("skip", () => skip());
  presentRollsWith(present);
}

/**
 * @param {import("../live/updates.js").Push} push
 * @param {HTMLElement} entry
 */
async function present(push, entry) {
  const rolls = rollsOf(push);
  const skipped = new Promise((resolve) => {
    skip = () => resolve(true);
  });
  const isSkippedWithin = (/** @type {number} */ time) => Promise.race([skipped, pause(time)]);
  const classes = entry.className;
  entry.className = "entry fresh";
  for (const [index, { event, place }] of rolls.entries()) {
    byId("bout").textContent = `${index + 1} of ${rolls.length}`;
    const bodies = event.between.flatMap(
      (/** @type {string} */ id) => findTroop(id)?.element ?? [],
    );
    spotlight([...all(`[data-event="${place}"]`, entry), ...bodies]);
    attendTo(event.between);
    for (const [from, to] of isStill() ? [] : (event.flights ?? [])) loose(from, to);
    if (await isSkippedWithin(DICE_MS)) break;
    const blows = Object.entries(isStill() ? {} : event.blows);
    floatNumbers(blows.map(([troop, amount]) => ({ type: "damaged", troop, amount })));
    if (await isSkippedWithin(dwell(rolls.length) - DICE_MS)) break;
  }
  byId("bout").textContent = "";
  entry.className = classes;
  spotlight([]);
}

/** @param {Element[]} elements */
function spotlight(elements) {
  for (const element of all(".present")) element.classList.remove("present");
  for (const element of elements) element.classList.add("present");
  announce("redrawn");
}
