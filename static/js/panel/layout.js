/** Classes on the body that say what the page holds, since Firefox 115 has no `:has`. */

import { all, byId, on } from "../lib/dom.js";

const CLASSES = {
  building: "#tool-panel [data-derive], #edit-box[open] [data-derive]",
  "card-has-action": "#card .summary .gold:enabled",
  "has-picture": "#backdrop image",
  "has-strip": "#strip > *",
  making: "#tool-panel > *, #character-box[open], #edit-box[open]",
  "placing-freely": "#place-freely:checked",
  prompting: "#prompts form",
  spreading: "#action-panel .spread",
};

export function startLayout() {
  const observer = new MutationObserver(setClasses);
  const changes = { childList: true, subtree: true, attributeFilter: ["open", "disabled"] };
  for (const id of ["action-panel", "backdrop", "strip"]) observer.observe(byId(id), changes);
  on("change", "#menu input", setClasses);
  // Browsers restore checkboxes after a reload, without a change event.
  window.addEventListener("pageshow", setClasses);
  setClasses();
}

function setClasses() {
  for (const [name, selector] of Object.entries(CLASSES)) {
    document.body.classList.toggle(name, all(selector).length > 0);
  }
}
