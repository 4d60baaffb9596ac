/** The Scenario tool: its panel sets up goals, and its brush paints zones. */

import { all, byId, on, randomId } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { brushTool } from "./brush-tool.js";
import { paintBrush } from "./brushes.js";
import { showHint } from "./hint.js";

/** @typedef {{zone: string, action: string}} Choice The action is `new`, `paint` or `erase`. */

/** @type {Choice | null} With none, dragging pans. */
let chosen = null;
let isSideChosen = false;

export const scenarioTool = brushTool("scenario/", brush, () => choose(null));

const nameField = () => /** @type {HTMLInputElement[]} */ (all("#new-zone-name"))[0];
const buttons = () => all("#tool-panel [data-zone-brush]");

/** @type {(button: HTMLElement, choice: Choice | null) => boolean} */
const standsFor = ({ dataset }, choice) =>
  dataset.zoneBrush === choice?.action && (!dataset.zone || dataset.zone === choice?.zone);

function brush() {
  if (!chosen) return undefined;
  const erase = chosen.action === "erase";
  const name = (chosen.action === "new" && nameField().value.trim()) || undefined;
  const command = { type: "paint_zone", zone: chosen.zone, erase, name };
  return paintBrush(command, erase ? "paint open" : "paint zone");
}

/** @param {Choice | null} choice */
function choose(choice) {
  const pressed = buttons().find((button) => standsFor(button, choice));
  chosen = pressed ? choice : null;
  for (const button of buttons()) button.setAttribute("aria-pressed", `${button === pressed}`);
  byId("viewport").dataset.brush = chosen ? "zone" : "";
  showHint({ hint: pressed?.dataset.hint });
}

function startZone() {
  if (chosen?.action !== "new") choose({ zone: randomId(), action: "new" });
}

/** A siege is for the second side, unless the GM has chosen one. */
function offerUsualSide() {
  const [scenario] = all("#scenario-choice :checked");
  if (!scenario || isSideChosen) return;
  const side = /** @type {HTMLSelectElement} */ (byId("scenario-side"));
  side.selectedIndex = Number(scenario.dataset.usualSide);
}

on("click", "[data-zone-brush]", (button) => {
  const { zone, zoneBrush: action = "" } = button.dataset;
  if (zone) choose(standsFor(button, chosen) ? null : { zone, action });
  else startZone();
});
on("click", "#scenario-warnings", () =>
  all("#scenario h2")[0]?.scrollIntoView({ block: "nearest" }),
);
on("input", "#new-zone-name", startZone);
on("change", "#scenario-side", () => {
  isSideChosen = true;
});
on("change", "#scenario-choice", offerUsualSide);
when("redrawn", () => {
  if (!scenarioTool.isOpen()) return;
  // The first stroke makes the zone, and later ones add to it.
  if (chosen?.action === "new" && buttons().some(({ dataset }) => dataset.zone === chosen?.zone)) {
    nameField().value = "";
    chosen.action = "paint";
  }
  choose(chosen);
  // With goals, the panel comes with their side selected.
  if (!all("#scenario-side [selected]").length) offerUsualSide();
});
