/** Keyboard shortcuts. Most just press the button that carries their key. */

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
    if (field) return;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      cancelGesture();
      all(key === "y" || event.shiftKey ? "#redo" : "#undo")[0]?.click();
    } else if (currentGesture()) {
      currentGesture()?.key?.(key);
    } else if (!event.repeat) {
      all("[data-shortcut]")
        .find((button) => button.dataset.shortcut === key)
        ?.click();
    }
  });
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
