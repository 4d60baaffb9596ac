/** Shows why something was refused: in its form if it has one, otherwise as a toast. */

import { byId } from "./dom.js";

export const UNREACHABLE = "The server did not answer. Check that Battlemap is still running.";

export const HTMX_FAILURES = ["htmx:responseError", "htmx:sendError", "htmx:timeout"];

const toast = byId("toast");
let timer = 0;

document.addEventListener("close", placeToast, { capture: true });

/**
 * @param {string} message
 * @param {Element | null} [source]
 */
export function showError(message, source) {
  const slot = source?.isConnected && source.closest("form")?.querySelector(".error");
  if (slot) {
    slot.textContent = message;
    return;
  }
  if (!message) return;
  toast.textContent = message;
  toast.hidden = false;
  placeToast();
  clearTimeout(timer);
  timer = window.setTimeout(hideToast, Math.max(5000, 70 * message.length));
}

export const hideToast = () => toast.setAttribute("hidden", "");

/** Moves the toast into any open dialog, which would hide it from view and from screen readers. */
function placeToast() {
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
}

/** Background fragments fail silently, since the user did not ask for them. */
export function showFailedRequests() {
  for (const failure of HTMX_FAILURES) {
    document.addEventListener(failure, (/** @type {any} */ { detail, target }) => {
      const { xhr, requestConfig } = detail;
      if (target.matches("[data-fragment]")) return;
      const isRefusal = xhr.getResponseHeader("Content-Type") === "application/json";
      const message = isRefusal && JSON.parse(xhr.responseText).error?.message;
      showError(message || guessWhy(xhr.status, requestConfig.formData), target);
    });
  }
}

/**
 * @param {number} status Of an answer that gave no reason, or 0 if there was no answer.
 * @param {FormData} sent
 */
function guessWhy(status, sent) {
  const isUpload = [...sent.values()].some((value) => value instanceof File && value.size);
  if (isUpload && status !== 500) return whyUploadFailed(status);
  return status ? `That failed (${status}). Reload the page and retry.` : UNREACHABLE;
}

const REMEDY =
  "Cloudflare's takes at most 100 MB. Send a smaller file, or send it from the server's own computer.";

/**
 * Explains a failed upload that Battlemap itself did not refuse.
 * @param {number} status 0 if the connection was lost.
 */
export function whyUploadFailed(status) {
  if (status === 413) return `A proxy or tunnel refused the file as too large. ${REMEDY}`;
  const cause = status
    ? `A proxy or tunnel answered the upload in Battlemap's place (status ${status}).`
    : "The connection was lost during the upload.";
  return `${cause} If Battlemap is still running, the file may be too large for a proxy or tunnel. ${REMEDY}`;
}
