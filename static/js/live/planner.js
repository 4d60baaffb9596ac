/** Asks the server what a move would do. One request is in flight at a time; the latest wins. */

import { isSettingUp, page, when } from "../lib/page.js";
import { ask, postUntilAnswered } from "../lib/requests.js";

/**
 * @typedef {import("../map/squares.js").Square} Square
 * @typedef {{troop: string, squares?: Square[], preset?: string, line?: Square[], flip?: boolean}} MoveRequest
 * @typedef {{moves: MoveRequest[], freely: boolean}} PlanRequest
 * @typedef {object} Plan
 * @property {import("../map/ghost.js").Placement[]} moves
 * @property {object} [command] Absent if the move is refused.
 * @property {string} [refusal]
 * @property {string} [tip]
 * @property {string} [fronts]
 * @property {string} [sight] Under fog, a drawing of the ground that would come into sight.
 */

const PLAN = `${page.battleUrl}plan/`;

/** @type {Promise<Plan | null>} */
let inFlight = Promise.resolve(null);
let latest = 0;
when("connected", () => {
  inFlight = Promise.resolve(null);
});

/** Whether moves ignore the rules: by the GM's switch, or because the GM is setting up. */
export function isPlacingFreely() {
  const isSwitchedOn = Boolean(document.querySelector("#place-freely:checked"));
  return isSwitchedOn || (page.role === "gm" && isSettingUp());
}

/**
 * @param {PlanRequest} request
 * @returns {Promise<Plan | null>} Null if a later request replaced it.
 */
export const askPlan = (request) => askLatest(PLAN, request);

/**
 * @param {object} command The one that dropping the figure would send.
 * @returns {Promise<{refusal?: string, cost?: string} | null>} Null if a later request replaced it.
 */
export const askFigurePlan = (command) => askLatest(`${PLAN}figure/`, command);

/** @type {(url: string, request: object) => Promise<Plan | null>} */
function askLatest(url, request) {
  const ticket = ++latest;
  inFlight = inFlight.then(() => (ticket === latest ? ask(url, request).then(asPlan) : null));
  return inFlight;
}

/**
 * The command for a dropped move. Only a preset or a line needs the server to find its squares.
 * @type {(request: PlanRequest) => Promise<Plan>}
 */
export async function planDrop(request) {
  const { moves, freely: override } = request;
  if (!moves[0].squares) return asPlan(await postUntilAnswered(PLAN, () => request));
  const placed = moves.map(({ troop, squares = [] }) => ({ troop, squares }));
  const commands = placed.map((move) => ({ type: "move", ...move, override }));
  return { moves: placed, command: commands[1] ? { type: "batch", commands } : commands[0] };
}

/** @type {(answer: any) => Plan} */
const asPlan = (answer) => (answer.error ? { moves: [], refusal: answer.error.message } : answer);
