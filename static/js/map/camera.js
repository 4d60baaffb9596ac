/** Pans and zooms the board, and converts between screen positions and squares. */

import { byId } from "../lib/dom.js";
import { announce, when } from "../lib/page.js";
import { mapSize } from "./pieces.js";
import { frameOf, middleOf, UNIT } from "./squares.js";
import { slideStage } from "./stage.js";
import { startSurround } from "./surround.js";

/** @import {Frame, Square} from "./squares.js" */
/**
 * @typedef {object} Spot A place under the pointer.
 * @property {Square} square
 * @property {number} x In SVG units.
 * @property {number} y
 * @property {number} clientX
 * @property {number} clientY
 */

const MARGIN = 10;
const LARGEST_SCALE = 2;
/** How much of the map, in pixels, must stay in view. */
const MIN_VISIBLE = 80;

const EDGE = 24;
/** Pixels a millisecond. */
const EDGE_SPEED = 0.42;
const SMALLEST_TOUCHABLE = 20;

const camera = { x: 0, y: 0, scale: 1, isFitted: true };

export function startCamera() {
  const observer = new ResizeObserver(() => (camera.isFitted ? fitMap() : pan(0, 0)));
  observer.observe(byId("map-area"));
  when("changed", () => camera.isFitted && fitMap());
  startSurround();
  fitMap();
}

/** The part of the window that no panel can cover. */
export const mapArea = () => byId("map-area").getBoundingClientRect();

export function fitMap() {
  const [{ width, height }, area] = [mapSize(), areaInView()];
  const scale = fittingScale();
  const x = area.left + (area.width - width * scale) / 2;
  const y = area.top + (area.height - height * scale) / 2;
  Object.assign(camera, { x, y, scale, isFitted: true });
  draw();
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  const [{ width, height }, area] = [mapSize(), areaInView()];
  camera.x = Math.min(
    Math.max(camera.x + dx, area.left + MIN_VISIBLE - width * camera.scale),
    area.right - MIN_VISIBLE,
  );
  camera.y = Math.min(
    Math.max(camera.y + dy, area.top + MIN_VISIBLE - height * camera.scale),
    area.bottom - MIN_VISIBLE,
  );
  camera.isFitted = false;
  draw();
}

/**
 * Pans one step if a drag is at or past the edge of the map's area. Returns whether it panned.
 * @param {{clientX: number, clientY: number}} point
 * @param {{clientX: number, clientY: number}} from The start, to ignore drags along an edge.
 * @param {number} elapsed Milliseconds since the last step.
 */
export function scrollToward({ clientX, clientY }, from, elapsed) {
  const stride = EDGE_SPEED * elapsed;
  const [{ width, height }, area, inView] = [mapSize(), mapArea(), areaInView()];
  /** @type {(at: number, moved: number, room: number, start: number, size: number) => number} */
  const step = (at, moved, room, start, size) => {
    if (at < EDGE && moved < -EDGE && start < 0) return stride;
    return at > room - EDGE && moved > EDGE && start + size * camera.scale > room ? -stride : 0;
  };
  const [left, top] = [camera.x - inView.left, camera.y - inView.top];
  const dx = step(clientX - area.left, clientX - from.clientX, area.width, left, width);
  const dy = step(clientY - area.top, clientY - from.clientY, area.height, top, height);
  if (dx || dy) pan(dx, dy);
  return Boolean(dx || dy);
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} about
 */
export function zoom(factor, about) {
  const { x, y } = spotAt(about);
  const scale = Math.min(Math.max(camera.scale * factor, fittingScale() / 2), LARGEST_SCALE);
  const growth = scale - camera.scale;
  camera.scale = scale;
  pan(-x * growth, -y * growth);
}

/**
 * @param {{clientX: number, clientY: number}} point
 * @returns {Spot}
 */
export function spotAt({ clientX, clientY }) {
  const view = viewBox();
  const x = (clientX - view.left - camera.x) / camera.scale;
  const y = (clientY - view.top - camera.y) / camera.scale;
  return { square: [Math.floor(x / UNIT), Math.floor(y / UNIT)], x, y, clientX, clientY };
}

/**
 * Zooms in on some squares if they are too small to touch.
 * @param {Square[]} squares
 */
export function zoomToTouchable(squares) {
  if (!squares.length || camera.scale * UNIT >= SMALLEST_TOUCHABLE) return;
  const [[x, y], area, { width, height }] = [middleOf(squares), areaInView(), mapSize()];
  camera.scale = Math.max(SMALLEST_TOUCHABLE / UNIT, Math.min(area.height / height, 0.3));
  /** @type {(at: number, room: number, size: number) => number} */
  const start = (at, room, size) =>
    Math.min(0, Math.max(room / 2 - at * camera.scale, room - size * camera.scale));
  camera.x = area.left + start(x, area.width, width);
  camera.y = area.top + start(y, area.height, height);
  pan(0, 0);
}

/**
 * Where some squares are on the screen.
 * @param {Square[]} squares
 */
export function screenBox(squares) {
  const [view, size] = [viewBox(), UNIT * camera.scale];
  const { x, y, width, height } = frameOf(squares);
  const [left, top] = [camera.x + (x - width / 2) * size, camera.y + (y - height / 2) * size];
  return new DOMRect(view.left + left, view.top + top, width * size, height * size);
}

/**
 * Pans just enough to show some squares.
 * @param {Square[]} squares
 */
export function bringIntoView(squares) {
  const [box, view] = [screenBox(squares), mapArea()];
  const dx = Math.max(view.left + EDGE - box.left, Math.min(view.right - EDGE - box.right, 0));
  const dy = Math.max(view.top + EDGE - box.top, Math.min(view.bottom - EDGE - box.bottom, 0));
  if ((dx || dy) && !camera.isFitted) pan(dx, dy);
}

/**
 * Zooms out, if it must, and pans until all the squares show.
 * @param {Square[]} squares
 */
export function bringAllIntoView(squares) {
  if (camera.isFitted) return;
  const [box, view] = [screenBox(squares), mapArea()];
  const room = Math.min((view.width - 2 * EDGE) / box.width, (view.height - 2 * EDGE) / box.height);
  if (room < 1) zoom(room, { clientX: box.left, clientY: box.top });
  bringIntoView(squares);
}

/** @returns {Frame} What is in view, in squares. */
export function currentFrame() {
  const [{ left, top, width, height }, size] = [areaInView(), UNIT * camera.scale];
  const [x, y] = [(left + width / 2 - camera.x) / size, (top + height / 2 - camera.y) / size];
  return { x, y, width: width / size, height: height / size };
}

const viewBox = () => byId("viewport").getBoundingClientRect();

/** The map's area measured from the viewport's corner, as the camera is. */
function areaInView() {
  const [area, view] = [mapArea(), viewBox()];
  return new DOMRect(area.x - view.x, area.y - view.y, area.width, area.height);
}

function fittingScale() {
  const [{ width, height }, area] = [mapSize(), mapArea()];
  const scale = Math.min((area.width - 2 * MARGIN) / width, (area.height - 2 * MARGIN) / height);
  return Math.max(scale, 0.005);
}

function draw() {
  slideStage(camera, viewBox(), camera.isFitted);
  announce("looked");
}
