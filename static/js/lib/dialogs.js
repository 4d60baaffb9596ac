/** The page's one dialog, which opens whenever something is swapped into it. */

import { byId, create, on, pause } from "./dom.js";
import { when } from "./page.js";

export function startDialogs() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  // Only a swap of the whole dialog opens it, so a late update cannot reopen it.
  dialog.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === dialog && !dialog.open) dialog.showModal();
  });
  dialog.addEventListener("done", () => dialog.close());
  on("click", "[data-close]", () => dialog.close());
  when("accepted", (form) => dialog.contains(form ?? null) && dialog.close());
  on("click", "[data-copy]", copy);
  on("focusin", "input[readonly]", (/** @type {HTMLInputElement} */ input) => input.select());
}

/** @param {HTMLElement} button */
async function copy(button) {
  const text = button.dataset.copy ?? "";
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers withhold the clipboard on a local network's plain http, and may refuse it anywhere.
    const holder = create("input", { value: text });
    button.after(holder);
    holder.select();
    document.execCommand("copy");
    holder.remove();
  }
  button.textContent = "Copied";
  await pause(1500);
  button.textContent = "Copy link";
}
