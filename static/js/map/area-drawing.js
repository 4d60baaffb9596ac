/** Draws bursts, cones and lines, with labels that can be read at any zoom. */

import { all, byId, setChildren, shape } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { mapSize } from "./pieces.js";
import { middleOf, UNIT } from "./squares.js";

/**
 * @import {LaidArea} from "../live/areas.js"
 * @typedef {{x: number, y: number, width: number}} Place The middle of a label, and its width.
 */

/** A label's size in the map's units, unless that would be too small on the screen. */
const FONT_SIZE = 38;
const LEAST_PIXELS = 13;
const LINES_TO_A_SCREEN = 55;
/** Larger labels, or more of them, would hide the area, so they are listed beside it. */
const [LARGEST_ON_A_TROOP, MOST_ON_TROOPS] = [70, 12];
const LINE_HEIGHT = 1.4;
const BADGE_RADIUS = 58;
/** Of the font's size. Measuring each label would lay the page out many times. */
const LETTER_WIDTH = 0.53;

/** @type {LaidArea[]} */
let drawn = [];

export function startAreaLabels() {
  const relabel = () => drawn.length && label();
  when("looked", relabel);
  when("redrawn", relabel);
  byId("stage").addEventListener("transitionend", relabel);
}

/** @param {LaidArea[]} areas */
export function drawAreas(areas) {
  drawn = areas;
  setChildren(byId("area-shapes"), areas.map(shapeOf));
  label();
}

/** @param {LaidArea} laid */
function shapeOf({ area, path, sender }) {
  const [cx, cy] = middleOf([area.start]);
  const group = shape("g", { class: `signal area ${sender.colour}` });
  group.append(
    shape("path", { d: path, class: "rim" }),
    shape("path", { d: path, class: "covered" }),
    shape("circle", { cx, cy, r: 8, class: "rim" }),
    shape("circle", { cx, cy, r: 8 }),
  );
  return group;
}

function label() {
  const layer = byId("area-labels");
  if (!drawn.length) return setChildren(layer, []);
  const pixels = Math.max(LEAST_PIXELS, Math.min(innerWidth, innerHeight) / LINES_TO_A_SCREEN);
  const size = Math.max(FONT_SIZE, pixels / pixelsToAUnit());
  const [map, height] = [mapSize(), size * LINE_HEIGHT];
  // The badges of owed damage are on the board, under the areas. They are repeated on top.
  const badges = all("#marks .badge");
  const taken = badges.flatMap(placesOfBadge);
  /** @type {(words: string, colour: string, at: number[]) => Element} */
  function text(words, colour, [wantedX, wantedY]) {
    const width = (words.length + 1.5) * size * LETTER_WIDTH;
    const x = Math.max(Math.min(wantedX, map.width - width / 2), width / 2);
    const { y } = freePlace({ x, y: wantedY, width }, height, map.height, taken);
    taken.push({ x, y, width });
    const group = shape("g", { class: colour, "font-size": size });
    group.append(
      shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
      Object.assign(shape("text", { x, y, dy: ".35em" }), { textContent: words }),
    );
    return group;
  }
  const labels = drawn.flatMap(({ corners, words, sender, troops }) => {
    const isListed = size > LARGEST_ON_A_TROOP || troops.length > MOST_ON_TROOPS;
    const lineAt = linesBeside(corners, 1 + (isListed ? troops.length : 0), height);
    const counts = troops.map(({ name, count, colour, at }, index) =>
      text(`${name} ${count}`, colour, isListed ? lineAt(index + 1) : at),
    );
    return [...counts, text(`${words} · ${sender.name}`, sender.colour, lineAt(0))];
  });
  setChildren(layer, [...labels, ...badges.map((b) => /** @type {Element} */ (b.cloneNode(true)))]);
}

/** @type {(badge: Element) => Place[]} Its upper and lower halves, each about a label high. */
function placesOfBadge(badge) {
  const { e: x, f: y } = /** @type {SVGGElement} */ (badge).transform.baseVal[0].matrix;
  return [-1, 1].map((half) => ({ x, y: y + (half * BADGE_RADIUS) / 2, width: 2 * BADGE_RADIUS }));
}

/**
 * Places lines below the area if they fit, since troops have their names above.
 * @type {(corners: LaidArea["corners"], count: number, line: number) => (index: number) => number[]}
 */
function linesBeside(corners, count, line) {
  const [below, needed] = [(corners[1][1] + 1) * UNIT + line / 4, count * line];
  const above = corners[0][1] * UNIT - line / 4 - needed;
  const top = below + needed <= mapSize().height ? below : Math.max(above, 0);
  return (index) => [middleOf(corners)[0], top + (index + 0.5) * line];
}

/**
 * The nearest place straight above or below that is on the map and clear of the other labels.
 * @type {(wanted: Place, line: number, mapHeight: number, taken: Place[]) => Place}
 */
function freePlace(wanted, line, mapHeight, taken) {
  const near = taken.filter(({ x, width }) => 2 * Math.abs(x - wanted.x) < width + wanted.width);
  const y = [wanted.y, ...near.flatMap((other) => [other.y - line, other.y + line])]
    .filter((middle) => middle >= line / 2 && middle <= mapHeight - line / 2)
    .sort((a, b) => Math.abs(a - wanted.y) - Math.abs(b - wanted.y))
    .find((middle) => near.every((other) => Math.abs(other.y - middle) >= line - 1));
  return { ...wanted, y: y ?? wanted.y };
}

/** The board may be scaled, and its stage too. The table screen may also be rotated. */
function pixelsToAUnit() {
  return all("#stage, #gestures").reduce((scale, element) => {
    const { a, b } = new DOMMatrix(getComputedStyle(element).transform);
    return scale * Math.hypot(a, b);
  }, 1);
}
