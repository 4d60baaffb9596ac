/** The GM's two modes, Prepare and Play, which differ only in the tools that the rail shows. */

import { all, byId, markPressed } from "../lib/dom.js";

/** @param {string} mode */
export function showMode(mode) {
  byId("rail").dataset.mode = mode;
  markPressed("#modes button", ({ dataset }) => dataset.mode === mode);
}

/**
 * The one mode that has a tool, or undefined if both have it.
 * @param {string} tool
 */
export const modeOf = (tool) => all(`#rail [data-tool="${tool}"]`)[0]?.dataset.onlyIn;
