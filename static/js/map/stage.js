/** The wrapper that cameras transform; changing the viewBox would repaint everything. */

import { byId } from "../dom.js";

/** @param {string} transform */
export function placeStage(transform) {
  const stage = byId("stage");
  stage.style.transform = transform;
  if (stage.classList.contains("placed")) return;
  stage.classList.add("placed");
  byId("board").removeAttribute("viewBox");
}
