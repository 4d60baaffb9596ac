/** Draws bursts, cones and lines, with labels that can be read at any zoom. */

import { all, byId, setChildren, shape } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { mapSize } from "./pieces.js";
import { middleOf, UNIT } from "./squares.js";

/**
 * @import {LaidArea} from "../live/areas.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

/** A label's size in the map's units, unless that would be too small on the screen. */
const FONT_SIZE = 38;
const LEAST_PIXELS = 13;
const LINES_TO_A_SCREEN = 55;
const LINE_HEIGHT = 1.4;
/** How many squares from its area a list of labels may be put. */
const DISTANCES = [0.2, 1, 2, 3, 4];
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
  const height = size * LINE_HEIGHT;
  const widthOf = (/** @type {string} */ words) => (words.length + 1.5) * size * LETTER_WIDTH;
  /** @type {(words: string, colour: string, x: number, y: number) => Element} */
  function text(words, colour, x, y) {
    const [group, width] = [shape("g", { class: colour, "font-size": size }), widthOf(words)];
    group.append(
      shape("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
      Object.assign(shape("text", { x, y, dy: ".35em" }), { textContent: words }),
    );
    return group;
  }
  /** @type {SVGGraphicsElement[]} */
  const pieces = all("#troops > *, #marks .label");
  const occupied = [...pieces.map((piece) => piece.getBBox()), ...drawn.map(boxOf)];
  /** @type {Box[]} */
  const lists = [];
  const labels = drawn.flatMap((laid) => {
    const lines = [
      [`${laid.words} · ${laid.sender.name}`, laid.sender.colour],
      ...laid.troops.map(({ name, count, colour }) => [`${name}: ${count}`, colour]),
    ];
    const width = Math.max(...lines.map(([words]) => widthOf(words)));
    const list = clearest(placesBeside(boxOf(laid), width, lines.length * height), occupied, lists);
    lists.push(list);
    return lines.map(([words, colour], index) =>
      text(words, colour, list.x + width / 2, list.y + (index + 0.5) * height),
    );
  });
  // The badges of owed damage are on the board, under the areas. They are repeated on top.
  const badges = all("#marks .badge").map(
    (badge) => /** @type {Element} */ (badge.cloneNode(true)),
  );
  setChildren(layer, [...labels, ...badges]);
}

/** @type {(laid: LaidArea) => Box} */
function boxOf({ corners: [[left, top], [right, bottom]] }) {
  const [width, height] = [(right - left + 1) * UNIT, (bottom - top + 1) * UNIT];
  return { x: left * UNIT, y: top * UNIT, width, height };
}

/**
 * Places on the map near an area. The hint may hide those above it, and a phone those beside it.
 * @type {(area: Box, width: number, height: number) => Box[]}
 */
function placesBeside(area, width, height) {
  const map = mapSize();
  const [x, y] = [area.x + (area.width - width) / 2, area.y + (area.height - height) / 2];
  const gaps = DISTANCES.map((squares) => squares * UNIT);
  return [
    ...gaps.map((gap) => [x, area.y + area.height + gap]),
    ...gaps.map((gap) => [x, area.y - height - gap]),
    ...gaps.map((gap) => [area.x + area.width + gap, y]),
    ...gaps.map((gap) => [area.x - width - gap, y]),
  ].map(([left, top]) => ({
    x: Math.max(Math.min(left, map.width - width), 0),
    y: Math.max(Math.min(top, map.height - height), 0),
    width,
    height,
  }));
}

/**
 * The first place that covers least of the other lists, and then least of the troops and areas.
 * @type {(places: Box[], occupied: Box[], lists: Box[]) => Box}
 */
function clearest(places, occupied, lists) {
  return places
    .map((place) => ({ place, ofLists: covered(place, lists), ofRest: covered(place, occupied) }))
    .sort((a, b) => a.ofLists - b.ofLists || a.ofRest - b.ofRest)[0].place;
}

/** @type {(place: Box, boxes: Box[]) => number} */
function covered(place, boxes) {
  return boxes.reduce((sum, { x, y, width, height }) => {
    const across = Math.min(place.x + place.width, x + width) - Math.max(place.x, x);
    const down = Math.min(place.y + place.height, y + height) - Math.max(place.y, y);
    return sum + Math.max(across, 0) * Math.max(down, 0);
  }, 0);
}

/** The board may be scaled, and its stage too. The table screen may also be rotated. */
function pixelsToAUnit() {
  return all("#stage, #gestures").reduce((scale, element) => {
    const { a, b } = new DOMMatrix(getComputedStyle(element).transform);
    return scale * Math.hypot(a, b);
  }, 1);
}
