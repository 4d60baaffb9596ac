/** Asks the server about a gesture. One question is in flight at a time, and the latest wins. */

import { UNREACHABLE } from "../complain.js";
import { page } from "../page.js";

/**
 * @typedef {import("./squares.js").Square} Square
 * @typedef {{troop: string, squares?: Square[], preset?: string, line?: Square[], flip?: boolean}} Wish
 * @typedef {object} Plan
 * @property {import("./ghost.js").Placement[]} moves
 * @property {object} [command] Present when the move is legal.
 * @property {string} [refusal]
 * @property {string} [tip]
 * @property {string} [fronts]
 */

/** @type {Promise<unknown>} */
let inFlight = Promise.resolve();
let latest = 0;

/** Whether moves ignore the rules: by the GM's switch, or because the GM is setting up. */
export function isPlacingFreely() {
  const isSettingUp = page.role === "gm" && document.querySelector("#status [data-setup]");
  return Boolean(isSettingUp || document.querySelector("#place-freely:checked"));
}

/**
 * @param {Wish[]} wishes
 * @param {boolean} [isFinal] A dropped move is asked about even if another gesture follows.
 * @returns {Promise<Plan | null>} Null if a later question took its place.
 */
export function askPlan(wishes, isFinal = false) {
  const ticket = isFinal ? latest : ++latest;
  const answer = inFlight.then(() => (isFinal || ticket === latest ? post(wishes) : null));
  inFlight = answer;
  return answer;
}

/**
 * @param {Wish[]} wishes
 * @returns {Promise<Plan>}
 */
async function post(wishes) {
  try {
    const response = await fetch(`${page.battleUrl}plan/`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ wishes, freely: isPlacingFreely() }),
      signal: AbortSignal.timeout(10_000),
    });
    const body = await response.json();
    return response.ok ? body : { moves: [], refusal: body.error.message };
  } catch {
    return { moves: [], refusal: UNREACHABLE };
  }
}
