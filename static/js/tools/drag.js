/** Dragging whole troops, one square of a troop, or a figure. */

import { UNREACHABLE } from "../lib/errors.js";
import { send } from "../live/commands.js";
import { askFigurePlan, isPlacingFreely } from "../live/planner.js";
import { commit, propose, withdraw } from "../live/proposal.js";
import { screenBox } from "../map/camera.js";
import { drawFigureGhost, markGhostRefused } from "../map/ghost.js";
import { allTroops } from "../map/pieces.js";
import { commandedSelection, select } from "../map/selection.js";
import { covers, isSame, shapeKey, shifted, UNIT } from "../map/squares.js";
import { flashRefusal, hideTip, showTip } from "../map/tip.js";

/**
 * @typedef {import("./pointer.js").Gesture} Gesture
 * @typedef {import("../map/camera.js").Spot} Spot
 * @typedef {import("../map/pieces.js").Troop} Troop
 * @typedef {import("../map/squares.js").Square} Square
 */

/**
 * Drags the selection by one of its troops. R turns it and F flips it, about the held square.
 * @param {Troop} held
 * @param {Spot} start
 * @returns {Gesture}
 */
export function dragTroops(held, start) {
  const troops = [held, ...commandedSelection().filter((troop) => troop.id !== held.id)];
  let shapes = troops.map((troop) => shifted(troop.squares, -start.square[0], -start.square[1]));
  let at = start.square;
  const moves = () =>
    troops.map(({ id }, i) => ({ troop: id, squares: shifted(shapes[i], ...at) }));
  /** @param {(square: Square) => Square} change */
  const transformed = (change) => shapes.map((squares) => squares.map(change));

  return {
    move(spot) {
      // Use the distance dragged, so that a troop grabbed near a square's edge does not jump.
      const [dx, dy] = [spot.x - start.x, spot.y - start.y].map((way) => Math.round(way / UNIT));
      at = [start.square[0] + dx, start.square[1] + dy];
      propose(moves());
    },
    key(key) {
      if (key === "r") shapes = transformed(([x, y]) => [-y, x]);
      if (key === "f") {
        const mirrored = transformed(([x, y]) => [-x, y]);
        const looksTheSame = shapeKey(mirrored.flat()) === shapeKey(shapes.flat());
        shapes = looksTheSame ? transformed(([x, y]) => [x, -y]) : mirrored;
      }
      propose(moves());
    },
    drop() {
      const isHome = moves().every((move, i) => `${move.squares}` === `${troops[i].squares}`);
      if (isHome) withdraw();
      else commit(moves());
    },
    cancel: withdraw,
  };
}

/**
 * @param {Troop} troop
 * @param {Spot} start
 * @returns {Gesture}
 */
export function dragSquare(troop, start) {
  select([troop.id]);
  const rest = troop.squares.filter((square) => !isSame(square, start.square));
  /** @param {Spot} spot */
  const isOnTroop = (spot) => covers(troop.squares, spot.square);
  /** @param {Spot} spot */
  const moves = (spot) => [
    { troop: troop.id, squares: [...rest, isOnTroop(spot) ? start.square : spot.square] },
  ];
  return {
    move: (spot) => propose(moves(spot)),
    drop: (spot) => (isOnTroop(spot) ? withdraw() : commit(moves(spot))),
    cancel: withdraw,
  };
}

/**
 * Dropped on a troop that the server says it can join, a figure is attached to that troop.
 * @param {SVGElement} element
 * @param {Spot} start
 * @returns {Gesture}
 */
export function dragFigure(element, start) {
  const { figure, joins = "", with: own } = element.dataset;
  const troops = allTroops().filter((troop) => joins.split(" ").includes(troop.colour));
  /** @param {Square} square */
  const troopAt = (square) => troops.find((troop) => covers(troop.squares, square));
  /** @param {Square} square */
  const commandAt = (square) => {
    const troop = troopAt(square)?.id;
    const move = { type: "move_figure", override: isPlacingFreely() };
    return { ...(troop && troop !== own ? { type: "attach", troop } : move), figure, square };
  };
  /** @type {Square | null} Null once the drag is over. */
  let at = null;
  /** @param {Square} square */
  async function showPlan(square) {
    const plan = isSame(square, start.square) ? {} : await askFigurePlan(commandAt(square));
    if (!plan || square !== at) return;
    // Offline is not a refusal: the figure can still be dropped.
    const refusal = plan.refusal === UNREACHABLE ? "" : plan.refusal;
    const troop = troopAt(square);
    const change = troop ? "Drop to join this troop" : "Drop to leave the troop";
    const isChange = (troop?.id ?? "") !== own && !isSame(square, start.square);
    const text = refusal || [plan.cost, isChange && change].filter(Boolean).join(" · ");
    markGhostRefused(Boolean(refusal));
    if (text) showTip({ text, isRefusal: Boolean(refusal) }, screenBox([square]));
    else hideTip();
  }
  select([], figure);
  return {
    move({ square }) {
      if (at && isSame(square, at)) return;
      at = square;
      drawFigureGhost(element, square);
      showPlan(square);
    },
    async drop({ square }) {
      at = null;
      if (isSame(square, start.square)) return withdraw();
      const { error } = await send(commandAt(square));
      withdraw();
      if (error) flashRefusal(error.brief, screenBox([square]));
    },
    cancel() {
      at = null;
      withdraw();
    },
  };
}
