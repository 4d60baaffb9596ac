/** The keyboard's cursor: a square that clicks and drags as a pointer would. */

import { all, byId, shape } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { speak } from "../lib/speech.js";
import { bringIntoView, currentFrame, screenBox, spotAt } from "../map/camera.js";
import { allTroops, commandedTroops, figuresMatching, findTroop, isOnMap } from "../map/pieces.js";
import { commandedSelection, select, selection } from "../map/selection.js";
import { covers, frameOf, tiles } from "../map/squares.js";
import { beginGesture, currentGesture, dropGesture } from "./pointer.js";
import { currentTool } from "./toolbox.js";

/**
 * @import {Troop} from "../map/pieces.js"
 * @import {Square} from "../map/squares.js"
 */

/** @type {Square | null} */
let cursor = null;
const drawing = shape("g", {});

document.addEventListener("pointerdown", () => {
  cursor = null;
  drawing.remove();
});

/**
 * With the Move tool, a selected troop or figure under the cursor moves too.
 * @param {number} dx
 * @param {number} dy
 */
export function stepCursor(dx, dy) {
  const from = pressAtCursor();
  const isOnSelected = commandedSelection().some((troop) => troop.id === from.troop?.id);
  const isOnFigure = !selection.deed && from.figure?.matches(".selected.commanded");
  const mayTake = byId("viewport").dataset.tool === "move" && !currentGesture();
  // Take the troop, even where a figure stands on it.
  if (mayTake && isOnSelected) beginGesture({ ...from, figure: null });
  else if (mayTake && isOnFigure) beginGesture(from);
  /** @type {Square} */
  const to = [from.square[0] + dx, from.square[1] + dy];
  putCursor(isOnMap(to) ? to : from.square);
  currentGesture()?.move(pressAtCursor());
  if (!currentGesture()) describe();
}

/** @param {KeyboardEvent} event */
export function clickAtCursor(event) {
  const press = pressAtCursor(event);
  if (currentGesture()) dropGesture(press);
  else currentTool().tap(press);
}

/** @param {KeyboardEvent} event */
export function toggleDrag(event) {
  const press = pressAtCursor(event);
  if (currentGesture()) dropGesture(press);
  else if (beginGesture(press)) currentGesture()?.move(press);
}

/** @param {1 | -1} step */
export function selectNextTroop(step) {
  const own = commandedTroops();
  const next = after(own.length ? own : allTroops(), selection.troops[0], step);
  if (next) select([next.id]);
  visit(next);
}

/** @param {1 | -1} step */
export function visitOtherTroop(step) {
  const targets = all("#targets [data-target]").flatMap(
    (lit) => findTroop(lit.dataset.target) ?? [],
  );
  const others = allTroops().filter((troop) => !selection.troops.includes(troop.id));
  visit(after(targets.length ? targets : others, pressAtCursor().troop?.id, step));
}

/**
 * The next or previous troop. Sorting keeps the order stable across redraws.
 * @param {Troop[]} troops
 * @param {string | undefined} id
 * @param {1 | -1} step
 */
function after(troops, id, step) {
  troops.sort((a, b) => a.colour.localeCompare(b.colour) || a.id.localeCompare(b.id));
  const index = troops.findIndex((troop) => troop.id === id);
  return troops.at((index < 0 && step < 0 ? -1 : index + step) % troops.length);
}

/** @param {Troop | undefined} troop */
function visit(troop) {
  if (!troop) return;
  byId("viewport").focus();
  putCursor(centreOf(troop.squares));
  describe();
}

/** @param {Square[]} squares */
function centreOf(squares) {
  const { x, y } = frameOf(squares);
  const gap = (/** @type {Square} */ square) =>
    Math.hypot(square[0] + 0.5 - x, square[1] + 0.5 - y);
  return squares.reduce((best, square) => (gap(square) < gap(best) ? square : best));
}

/** @param {Square} square */
function putCursor(square) {
  cursor = square;
  const outline = () => shape("path", { class: "cursor", d: tiles([square]) });
  drawing.replaceChildren(outline(), outline());
  byId("effects").append(drawing);
  bringIntoView([square]);
}

function describe() {
  const { square, troop, figure } = pressAtCursor();
  const name = (figure ?? troop?.element)?.getAttribute("aria-label");
  speak(name ?? `Column ${square[0] + 1}, row ${square[1] + 1}`);
}

/**
 * @param {KeyboardEvent} [event]
 * @returns {import("./pointer.js").Press}
 */
function pressAtCursor(event) {
  const [selected, { x, y }] = [findTroop(selection.troops[0]), currentFrame()];
  cursor ??= figuresMatching(".selected")[0]?.square;
  cursor ??= selected ? centreOf(selected.squares) : [Math.floor(x), Math.floor(y)];
  const [here, box] = [cursor, screenBox([cursor])];
  const spot = spotAt({ clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 });
  const top = document.elementFromPoint(spot.clientX, spot.clientY);
  return {
    ...spot,
    troop: allTroops().find((troop) => covers(troop.squares, here)) ?? null,
    figure: top?.closest("[data-figure]") ?? null,
    withShift: event?.shiftKey ?? false,
    withCtrl: false,
  };
}

// The panel and the turn order also change the selection, and the cursor follows.
when("selected", () => {
  const troop = findTroop(selection.troops.at(-1));
  if (troop && cursor && !covers(troop.squares, cursor)) putCursor(centreOf(troop.squares));
});
