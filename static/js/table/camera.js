/** The table screen's camera, which the GM directs. */

import { byId } from "../lib/dom.js";
import { announce, when } from "../lib/page.js";
import { staging } from "../live/staging.js";
import { findTroop, mapSize } from "../map/pieces.js";
import { frameOf, UNIT } from "../map/squares.js";
import { placeStage } from "../map/stage.js";

/** @import {Frame, Square} from "../map/squares.js" */

/** A margin beside the map holds the panels if it is this share of the screen's longer side. */
const NARROWEST_MARGIN = 0.145;
const WIDEST_MARGIN = 0.27;
/** Following the action, it shows this much ground round it, and at least this much in all. */
const PADDING = 8;
const CLOSEST = { width: 20, height: 14 };

/** @type {{action?: Frame, mirror?: Frame}} */
const latest = {};
/** @type {string[]} The troops that last moved or fought. */
let acting = [];
/** @type {Square[][]} Where somebody has dragged or pointed since. */
let pointedAt = [];
/** The map's corner, a square's size and the screen's, in pixels, once any glide is over. */
let shown = { left: 0, top: 0, square: 1, across: 0, down: 0 };

export const wholeScreen = () => ({ left: 0, top: 0, width: shown.across, height: shown.down });

export const actingSquares = () => [
  ...acting.flatMap((id) => findTroop(id) ?? []).map((troop) => troop.squares),
  ...pointedAt,
];

/** @type {(frame: Frame) => import("./placement.js").Box} Before the screen is rotated. */
export const onScreen = ({ x, y, width, height }) => ({
  left: shown.left + (x - width / 2) * shown.square,
  top: shown.top + (y - height / 2) * shown.square,
  width: width * shown.square,
  height: height * shown.square,
});

export function startTableCamera() {
  new ResizeObserver(() => aim(false)).observe(byId("viewport"));
  when("staging", () => aim(true));
  when("look", ({ frame }) => {
    latest.mirror = frame;
    aim(true);
  });
  when("changed", (push) => {
    /** @type {import("../live/events.js").GameEvent[]} */
    const events = push.events ?? [];
    const isNewScene = events.some(({ effect }) => effect === "overview");
    // A whole view comes after missed changes, and does not say where the action is.
    pointedAt = [];
    if (isNewScene || push.type === "view") [latest.action, acting] = [undefined, []];
    else focusOn(events.flatMap(movedOrFought));
    aim(true);
  });
  when("drag", ({ placements }) => keepInSight(placements[0].squares));
  when("measure", ({ start, end }) => keepInSight([start, end]));
  when("ping", ({ square }) => keepInSight([square]));
  when("pointed", keepInSight);
  aim(false);
}

/**
 * @param {import("../live/events.js").GameEvent} event
 * @returns {string[]}
 */
function movedOrFought(event) {
  const isShown = event.effect === "move" || event.effect === "sighting";
  return event.between ?? (isShown && event.troop ? [event.troop] : []);
}

/** @param {string[]} troops */
export function focusOn(troops) {
  const squares = troops.flatMap((id) => findTroop(id)?.squares ?? []);
  if (!squares.length) return;
  acting = troops;
  latest.action = around(frameOf(squares));
  aim(true);
}

/** @param {Square[]} squares */
function keepInSight(squares) {
  const [wanted, framed] = [frameOf(squares), latest.action];
  const isInside =
    !framed ||
    (Math.abs(wanted.x - framed.x) < (framed.width - wanted.width) / 2 &&
      Math.abs(wanted.y - framed.y) < (framed.height - wanted.height) / 2);
  if (!isInside) latest.action = around(wanted);
  pointedAt = [squares];
  aim(true);
}

/** @param {Frame} subject */
function around(subject) {
  const whole = mapFrame();
  const span = (/** @type {"width" | "height"} */ size) =>
    Math.min(Math.max(subject[size] + PADDING, CLOSEST[size]), whole[size]);
  return { ...subject, width: span("width"), height: span("height") };
}

export function mapFrame() {
  const [width, height] = [mapSize().width / UNIT, mapSize().height / UNIT];
  return { x: width / 2, y: height / 2, width, height };
}

/** @param {boolean} glides */
function aim(glides) {
  const { camera, rotation, panel } = staging;
  document.body.classList.toggle("map-only", !panel);
  document.body.dataset.rotation = `${rotation}`;
  const frames = { whole: null, ...latest, locked: staging.frame, life_size: staging.frame };
  const whole = mapFrame();
  const frame = frames[camera] ?? whole;
  const { clientWidth: across, clientHeight: down } = byId("viewport");
  const square =
    camera === "life_size"
      ? ((Math.hypot(screen.width, screen.height) / staging.diagonal) * staging.trim) / 100
      : Math.min(across / frame.width, down / frame.height);
  let [left, top] = [across / 2 - frame.x * square, down / 2 - frame.y * square];

  const isAutomatic = camera === "whole" || camera === "action";
  const margin = across - (whole.width * down) / whole.height;
  const hasMargin = isAutomatic && panel && margin >= NARROWEST_MARGIN * Math.max(across, down);
  document.body.classList.toggle("side-margin", hasMargin);
  document.body.style.setProperty("--margin", `${margin}px`);
  if (isAutomatic) {
    const spare = across - whole.width * square;
    left = hasMargin && spare > 0 ? marginOnLeft(spare) : withinMap(left, spare);
    top = withinMap(top, down - whole.height * square);
  }

  shown = { left, top, square, across, down };
  byId("stage").classList.toggle("gliding", glides && camera !== "life_size");
  placeStage(`translate(${left}px, ${top}px) scale(${square / UNIT})`);
  announce("looked");
}

/**
 * The panels' margin is on the right. What they do not need is shared between both sides.
 * @param {number} spare
 */
function marginOnLeft(spare) {
  const needed = WIDEST_MARGIN * Math.max(innerWidth, innerHeight);
  return Math.max(spare - needed, 0) / 2;
}

/**
 * The nearest offset that shows nothing past the map's edge, or that centres a smaller map.
 * @type {(offset: number, spare: number) => number}
 */
const withinMap = (offset, spare) => (spare > 0 ? spare / 2 : Math.min(Math.max(offset, spare), 0));
