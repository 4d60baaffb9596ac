/** Banners and portraits. An owner is named by a query, such as `troop=pikes`. */

import { all, create, hit, on } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { hasCue } from "../live/events.js";
import { findTroop } from "../map/pieces.js";
import { upload } from "./upload.js";

/** @typedef {{query: string, element: Element}} Owner */

export function startArt() {
  // Outside the card, which may be redrawn while the file chooser is open.
  const chooser = create("input", {
    type: "file",
    accept: "image/*",
    hidden: true,
  });
  document.body.append(chooser);
  on("click", "[data-choose-art]", (button) => {
    chooser.value = "";
    chooser.onchange = () =>
      chooser.files?.length && uploadArt(chooser.files[0], button.dataset.chooseArt ?? "");
    chooser.click();
  });
  when("changed", ({ events }) => {
    if (!hasCue(events, "new_art")) return;
    const [list] = all("dialog[open] #banner-list");
    list?.closest("details")?.setAttribute("open", "");
    list?.dispatchEvent(new Event("outdated"));
  });
}

/**
 * The troop, figure or side that a file is over, on the map or in a panel.
 * @param {DragEvent} event
 * @returns {Owner | undefined}
 */
export function ownerUnder(event) {
  const element = hit(
    event,
    "[data-art-of], #board :is([data-figure], [data-troop], [data-marks]), #card",
  );
  if (!element) return;
  const { artOf, figure, troop, marks } = element.dataset;
  if (artOf) return { query: artOf, element };
  if (figure) return { query: `${new URLSearchParams({ figure })}`, element };
  const found = findTroop(troop ?? marks);
  if (found)
    return { query: `${new URLSearchParams({ troop: found.id })}`, element: found.element };
  const query = all("[data-choose-art]", element)[0]?.dataset.chooseArt;
  return query ? { query, element } : undefined;
}

/** @param {Owner} [owner] */
export function markDropTarget(owner) {
  for (const marked of all(".takes-picture")) {
    if (marked !== owner?.element) marked.classList.remove("takes-picture");
  }
  owner?.element.classList.add("takes-picture");
}

/**
 * @param {File} file
 * @param {string} query
 */
export const uploadArt = (file, query) => upload(file, `art?${query}`, "Preparing the picture");
