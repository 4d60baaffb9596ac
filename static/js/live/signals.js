/** Draws other people's drags, and everybody's pings, measurements and areas. */

import { byId, shape } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { speak } from "../lib/speech.js";
import { ghostOf } from "../map/ghost.js";
import { frameOf, middleOf, UNIT } from "../map/squares.js";
import { startAreas } from "./areas.js";

/**
 * @import {Square} from "../map/squares.js"
 * @typedef {{id: string, name: string, colour: string}} Sender
 */

/** An active drag is resent each second, so a drag that times out has lost its sender. */
const LINGER_MS = { drag: 2500, ping: 3000, measure: 4000 };

/** @type {Map<string, {drawing: Element, timer: number}>} */
const shown = new Map();

export function startSignals() {
  when("drag", drawDrag);
  when("ping", drawPing);
  when("measure", drawMeasure);
  startAreas();
}

/** @param {{sender: Sender, placements: import("../map/ghost.js").Placement[], is_over: boolean}} drag */
function drawDrag({ sender, placements, is_over }) {
  const { x, y, height } = frameOf(placements[0].squares);
  const name = caption(sender.name, x * UNIT, (y - height / 2) * UNIT - 24);
  put("drag", sender, is_over ? [] : [...placements.flatMap(ghostOf), name]);
}

/** @param {{sender: Sender, square: Square}} ping */
function drawPing({ sender, square }) {
  const rings = shape("g", { transform: `translate(${middleOf([square]).join(" ")})` });
  rings.append(...outlined("circle", { r: 60 }), caption(sender.name, 0, -96));
  put("ping", sender, [rings]);
  speak(`${sender.name} points at column ${square[0] + 1}, row ${square[1] + 1}.`);
}

/** @param {{sender: Sender, start: Square, end: Square, words: string}} measure */
function drawMeasure({ sender, start, end, words }) {
  const [[x1, y1], [x2, y2]] = [middleOf([start]), middleOf([end])];
  const label = caption(`${words} · ${sender.name}`, (x1 + x2) / 2, (y1 + y2) / 2 - 44);
  const ends = [
    outlined("circle", { cx: x1, cy: y1, r: 8 }),
    outlined("circle", { cx: x2, cy: y2, r: 8 }),
  ];
  put("measure", sender, [...outlined("line", { x1, y1, x2, y2 }), ...ends.flat(), label]);
}

/**
 * Replaces the sender's previous drawing of this kind.
 * @param {keyof typeof LINGER_MS} kind
 * @param {Sender} sender
 * @param {Element[]} parts
 */
function put(kind, sender, parts) {
  const key = `${kind} ${sender.id}`;
  const clear = () => {
    clearTimeout(shown.get(key)?.timer);
    shown.get(key)?.drawing.remove();
    shown.delete(key);
  };
  clear();
  if (!parts.length) return;
  const drawing = shape("g", { class: `signal ${kind} ${sender.colour}` });
  drawing.append(...parts);
  byId(kind === "drag" ? "drags" : "effects").append(drawing);
  shown.set(key, { drawing, timer: window.setTimeout(clear, LINGER_MS[kind]) });
}

/** @type {(tag: string, attributes: Record<string, number>) => Element[]} */
const outlined = (tag, attributes) => [
  shape(tag, { ...attributes, class: "rim" }),
  shape(tag, attributes),
];

/** @type {(words: string, x: number, y: number) => Element} */
const caption = (words, x, y) => Object.assign(shape("text", { x, y }), { textContent: words });
