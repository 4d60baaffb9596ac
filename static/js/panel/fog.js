/** The GM's fog: its part of Battle settings, and laying one side's fog over the board. */

import { all, byId, markPressed, on, setChildren } from "../lib/dom.js";
import { clearFragment, loadFragment, markOutdated } from "../lib/fragments.js";
import { page, when } from "../lib/page.js";

const STORED = `fog-of:${page.key}`;

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

export function startFogControls() {
  on("input", "#fog-switch, #sight, #watchers-see", showSettings);
  on("click", "[data-sight]", ({ dataset }) => {
    input("sight").value = dataset.sight ?? "";
    input("sight").dispatchEvent(new Event("input", { bubbles: true }));
  });
  on("click", "[data-fog-of]", ({ dataset }) => {
    sessionStorage.setItem(STORED, dataset.fogOf ?? "");
    showOverlay();
  });
  when("changed", showOverlay);
  // htmx can abort a request only once the document has loaded.
  document.addEventListener("DOMContentLoaded", showOverlay);
}

function showSettings() {
  const [hasFog, side] = [input("fog-switch").checked, input("watchers-see").value];
  byId("sight-setting").hidden = !hasFog;
  // A side's view shows its hidden troops even without fog, so that choice stays on show.
  if (hasFog || !side) byId("watchers-setting").hidden = !hasFog;
  byId("watchers-warning").hidden = !side;
  markPressed("[data-sight]", ({ dataset }) => dataset.sight === input("sight").value.trim());
}

function showOverlay() {
  const [choices, loader] = [all("[data-fog-of]"), byId("fog-overlay")];
  const wanted = sessionStorage.getItem(STORED);
  const side = choices.some(({ dataset }) => dataset.fogOf === wanted) ? (wanted ?? "") : "";
  markPressed("[data-fog-of]", ({ dataset }) => dataset.fogOf === side);
  document.body.classList.toggle("fog-overlaid", Boolean(side));
  if (side) {
    // A push that redraws everything empties the layers.
    if (!byId("fog").firstElementChild) markOutdated(loader);
    loadFragment(loader, `fog/?${new URLSearchParams({ side })}`);
    return;
  }
  clearFragment(loader);
  for (const layer of all("#fog:not(:empty), #sightings:not(:empty)")) setChildren(layer, []);
}
