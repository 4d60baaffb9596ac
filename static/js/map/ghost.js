/** Draws where troops would go, in a layer that no push touches. */

import { all, byId, shape } from "../dom.js";
import { isStill, play, replica } from "../live/effects.js";
import { findTroop } from "./pieces.js";
import { middleOf, shifted, tiles } from "./squares.js";

/** @typedef {{troop: string, squares: import("./squares.js").Square[]}} Placement */

/** @type {Placement[]} */
let drawn = [];

/** @param {Placement[]} placements */
export function drawGhost(placements) {
  drawn = placements;
  byId("ghost").replaceChildren(...placements.flatMap(ghostOf));
  liftTroops();
}

/**
 * Squares that belong to no troop yet.
 * @param {import("./squares.js").Square[]} squares
 * @param {string} colour
 */
export function drawDraft(squares, colour) {
  byId("ghost").replaceChildren(shape("path", { class: `draft ${colour}`, d: tiles(squares) }));
}

/**
 * @param {boolean} isRefused
 * @param {string} [fronts] The server's drawing of the edges that would touch.
 */
export function judgeGhost(isRefused, fronts = "") {
  byId("ghost").classList.toggle("refused", isRefused);
  byId("fronts").innerHTML = fronts;
}

export function clearGhost() {
  drawGhost([]);
  judgeGhost(false);
}

export function springBack() {
  for (const { troop, squares } of isStill() ? [] : drawn) {
    const home = findTroop(troop);
    if (!home || !squares.length) continue;
    const [[x, y], [homeX, homeY]] = [middleOf(squares), middleOf(home.squares)];
    const body = shape("path", { class: `draft ${home.colour}`, d: tiles(squares) });
    const frames = { translate: ["0 0", `${homeX - x}px ${homeY - y}px`], opacity: [0.8, 0.2] };
    play(body, frames, { duration: 240, easing: "ease-out" });
  }
  clearGhost();
}

/** Fades the troops that have a ghost. A push may redraw them, so this is called again then. */
export function liftTroops() {
  for (const element of all("#troops > .lifted")) element.classList.remove("lifted");
  for (const { troop } of drawn) findTroop(troop)?.element.classList.add("lifted");
}

/** @param {Placement} placement */
function ghostOf({ troop: id, squares }) {
  const troop = findTroop(id);
  if (!troop || !squares.length) return [];
  const [[x1, y1], [x2, y2]] = [middleOf(troop.squares), middleOf(squares)];
  const trail = shape("line", { class: `trail ${troop.colour}`, x1, y1, x2, y2 });
  const [dx, dy] = [squares[0][0] - troop.squares[0][0], squares[0][1] - troop.squares[0][1]];
  if (`${shifted(troop.squares, dx, dy)}` !== `${squares}`) {
    return [shape("path", { class: `draft ${troop.colour}`, d: tiles(squares) })];
  }
  const body = replica(troop.element);
  body.setAttribute("transform", `translate(${x2 - x1} ${y2 - y1})`);
  return [trail, body];
}
