import { all, byId, markPressed, on } from "../lib/dom.js";
import { isSettingUp, page, when } from "../lib/page.js";
import { withdraw } from "../live/proposal.js";
import { addFigureTool, addTroopTool } from "./add.js";
import { diceTool } from "./dice.js";
import { showHint } from "./hint.js";
import { lineTool } from "./line.js";
import { mapTool } from "./map.js";
import { modeOf, showMode } from "./modes.js";
import { moveTool, reshapeTool, selectTool } from "./move.js";
import { placePickers } from "./place-pickers.js";
import { pointTool } from "./point.js";
import { redrawTool } from "./redraw.js";
import { scenarioTool } from "./scenario.js";
import { suggestionTool } from "./suggest.js";

/**
 * @import {Press} from "./pointer.js"
 * @typedef {object} Tool
 * @property {(press: Press) => import("./pointer.js").Gesture | null} drag Null pans the map.
 * @property {(press: Press) => void} tap
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {() => void} [reselect] The selection has changed.
 * @property {() => void} [refresh] The battle or the Place freely switch has changed.
 * @property {(troop: string | undefined) => HTMLElement | undefined} [aim] What a tap would hit.
 * @property {() => boolean} [clear] Discards any draft. Returns whether there was one.
 */

/** @type {Record<string, Tool>} */
const TOOLS = {
  move: moveTool,
  select: selectTool,
  reshape: reshapeTool,
  redraw: redrawTool,
  line: lineTool,
  point: pointTool,
  dice: diceTool,
  add: addTroopTool,
  figure: addFigureTool,
  ...placePickers(() => setTool("move")),
  map: mapTool,
  scenario: scenarioTool,
  suggestion: suggestionTool(() => setTool("move")),
};

const toolName = () => byId("viewport").dataset.tool ?? "move";

export const currentTool = () => TOOLS[toolName()];

export function startToolbox() {
  on("click", "button[data-tool]", (button) => setTool(button.dataset.tool ?? "move"));
  on("change", "#place-freely", () => currentTool().refresh?.());
  on("click", "#modes button", (button) => setMode(button.dataset.mode ?? "play"));
  let wasSettingUp = isSettingUp();
  when("changed", () => {
    if (wasSettingUp && !isSettingUp()) setTool("move");
    if (wasSettingUp !== isSettingUp() && page.role === "gm") {
      setMode(isSettingUp() ? "prepare" : "play");
    }
    wasSettingUp = isSettingUp();
    currentTool().refresh?.();
  });
  when("selected", () => currentTool().reselect?.());
}

/** @param {string} mode */
function setMode(mode) {
  if ((modeOf(toolName()) ?? mode) !== mode) setTool("move");
  showMode(mode);
}

/**
 * Switches mode if need be. Returns whether the tool changed.
 * @param {string} name
 */
export function setTool(name) {
  if (name === toolName()) return false;
  currentTool().leave?.();
  withdraw();
  byId("viewport").dataset.tool = name;
  const mode = modeOf(name);
  if (mode) showMode(mode);
  showPressed(name);
  showHint();
  currentTool().enter?.();
  return true;
}

/**
 * The rail's one Shape button stands for the three tools in #shape-tools.
 * @param {string} name
 */
function showPressed(name) {
  markPressed(":is(#rail, #shape-tools) [data-tool]", ({ dataset }) => dataset.tool === name);
  const isShaping = all("#shape-tools [aria-pressed=true]").length > 0;
  byId("shape-tools").hidden = !isShaping;
  all("[aria-controls=shape-tools]")[0].setAttribute("aria-pressed", `${isShaping}`);
  if (isShaping) byId("shape-tools").scrollIntoView({ block: "nearest" });
}
