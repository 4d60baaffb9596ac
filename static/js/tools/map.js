/** The Map tool: whichever brush is chosen in its panel is used on the ground. */

import { all, byId, on } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { brushTool } from "./brush-tool.js";
import { alignBrush, heightBrush, labelBrush, terrainBrush, wallBrush } from "./brushes.js";
import { showHint } from "./hint.js";

/** @type {Record<string, (value: string) => import("./brushes.js").Brush>} */
const BRUSHES = {
  terrain: terrainBrush,
  height: heightBrush,
  wall: wallBrush,
  label: labelBrush,
  align: () => alignBrush(() => choose("")),
};

/** The `data-brush` of the chosen button. With none, dragging pans. */
let chosen = "";

export const mapTool = brushTool("map/", brush, () => choose(""));

function brush() {
  const [kind, value] = chosen.split(" ");
  return BRUSHES[kind]?.(value);
}

/** @param {string} name */
function choose(name) {
  chosen = name;
  let hint = "Choose a brush in the panel, or drop a map file here.";
  for (const button of all("#tool-panel [data-brush]")) {
    button.setAttribute("aria-pressed", `${button.dataset.brush === name}`);
    if (button.dataset.brush === name) hint = button.dataset.hint ?? "";
  }
  byId("viewport").dataset.brush = name.split(" ")[0];
  if (mapTool.isOpen()) showHint({ hint });
}

on("click", "#tool-panel [data-brush]", ({ dataset }) =>
  choose(dataset.brush === chosen && chosen !== "label" ? "" : (dataset.brush ?? "")),
);
on("input", "#label-text", () => choose("label"));
when("redrawn", () => mapTool.isOpen() && choose(chosen));
