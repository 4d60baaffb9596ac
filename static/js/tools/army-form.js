/** The Armies dialog's list, which is a file or pasted cells, whichever came last. */

import { all, byId, on } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { page } from "../lib/page.js";
import { setTool } from "./toolbox.js";

export function startArmyForm() {
  on("input", "#army [name=cells]", () => setField("file", ""));
  on("input", "#army [name=file]", () => startList(""));
  on("change", "#army [name=file]", holdCopy);
  on("paste", "#army [name=cells]", (/** @type {HTMLTextAreaElement} */ cells) => {
    if (cells.selectionEnd - cells.selectionStart === cells.value.length) startList("");
  });
  on("done", "#army", () => setTool("move"));
}

/** @param {{file?: File, text?: string}} list */
export async function offerArmy({ file, text = "" }) {
  if (!all("dialog[open] #army [name=cells]").length) {
    await /** @type {any} */ (window).htmx.ajax("GET", `${page.battleUrl}armies/`, "#dialog");
  }
  const [input] = /** @type {HTMLInputElement[]} */ (all("#army [name=file]"));
  hold(input, file);
  startList(text);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {string} name
 * @param {string} value
 */
function setField(name, value) {
  /** @type {HTMLInputElement[]} */ (all(`#army [name=${name}]`))[0].value = value;
}

/**
 * Replaces the input's file with a copy. Otherwise browsers fire no change event when the same
 * file is chosen again, and refuse to send a file that has been edited since.
 * @param {HTMLInputElement} input
 */
async function holdCopy(input) {
  const file = input.files?.[0];
  const bytes = await file?.arrayBuffer().catch(() => null);
  if (file && bytes && input.files?.[0] === file) hold(input, new File([bytes], file.name));
}

/**
 * @param {HTMLInputElement} input
 * @param {File} [file]
 */
function hold(input, file) {
  const chosen = new DataTransfer();
  if (file) chosen.items.add(file);
  input.files = chosen.files;
}

/**
 * Drops the column choices too, because they belong to the previous list.
 * @param {string} cells
 */
function startList(cells) {
  setField("cells", cells);
  showError("", byId("army"));
  for (const choice of all("#army-reading select")) choice.setAttribute("disabled", "");
}
