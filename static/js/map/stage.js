/** Cameras move the #stage wrapper, because changing the viewBox repaints everything. */

import { byId } from "../lib/dom.js";

/** Soldiers are only noise at under 12 pixels a square, and names at under 6. */
const [FAR_SCALE, FARTHEST_SCALE] = [0.12, 0.06];

/** @param {string} transform */
export function placeStage(transform) {
  const stage = byId("stage");
  stage.style.transform = transform;
  // A sliding stage changes its detail only when it is painted anyway.
  const { a, b } = new DOMMatrix(transform);
  const scale = painted.scale || Math.hypot(a, b);
  stage.classList.toggle("far", scale < FAR_SCALE);
  stage.classList.toggle("farthest", scale < FARTHEST_SCALE);
  if (stage.classList.contains("placed")) return;
  stage.classList.add("placed");
  byId("board").removeAttribute("viewBox");
}

const SETTLE_MS = 300;
const MAX_STRETCH = 2;

/** @typedef {{x: number, y: number, scale: number}} Camera */

/** @type {Camera} Where the camera was when the board was last painted. */
let painted = { x: 0, y: 0, scale: 0 };
let settling = 0;

/**
 * Moves the stage with a CSS transform. The stage extends one viewport past each edge, so it is
 * repainted only when an edge or blur would show, or when the camera stops.
 * @param {Camera} camera
 * @param {DOMRect} view
 * @param {boolean} isAtRest
 */
export function slideStage(camera, view, isAtRest) {
  clearTimeout(settling);
  const stretch = camera.scale / painted.scale;
  const [x, y] = [camera.x - painted.x * stretch, camera.y - painted.y * stretch];
  /** @type {(at: number, length: number) => boolean} */
  const covers = (at, length) => at <= length * stretch && at + 2 * length * stretch >= length;
  const willDo = stretch < MAX_STRETCH && covers(x, view.width) && covers(y, view.height);
  if (isAtRest || !willDo) return paint(camera);
  // Fractional offsets would blur the map and draw more slowly.
  placeStage(`translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${stretch})`);
  if (stretch !== 1) settling = window.setTimeout(() => paint(camera), SETTLE_MS);
}

/** @param {Camera} camera */
function paint({ x, y, scale }) {
  painted = { x, y, scale };
  byId("stage").classList.add("sheet");
  for (const id of ["board", "gestures"]) {
    byId(id).style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
  placeStage("translate(0, 0)");
}
