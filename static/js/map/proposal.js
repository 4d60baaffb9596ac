/** A move on its way from a gesture to a command: ghost, verdict, and then the drop. */

import { send } from "../commands.js";
import { when } from "../page.js";
import { screenBox } from "./camera.js";
import { clearGhost, drawGhost, judgeGhost, liftTroops, springBack } from "./ghost.js";
import { findTroop } from "./pieces.js";
import { askPlan } from "./planner.js";
import { flashRefusal, hideTip, showTip } from "./tip.js";

/** @typedef {import("./planner.js").Wish} Wish */

/** @type {Wish[] | null} */
let current = null;

when("redrawn", liftTroops);
// Somebody else's move may have changed the verdict on the one being held.
when("changed", () => current && judge(current));

/**
 * Shows what a move would do, without making it.
 * @param {Wish[]} wishes
 */
export function propose(wishes) {
  if (JSON.stringify(wishes) === JSON.stringify(current)) return;
  current = wishes;
  if (wishes[0].squares) drawGhost(/** @type {any} */ (wishes));
  judge(wishes);
}

export function withdraw() {
  current = null;
  clearGhost();
  hideTip();
}

/**
 * Makes the move, or says why not. Resolves to whether it was made.
 * @param {Wish[]} wishes
 * @param {{keepsDraft?: boolean}} [options]
 */
export async function commit(wishes, { keepsDraft = false } = {}) {
  current = null;
  const plan = await askPlan(wishes, true);
  if (!plan) return false;
  const beside = boxOf(plan, wishes);
  if (!current && plan.moves.length) drawGhost(plan.moves);
  const refusal = plan.command ? (await send(plan.command)).error?.brief : plan.refusal;
  if (refusal) flashRefusal(refusal, beside);
  // A new gesture may have begun meanwhile, and the ghost is now its own.
  if (current) return !refusal;
  if (!refusal) withdraw();
  else if (keepsDraft) judgeGhost(true);
  else springBack();
  return !refusal;
}

/** @param {Wish[]} wishes */
async function judge(wishes) {
  const plan = await askPlan(wishes);
  if (!plan || wishes !== current) return;
  if (!wishes[0].squares) drawGhost(plan.moves);
  judgeGhost(!plan.command, plan.fronts);
  showTip({ html: plan.tip, text: plan.refusal, isRefusal: !plan.command }, boxOf(plan, wishes));
}

/**
 * @param {import("./planner.js").Plan} plan
 * @param {Wish[]} wishes
 */
function boxOf(plan, wishes) {
  const squares =
    plan.moves[0]?.squares ?? wishes[0].squares ?? findTroop(wishes[0].troop)?.squares;
  return screenBox(squares?.length ? squares : [[0, 0]]);
}
