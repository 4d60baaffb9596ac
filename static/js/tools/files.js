/** Files and cells that are dropped or pasted onto the GM's page. */

import { all, byId, hit, on } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { fitMap } from "../map/camera.js";
import { offerArmy, startArmyForm } from "./army-form.js";
import { markDropTarget, ownerUnder, startArt, uploadArt } from "./art.js";
import { setTool } from "./toolbox.js";
import { upload } from "./upload.js";

const ARMY_LIST = /\.(csv|tsv|tab|txt|md|markdown|xlsx?|xlsm|ods)$/i;
const MAP_FILE = /\.(dd2vtt|df2vtt|uvtt|json)$/i;

export function startFiles() {
  startArt();
  startArmyForm();
  const holdsFiles = (/** @type {DragEvent} */ event) =>
    event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    const owner = ownerUnder(event);
    markDropTarget(owner);
    byId("viewport").classList.toggle("awaiting-file", !owner);
  });
  document.addEventListener("dragleave", stopAwaitingFile);
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    stopAwaitingFile();
    take([...(event.dataTransfer?.files ?? [])], ownerUnder(event)?.query);
  });
  document.addEventListener("paste", (event) => {
    if (hit(event, "input, textarea")) return;
    // Spreadsheets copy cells as both text and an image, so check the text first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.trim().includes("\n")) offerArmy({ text });
    else take([...(event.clipboardData?.files ?? [])]);
  });
  on("change", "#map-file", (/** @type {HTMLInputElement} */ input) => {
    if (input.files?.length) uploadMap(input.files[0]);
    input.value = "";
  });
}

function stopAwaitingFile() {
  markDropTarget();
  byId("viewport").classList.remove("awaiting-file");
}

/**
 * @param {File[]} files
 * @param {string} [owner] The troop, figure or side that they were dropped on.
 */
async function take(files, owner) {
  const [lists, pictures] = [true, false].map((is) =>
    files.filter((f) => ARMY_LIST.test(f.name) === is),
  );
  if (pictures[0]?.name.endsWith(".battlemap")) {
    return showError("That is a whole battle. Open it from the host's page, with “Open a file”.");
  }
  if (pictures.length > 1) return showError(`Drop one ${owner ? "picture" : "map"} at a time.`);
  const [picture] = pictures;
  if (picture && owner && !MAP_FILE.test(picture.name)) await uploadArt(picture, owner);
  else if (picture && mayReplaceMap(picture)) await uploadMap(picture);
  for (const file of lists) {
    await offerArmy({ file });
    // The next list waits until this one has been added or turned down.
    await new Promise((next) => byId("dialog").addEventListener("close", next, { once: true }));
  }
}

/** @param {File} file */
const mayReplaceMap = ({ name }) =>
  !all("#backdrop image").length || confirm(`Replace the map's picture with ${name}?`);

/** @param {File} file */
async function uploadMap(file) {
  /** @type {HTMLDialogElement} */ (byId("dialog")).close();
  const path = `map?${new URLSearchParams({ name: file.name })}`;
  if (!(await upload(file, path, "Preparing the map"))) return;
  setTool("map");
  fitMap();
}
