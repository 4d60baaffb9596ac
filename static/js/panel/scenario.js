/** Opens the briefing, the result and the GM's ruling: on request, and the first two when new. */

import { all, byId, on } from "../lib/dom.js";
import { isDragging, page, when } from "../lib/page.js";
import { forgetIfEmpty, isUnread, markRead } from "../lib/read-once.js";
import { hasCue } from "../live/events.js";

const dialogOf = (/** @type {string} */ region) =>
  /** @type {HTMLDialogElement} */ (byId(region).closest("dialog"));

export function startScenario() {
  on("click", ".scenario-dialog button", (button) => button.closest("dialog")?.close());
  on("click", "[data-opens]", ({ dataset }) => open(dataset.opens ?? ""));
  for (const dialog of all("dialog")) dialog.addEventListener("close", refresh);
  when("changed", ({ events }) => {
    // The GM has no need to be shown what they have just written.
    if (page.role === "gm") markRead("briefing");
    if (hasCue(events, "fog_gone")) {
      markRead("result");
      dialogOf("result").close();
    }
    refresh();
  });
  refresh();
}

function refresh() {
  for (const button of all("[data-opens]")) {
    const region = button.dataset.opens ?? "";
    button.hidden = !byId(region).firstElementChild;
    if (button.hidden) dialogOf(region).close();
  }
  markResultShown();
  forgetIfEmpty("result");
  const unread = ["briefing", "result"].find(isUnread);
  if (unread && (dialogOf(unread).open || !isBusy())) open(unread);
}

const isBusy = () => all("dialog[open]").length > 0 || isDragging();

const markResultShown = () =>
  document.body.classList.toggle("result-shown", dialogOf("result").open);

/** @param {string} region */
function open(region) {
  const dialog = dialogOf(region);
  markRead(region);
  if (dialog.open) return;
  dialog.showModal();
  markResultShown();
  // The button that takes the focus is at the foot of what may be a long text.
  dialog.scrollTop = 0;
}
