/** Announces what has come into sight, over a board's map. */

import { all, byId } from "../lib/dom.js";
import { page, when } from "../lib/page.js";
import { bringIntoView } from "../map/camera.js";
import { findTroop } from "../map/pieces.js";
import { stepsAffected } from "./events.js";

const SHOWN_MS = 7000;

export function startSightingNews() {
  const news = byId("sighting-news");
  let timer = 0;
  const hide = () => news.setAttribute("hidden", "");
  when("changed", (/** @type {import("./updates.js").Push} */ { sighted, events = [] }) => {
    if (events.some((event) => stepsAffected(event)?.isTakenBack)) hide();
    if (!sighted) return;
    news.textContent = sighted;
    news.hidden = false;
    clearTimeout(timer);
    timer = window.setTimeout(hide, SHOWN_MS);
    showWhatWasFound(events);
  });
}

/**
 * Pans to the enemies that a player's own move has found. Nobody else's move shifts the map.
 * @param {import("./events.js").GameEvent[]} events
 */
function showWhatWasFound(events) {
  const troopsOf = (/** @type {string} */ kind) =>
    events.filter(({ type }) => type === kind).flatMap(({ troop }) => findTroop(troop) ?? []);
  const isOwnMove = page.role !== "gm" && troopsOf("moved").some((troop) => troop.isCommanded);
  const squares = troopsOf("sighted").flatMap((troop) => troop.squares);
  if (isOwnMove && squares.length && !all("#viewport.dragging").length) bringIntoView(squares);
}
