/** Announces what has come into sight, over a board's map. */

import { byId } from "../lib/dom.js";
import { when } from "../lib/page.js";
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
  });
}
