/**
 * Floats each `[data-place]` element over the emptiest part of the table screen. The attribute
 * names the edge or corner that it prefers, such as "top" or "bottom left".
 */

import { all, byId } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { allTroops, figuresMatching, findTroop } from "../map/pieces.js";
import { frameOf } from "../map/squares.js";
import { actingSquares, mapFrame, onScreen, wholeScreen } from "./camera.js";
import { choosePlace, grown } from "./placement.js";

/** How long the picture must be still before a panel moves off troops that are not acting. */
const SETTLE_MS = 1500;
/** The room round a troop for its name and marks, in squares. */
const CLEARANCE = 0.9;
const GAP_EM = 0.5;

/** @type {Map<Element, import("./placement.js").Place>} */
const places = new Map();
let layout = "";
let settling = 0;
let isDue = false;

export function startPanels() {
  const observer = new ResizeObserver(arrangeSoon);
  for (const panel of all("[data-place]")) observer.observe(panel);
  when("looked", arrangeSoon);
  when("redrawn", arrangeSoon);
  document.addEventListener("htmx:afterSwap", arrangeSoon);
}

/** Waits for the next frame, by when a push's troops, camera and roll have all been set. */
function arrangeSoon() {
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    arrange(true);
    clearTimeout(settling);
    settling = window.setTimeout(() => arrange(false), SETTLE_MS);
  });
}

/** @param {boolean} onlyIfUrgent */
function arrange(onlyIfUrgent) {
  const around = surroundings();
  const shape = JSON.stringify([around.screen, document.body.classList.contains("side-margin")]);
  if (shape !== layout) places.clear();
  layout = shape;
  for (const panel of all(".panel")) panel.classList.toggle("empty", !hasContents(panel));
  fitTheLatestRoll();
  scrollToActiveTroop();
  for (const panel of all("[data-place]")) {
    const { offsetWidth: width, offsetHeight: height } = panel;
    if (!width || !height) {
      places.delete(panel);
      continue;
    }
    const wish = { width, height, preferred: preferredPlace(panel), current: places.get(panel) };
    const { place, box } = choosePlace(wish, around, onlyIfUrgent);
    panel.style.transform = `translate(${Math.round(box.left)}px, ${Math.round(box.top)}px)`;
    panel.classList.add("placed");
    places.set(panel, place);
    around.panels.push(box);
  }
}

/** @returns {import("./placement.js").Surroundings} */
function surroundings() {
  const square = onScreen(frameOf([[0, 0]])).width;
  const roomFor = (/** @type {import("../map/squares.js").Square[]} */ squares) =>
    grown(onScreen(frameOf(squares)), CLEARANCE * square);
  const figures = figuresMatching("[data-figure]").map((figure) => [figure.square]);
  const up = findTroop(all("#strip [aria-current]")[0]?.dataset.select);
  return {
    screen: wholeScreen(),
    gap: GAP_EM * Number.parseFloat(getComputedStyle(document.body).fontSize),
    map: onScreen(mapFrame()),
    pieces: [...allTroops().map((troop) => troop.squares), ...figures].map(roomFor),
    acting: [...actingSquares(), ...(up ? [up.squares] : [])].map(roomFor),
    panels: [],
  };
}

/** @type {(panel: HTMLElement) => import("./placement.js").Place} */
function preferredPlace({ dataset: { place = "" } }) {
  const along = (/** @type {string} */ start, /** @type {string} */ end) =>
    place.includes(start) ? 0 : place.includes(end) ? 1 : 0.5;
  return [along("left", "right"), along("top", "bottom")];
}

const hasContents = (/** @type {Element} */ panel) => Boolean(panel.textContent?.trim());

/** Makes all of the latest dice fit: by a wider panel before the text gets small. */
function fitTheLatestRoll() {
  const log = byId("log");
  document.body.classList.toggle("several-shown", all(".several", log).length > 0);
  for (const isWide of [false, true]) {
    byId("latest").classList.toggle("wide", isWide);
    for (let percent = 100; percent >= (isWide ? 40 : 80); percent -= 5) {
      log.style.fontSize = `${percent}%`;
      if (log.scrollHeight <= log.clientHeight) return;
    }
  }
}

/** A long order of play shows the active troop and those that follow it. */
function scrollToActiveTroop() {
  const [slot] = all("#strip [aria-current]");
  slot?.closest("ol")?.scrollTo(0, slot.offsetTop);
}
