/** The bursts, cones and lines on the map. The server says what each covers. */

import { randomId, throttled } from "../lib/dom.js";
import { announce, page, when } from "../lib/page.js";
import { speak } from "../lib/speech.js";
import { drawAreas, startAreaLabels } from "../map/area-drawing.js";
import { signal } from "./connection.js";

/**
 * @import {Square} from "../map/squares.js"
 * @typedef {{shape: string, start: Square, end: Square}} Area
 * @typedef {{id: string, name: string, count: string, colour: string}} CoveredTroop
 * @typedef {object} LaidArea
 * @property {Area} area
 * @property {string | null} side
 * @property {string} author
 * @property {import("./signals.js").Sender} sender
 * @property {string} words
 * @property {string} path
 * @property {Square[]} corners
 * @property {CoveredTroop[]} troops
 */

/** The server drops an area whose author it has not heard from for a while. */
const RENEW_MS = 5000;
const LINGER_MS = 120_000;
/** A screen reader is told of an area once it has stopped changing. */
const SETTLE_MS = 600;

/** @type {LaidArea[]} */
let areas = [];
let speechTimer = 0;

const send = throttled(60, signal);

export const laidAreas = () => areas;

export const ownArea = () => areas.find((laid) => laid.author === storedAuthor());

export function startAreas() {
  startAreaLabels();
  when("areas", show);
  when("connected", renew);
  setInterval(renew, RENEW_MS);
}

/** @param {Area} area */
export function layArea(area) {
  const author = storedAuthor() ?? randomId();
  sessionStorage.setItem(`area-author:${page.key}`, author);
  send({ type: "lay_area", author, area });
}

/** This page's own, even if the server has yet to show it. */
export function clearOwnArea() {
  send({ type: "clear_area", author: storedAuthor() });
}

/** @param {LaidArea} laid */
export function clearArea({ author, side }) {
  signal({ type: "clear_area", author, side });
}

/** It is stored so that an area is still this page's after a reload. */
const storedAuthor = () => sessionStorage.getItem(`area-author:${page.key}`);

/** The server forgets all areas when the last page leaves, so a reload must bring this one back. */
function storeOwnArea() {
  sessionStorage.setItem(
    `area:${page.key}`,
    JSON.stringify({ area: ownArea()?.area, at: Date.now() }),
  );
}

function storedArea() {
  const { area, at } = JSON.parse(sessionStorage.getItem(`area:${page.key}`) ?? "{}");
  return Date.now() - at < LINGER_MS ? area : undefined;
}

function renew() {
  const area = ownArea()?.area ?? storedArea();
  if (area) signal({ type: "lay_area", author: storedAuthor(), area, is_renewal: true });
  if (ownArea()) storeOwnArea();
}

/** @param {{areas: LaidArea[]}} message */
function show(message) {
  /** @type {(laid: LaidArea) => string} */
  const placeOf = ({ author, area }) => JSON.stringify([author, area]);
  const before = areas.map(placeOf);
  areas = message.areas;
  storeOwnArea();
  drawAreas(areas);
  const moved = areas.find((laid) => !before.includes(placeOf(laid)));
  if (!moved) return;
  announce("pointed", moved.corners);
  const troops = moved.troops.map(({ name, count }) => ` ${name} ${count}.`).join("");
  clearTimeout(speechTimer);
  speechTimer = window.setTimeout(
    speak,
    SETTLE_MS,
    `${moved.sender.name}: ${moved.words}.${troops}`,
  );
}
