/** The troops or figure selected on this page. The server does not store this. */

import { all, on } from "../lib/dom.js";
import { announce, when } from "../lib/page.js";
import { findTroop, troopElements } from "./pieces.js";

/** @type {{troops: string[], figure: string, deed: string}} */
export const selection = { troops: [], figure: "", deed: "" };

export function startSelection() {
  when("redrawn", highlight);
  on("click", "[data-select]", (button) => select([button.dataset.select ?? ""]));
  on("click", "[data-select-figure]", (button) => select([], button.dataset.selectFigure));
}

/**
 * @param {string[]} troops
 * @param {string} [figure]
 * @param {string} [deed] The name of the figure's deed that waits for a target.
 */
export function select(troops, figure = "", deed = "") {
  if (JSON.stringify({ troops, figure, deed }) === JSON.stringify(selection)) return;
  Object.assign(selection, { troops, figure, deed });
  highlight();
  announce("selected");
}

/** @param {string} id */
export function toggleSelected(id) {
  const others = selection.troops.filter((other) => other !== id);
  select(others.length < selection.troops.length ? others : [...others, id]);
}

/** The selected troops that are on the map and that this user may command. */
export function commandedSelection() {
  return selection.troops.flatMap((id) => findTroop(id) ?? []).filter((t) => t.isCommanded);
}

function highlight() {
  for (const element of troopElements()) {
    element.classList.toggle("selected", selection.troops.includes(element.dataset.troop ?? ""));
  }
  for (const element of all("#figures > [data-figure]")) {
    element.classList.toggle("selected", element.dataset.figure === selection.figure);
  }
}
