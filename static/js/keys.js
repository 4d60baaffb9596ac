/** Keyboard shortcuts. Most just press the button that carries their key. */

import { order } from "./commands.js";
import { all, hit } from "./dom.js";
import { cancelGesture, currentGesture } from "./map/pointer.js";
import { select } from "./map/selection.js";
import { currentTool, takeTool } from "./tools/toolbox.js";

export function startKeys() {
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const field = hit(event, "input:not([type=checkbox]), select, textarea");
    if (document.querySelector("dialog[open]") || event.altKey) return;
    if (key === "escape") return stepBack(field);
    if (event.ctrlKey || event.metaKey) {
      // A field keeps its own undo only while it holds something unsent.
      if ((key !== "z" && key !== "y") || field?.closest("[data-touched]")) return;
      event.preventDefault();
      if (!event.repeat) travel(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (field || event.repeat) {
      return;
    } else if (currentGesture()) {
      currentGesture()?.key?.(key);
    } else {
      all("[data-shortcut]")
        .find((button) => button.dataset.shortcut === key)
        ?.click();
    }
  });
}

/**
 * It does not press the button, which is disabled until the step just taken has been shown.
 * @param {"undo" | "redo"} type
 */
function travel(type) {
  if (currentGesture()) cancelGesture();
  else if (document.getElementById(type)) order({ type });
}

/**
 * Esc gives up the innermost thing: a drag, a field, a draft, a tool, and last the selection.
 * @param {HTMLElement | null} field
 */
function stepBack(field) {
  if (currentGesture()) return cancelGesture();
  if (field) {
    /** @type {HTMLFormElement | null} */ (field.closest("form[data-save-on-leave]"))?.reset();
    return field.blur();
  }
  if (!currentTool().clear?.() && !takeTool("move")) select([]);
}
