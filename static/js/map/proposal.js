/** A move on its way from a gesture to a command: ghost, verdict, and then the drop. */

import { inTurn, now, send } from "../commands.js";
import { page, when } from "../page.js";
import { screenBox } from "./camera.js";
import { clearGhost, drawGhost, judgeGhost, liftTroops, springBack } from "./ghost.js";
import { findTroop } from "./pieces.js";
import { askPlan, settlePlan } from "./planner.js";
import { flashRefusal, hideTip, showTip } from "./tip.js";

/** @typedef {import("./planner.js").Wish} Wish */

const DROPPED = `dropped:${page.key}`;

/** @type {Wish[] | null} */
let current = null;

when("redrawn", liftTroops);
// Somebody else's move may have changed the verdict on the one being held.
when("changed", () => current && judge(current));

// A move dropped on a dead line is not a command yet, but it too must outlast a reload.
const dropped = JSON.parse(sessionStorage.getItem(DROPPED) ?? "null");
if (dropped) inTurn(() => carryOut(dropped.wishes, false, dropped.given));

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
 * @param {{keepsDraft?: boolean}} [options] A draft stays proposed until its tool clears it.
 */
export function commit(wishes, { keepsDraft = false } = {}) {
  if (!keepsDraft) current = null;
  const given = now();
  // Planned in its turn too: a second press of R turns what the first one left.
  return inTurn(() => carryOut(wishes, keepsDraft, given));
}

/**
 * @param {Wish[]} wishes
 * @param {boolean} keepsDraft
 * @param {import("../commands.js").Given} given
 */
async function carryOut(wishes, keepsDraft, given) {
  sessionStorage.setItem(DROPPED, JSON.stringify({ wishes, given }));
  const plan = await settlePlan(wishes);
  sessionStorage.removeItem(DROPPED);
  const beside = boxOf(plan, wishes);
  // A new gesture may begin meanwhile, and the ghost is then its own.
  const ownsGhost = () => !current && !keepsDraft;
  if (ownsGhost() && plan.moves.length) drawGhost(plan.moves);
  const refusal = plan.command ? (await send(plan.command, given)).error?.brief : plan.refusal;
  if (refusal) flashRefusal(refusal, beside);
  if (ownsGhost()) (refusal ? springBack : withdraw)();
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
