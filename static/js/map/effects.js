/** Animations. They live in a layer of their own, and nothing depends on them. */

import { all, byId, shape } from "../lib/dom.js";
import { findTroop } from "./pieces.js";
import { frameOf, middleOf, shapeKey, tiles, UNIT } from "./squares.js";

const GLIDE = { duration: 600, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const ARROW = "M0 0l-24-10v7h-46l-8-7h-14l8 10-8 10h14l8-7h46v7z";
const SPARK =
  "M0-56L9-16 34-34 16-9 56 0 16 9 34 34 9 16 0 56-9 16-34 34-16 9-56 0-16-9-34-34-9-16z";
const [MAX_ARROWS, MAX_SPARKS, LUNGE] = [20, 12, 12];

/** @type {(x: number, y: number) => string} */
export const shift = (x, y) => `translate(${x}px, ${y}px)`;

export const skipsAnimation = () =>
  document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Notes where troops stand. Call the result after the swap, and they glide from there.
 * One that was not on the map fades in.
 * @param {string[]} ids
 */
export function watchTroops(ids) {
  const before = ids.flatMap((id) => findTroop(id) ?? []);
  const absent = ids.filter((id) => !findTroop(id));
  return () => {
    absent.forEach(fadeIn);
    for (const old of before) {
      const now = findTroop(old.id);
      // Whoever dragged it has already seen it travel.
      if (now && old.element.classList.contains("lifted")) continue;
      if (!now) play(replica(old.element), { opacity: [1, 0] }, { duration: 900 });
      else if (`${old.squares}` !== `${now.squares}`) glide(old, now);
    }
  };
}

/** @type {(id: string) => Element | undefined} */
const marksOf = (id) => all("[data-marks]").find((element) => element.dataset.marks === id);

/** @param {string} id */
function fadeIn(id) {
  for (const element of [findTroop(id)?.element, marksOf(id)]) {
    element?.animate({ opacity: [0, 1] }, GLIDE.duration);
  }
}

/**
 * @param {import("./pieces.js").Troop} old
 * @param {import("./pieces.js").Troop} now
 */
function glide(old, now) {
  const [[fromX, fromY], [toX, toY]] = [middleOf(old.squares), middleOf(now.squares)];
  marksOf(now.id)?.animate({ opacity: [0, 0, 1] }, GLIDE.duration);
  if (shapeKey(old.squares) === shapeKey(now.squares)) {
    now.element.animate({ transform: [shift(fromX - toX, fromY - toY), shift(0, 0)] }, GLIDE);
    return;
  }
  // In a reshape each square marches to its own place, and the body forms round them.
  const [from, to] = [inFile(old.squares, now.squares), inFile(now.squares, now.squares)];
  to.forEach((square, index) => {
    const [x, y] = from[Math.floor((index * from.length) / to.length)];
    const tile = shape("path", { class: `marcher ${now.colour}`, d: tiles([square]) });
    const start = shift((x - square[0]) * UNIT, (y - square[1]) * UNIT);
    play(tile, { transform: [start, shift(0, 0)] }, GLIDE);
  });
  now.element.animate({ opacity: [0, 0, 0, 1] }, GLIDE.duration);
}

/**
 * Sorted along the longer side of a formation, so that few paths to it cross.
 * @param {import("./squares.js").Square[]} squares
 * @param {import("./squares.js").Square[]} formation
 */
function inFile(squares, formation) {
  const { width, height } = frameOf(formation);
  const [along, across] = width > height ? [0, 1] : [1, 0];
  return [...squares].sort((a, b) => a[along] - b[along] || a[across] - b[across]);
}

/** @param {Partial<import("../live/events.js").GameEvent>[]} events */
export function floatNumbers(events) {
  for (const { effect, troop, amount } of events) {
    const squares = findTroop(troop)?.squares;
    if (!squares || (effect !== "damage" && effect !== "heal")) continue;
    const [x, y] = middleOf(squares);
    const text = shape("text", { x, y, class: effect === "heal" ? "floater healing" : "floater" });
    text.textContent = `${effect === "heal" ? "+" : "−"}${amount}`;
    const rise = { transform: [shift(0, 20), shift(0, -190)], opacity: [0, 1, 1, 1, 0] };
    play(text, rise, { duration: 1700, easing: "ease-out" });
  }
}

/**
 * Shows a roll on the map: arrows for each shot, and sparks wherever its troops touch.
 * @param {Partial<import("../live/events.js").GameEvent>} event
 */
export function showFighting({ effect, flights = [], between = [] }) {
  // A deed names its figure's troop and its target, which do not fight.
  if (effect === "no_fight") return;
  for (const [from, to] of flights) shootArrows(from, to);
  const [attacker, ...targets] = between;
  for (const target of targets) {
    if (!flights.some(([, to]) => to === target)) clash(attacker, target);
  }
}

/**
 * Two flights of arrows, which seem to rise and fall.
 * @param {string} shooterId
 * @param {string} targetId
 */
function shootArrows(shooterId, targetId) {
  const [from, to] = [findTroop(shooterId)?.squares, findTroop(targetId)?.squares];
  if (!from || !to) return;
  const count = Math.min(2 * from.length, MAX_ARROWS);
  for (let index = 0; index < count; index++) {
    const [[x, y], [endX, endY]] = [from, to].map((squares) =>
      middleOf([squares[Math.floor((index * squares.length) / count)]]).map(
        (at) => at + (Math.random() - 0.5) * 60,
      ),
    );
    const aim = `rotate(${Math.atan2(endY - y, endX - x)}rad)`;
    const transform = [0, 0.25, 0.5, 0.75, 1].map((part) => {
      const place = shift(x + (endX - x) * part, y + (endY - y) * part);
      return `${place} ${aim} scale(${0.8 + 3 * part * (1 - part)})`;
    });
    const timing = { duration: 540, delay: ((index * 7) % count) * 9 };
    const arrow = shape("path", { class: "arrow", d: ARROW });
    play(arrow, { transform, opacity: [0, 1, 1, 1, 1] }, { ...timing, fill: "backwards" });
  }
}

/**
 * Two troops strike at each other, and sparks fly along their front.
 * @param {string} oursId
 * @param {string} theirsId
 */
function clash(oursId, theirsId) {
  const [ours, theirs] = [findTroop(oursId), findTroop(theirsId)];
  if (!ours || !theirs) return;
  const pairs = ours.squares.flatMap((a) =>
    theirs.squares.filter((b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < 2).map((b) => [a, b]),
  );
  if (!pairs.length) return;
  const count = Math.min(pairs.length, MAX_SPARKS);
  for (let index = 0; index < count; index++) {
    const [x, y] = middleOf(pairs[Math.floor((index * pairs.length) / count)]);
    const transform = [0.2, 1.2, 0.7].map(
      (size) => `${shift(x, y)} rotate(${index + size}rad) scale(${size})`,
    );
    const timing = { duration: 380, delay: 120 + (index % 3) * 110 };
    const spark = shape("path", { class: "spark", d: SPARK });
    play(spark, { transform, opacity: [0, 1, 0] }, { ...timing, fill: "backwards" });
  }
  const [dx, dy] = [0, 1].map(
    (axis) => pairs.reduce((sum, [a, b]) => sum + b[axis] - a[axis], 0) / pairs.length,
  );
  [ours, theirs].forEach(({ element }, index) => {
    const step = index ? -LUNGE : LUNGE;
    const transform = [0, -1, 1, 0].map((part) => shift(dx * step * part, dy * step * part));
    element.animate({ transform }, { duration: 320, iterations: 2 });
  });
}

/**
 * A copy of a piece without its ids, so that no search for troops finds it.
 * @param {Element} element
 */
export function replica(element) {
  const copy = /** @type {SVGElement} */ (element.cloneNode(true));
  for (const name of ["id", "data-troop", "data-figure", "role", "aria-label"]) {
    copy.removeAttribute(name);
  }
  copy.classList.remove("lifted", "selected");
  return copy;
}

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function play(element, frames, timing) {
  byId("effects").append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}
