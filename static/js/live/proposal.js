/** The move being considered: draws its ghost, shows whether it is legal, and sends it. */

import { UNREACHABLE } from "../lib/errors.js";
import { when } from "../lib/page.js";
import { screenBox } from "../map/camera.js";
import {
  clearGhost,
  drawGhost,
  fadeMovingTroops,
  markGhostRefused,
  springBack,
} from "../map/ghost.js";
import { findTroop } from "../map/pieces.js";
import { flashRefusal, hideTip, showTip } from "../map/tip.js";
import { give } from "./commands.js";
import { showFireFrom } from "./field-of-fire.js";
import { askPlan, isPlacingFreely } from "./planner.js";

/** @import {MoveRequest, Plan, PlanRequest} from "./planner.js" */

/** @type {MoveRequest[] | null} */
let current = null;
let isCurrentByTheRules = false;

when("redrawn", fadeMovingTroops);
// Somebody else's move may have changed whether this one is legal.
when("changed", () => current && check(current));

/**
 * Shows what a move would do, without making it.
 * @param {MoveRequest[]} moves
 * @param {{byTheRules?: boolean}} [options] `byTheRules` ignores Place freely.
 */
export function propose(moves, { byTheRules = false } = {}) {
  isCurrentByTheRules = byTheRules;
  if (JSON.stringify(moves) === JSON.stringify(current)) return;
  current = moves;
  if (moves[0].squares) drawGhost(/** @type {any} */ (moves));
  check(moves);
}

export function withdraw() {
  current = null;
  clearGhost();
  hideTip();
  showFireFrom();
}

/**
 * Makes the move, or says why not. Resolves to whether it was made.
 * @param {MoveRequest[]} moves
 * @param {{keepsDraft?: boolean, byTheRules?: boolean}} [options] A draft stays proposed until its
 * tool clears it.
 */
export async function commit(moves, { keepsDraft = false, byTheRules = false } = {}) {
  if (!keepsDraft) current = null;
  // A new gesture may begin meanwhile, and the ghost is then its own.
  const ownsGhost = () => !current && !keepsDraft;
  let squares = moves[0].squares;
  /** @param {Plan} plan */
  const showPlan = (plan) => {
    squares = plan.moves[0]?.squares;
    if (ownsGhost() && squares) drawGhost(plan.moves);
  };
  const { error } = await give({ move: requestOf(moves, byTheRules), showPlan });
  if (error) flashRefusal(error.brief, boxOf(moves[0], squares));
  if (ownsGhost()) (error ? springBack : withdraw)();
  if (!current) showFireFrom();
  return !error;
}

/** @type {(moves: MoveRequest[], byTheRules: boolean) => PlanRequest} */
const requestOf = (moves, byTheRules) => ({ moves, freely: !byTheRules && isPlacingFreely() });

/** @param {MoveRequest[]} moves */
async function check(moves) {
  const request = requestOf(moves, isCurrentByTheRules);
  const plan = await askPlan(request);
  // Offline is not a refusal: the move can still be dropped, and is sent on reconnecting.
  if (!plan || moves !== current || plan.refusal === UNREACHABLE) return;
  if (!moves[0].squares) drawGhost(plan.moves);
  markGhostRefused(!plan.command, [plan.sight, plan.fronts].join(""));
  const [{ troop, squares }] = plan.moves.length === 1 ? plan.moves : [{ troop: "", squares: [] }];
  showFireFrom({ troop, squares, freely: request.freely });
  const box = boxOf(moves[0], plan.moves[0]?.squares);
  showTip({ html: plan.tip, text: plan.refusal, isRefusal: !plan.command }, box);
}

/** @type {(move: MoveRequest, planned: MoveRequest["squares"]) => DOMRect} */
function boxOf(move, planned) {
  const squares = planned ?? move.squares ?? findTroop(move.troop)?.squares;
  return screenBox(squares?.length ? squares : [[0, 0]]);
}
