/** Keyboard shortcuts. Most click the button with a matching `data-shortcut`. */

import { all, byId, hit } from "../lib/dom.js";
import { keyName } from "../lib/key-names.js";
import { order } from "../live/commands.js";
import { mapArea, zoom } from "../map/camera.js";
import { select } from "../map/selection.js";
import {
  clickAtCursor,
  selectNextTroop,
  stepCursor,
  toggleDrag,
  visitOtherTroop,
} from "./cursor.js";
import { cancelGesture, currentGesture } from "./pointer.js";
import { currentTool, setTool } from "./toolbox.js";

const SHIFT_STEP = 5;
/** @type {Record<string, number[]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };
/** @type {Record<string, (event: KeyboardEvent) => void>} */
const ACTIONS = {
  n: ({ shiftKey }) => selectNextTroop(shiftKey ? -1 : 1),
  o: ({ shiftKey }) => visitOtherTroop(shiftKey ? -1 : 1),
  x: () => firstShown("#card .summary .matchup button", "#card .summary .gold:enabled")?.click(),
  g: () => firstShown("#offers .gold", "#prompts .gold:enabled")?.click(),
  i: () =>
    firstShown(
      "#prompts .gold:enabled",
      "#damage-area input",
      "#card :is(button, summary):not(:disabled)",
      "#action-panel :is(button, summary)",
    )?.focus(),
};

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const key = keyName(event);
    const field = hit(event, "input:not([type=checkbox]), select, textarea");
    if (document.querySelector("dialog[open]") || event.altKey) return;
    if (key === "escape") return cancel(field);
    if (event.ctrlKey || event.metaKey) {
      if ((key !== "z" && key !== "y") || (field && hasOwnUndo(field))) return;
      event.preventDefault();
      if (!event.repeat) undoOrRedo(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (!field && pressOnMap(key, event)) {
      event.preventDefault();
    } else if (field || event.repeat) {
      return;
    } else if (currentGesture()) {
      currentGesture()?.key?.(key);
    } else if (key in ACTIONS) {
      event.preventDefault();
      ACTIONS[key](event);
    } else {
      all("[data-shortcut]")
        .find((button) => button.dataset.shortcut === key)
        ?.click();
    }
  });
}

/**
 * Ctrl+Z in a text field undoes typing, unless the field's form has no unsent edits.
 * @param {HTMLElement} field
 */
function hasOwnUndo(field) {
  return field.matches(":read-write") && !field.closest("form[data-command]:not([data-touched])");
}

/**
 * Handles the cursor and zoom keys. Returns whether the key was one of them.
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function pressOnMap(key, event) {
  const viewport = byId("viewport");
  const isFocused = event.target === viewport || event.target === document.body;
  if (key in ARROWS && !hit(event, "#log-panel")) {
    const [dx, dy] = ARROWS[key].map((step) => step * (event.shiftKey ? SHIFT_STEP : 1));
    viewport.focus();
    stepCursor(dx, dy);
  } else if (key in ZOOMS) {
    const { x, y, width, height } = mapArea();
    zoom(ZOOMS[key], { clientX: x + width / 2, clientY: y + height / 2 });
  } else if (isFocused && (key === "enter" || key === " ")) {
    if (!event.repeat) (key === " " ? toggleDrag : clickAtCursor)(event);
  } else return false;
  return true;
}

/** @param {string[]} selectors In order of preference. */
function firstShown(...selectors) {
  return selectors.flatMap((selector) => all(selector)).find((element) => element.offsetParent);
}

/**
 * Sends the command directly, because the button is disabled until the last change is shown.
 * @param {"undo" | "redo"} type
 */
function undoOrRedo(type) {
  if (currentGesture()) cancelGesture();
  else if (document.getElementById(type)) order({ type });
}

/**
 * Esc cancels the first that applies: a drag, a field, a draft, a tool, the selection.
 * @param {HTMLElement | null} field
 */
function cancel(field) {
  if (currentGesture()) return cancelGesture();
  if (field) {
    /** @type {HTMLFormElement | null} */ (field.closest("form[data-save-on-leave]"))?.reset();
    return byId("viewport").focus();
  }
  if (!currentTool().clear?.() && !setTool("move")) select([]);
}
