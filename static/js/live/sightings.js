/** Announces what has come into sight, over a board's map. */

import { byId } from "../lib/dom.js";
import { isDragging, when } from "../lib/page.js";
import { bringIntoView } from "../map/camera.js";
import { findTroop } from "../map/pieces.js";
import { hasCue } from "./events.js";

const SHOWN_MS = 7000;

export function startSightingNews() {
  const news = byId("sighting-news");
  let timer = 0;
  const hide = () => news.setAttribute("hidden", "");
  when("changed", (/** @type {import("./updates.js").Push} */ { sighted, found = [], events }) => {
    if (hasCue(events, "taken_back")) hide();
    if (!sighted) return;
    news.textContent = sighted;
    news.hidden = false;
    clearTimeout(timer);
    timer = window.setTimeout(hide, SHOWN_MS);
    const squares = found.flatMap((id) => findTroop(id)?.squares ?? []);
    if (squares.length && !isDragging()) bringIntoView(squares);
  });
}
