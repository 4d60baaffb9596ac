/** Sends a file to the API, and shows its progress. */

import { all, byId, randomId } from "../lib/dom.js";
import { hideToast, showError, whyUploadFailed } from "../lib/errors.js";
import { page } from "../lib/page.js";
import { shownVersion, untilShown } from "../live/updates.js";

/** @type {{contents: string, id: string, version: number} | undefined} */
let unanswered;

/**
 * Resolves to whether the file was accepted, once the page shows the result or the refusal.
 * @param {File} file
 * @param {string} path Relative to `api/battle/`.
 * @param {string} whileWaiting Shown while the server reads the file.
 */
export async function upload(file, path, whileWaiting) {
  hideToast();
  const box = byId("upload");
  const [words, bar] = /** @type {[HTMLElement, HTMLProgressElement]} */ (all("*", box));
  box.hidden = false;
  words.textContent = `Sending ${file.name}`;
  bar.value = 0;
  // Unlike fetch, XMLHttpRequest reports upload progress.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => bar.setAttribute("value", `${loaded / total}`);
  request.upload.onload = () => {
    words.textContent = whileWaiting;
    bar.removeAttribute("value");
  };
  request.open("POST", `${page.rootUrl}api/battle/${path}`);
  request.setRequestHeader("Authorization", `Bearer ${page.key}`);
  request.setRequestHeader("Idempotency-Key", idFor(file, path));
  request.responseType = "json";
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  box.hidden = true;
  // A proxy's sign-in page may come with status 200.
  const version = request.response?.version;
  if (version) unanswered = undefined;
  if (version) await untilShown(version);
  else showError(request.response?.error?.message ?? whyUploadFailed(request.status));
  return Boolean(version);
}

/**
 * A file that is sent again for want of an answer keeps its id, so that it makes one step.
 * Two steps later the first may have been undone, so it then counts as a new upload.
 * @type {(file: File, path: string) => string}
 */
function idFor(file, path) {
  const contents = JSON.stringify([path, file.name, file.size, file.lastModified]);
  if (unanswered?.contents !== contents || shownVersion() > unanswered.version + 1)
    unanswered = { contents, id: randomId(), version: shownVersion() };
  return unanswered.id;
}
