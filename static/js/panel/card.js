/** Keeps the panel's card, and the reach and targets that come with it, up to date. */

import { all, byId, on } from "../lib/dom.js";
import { isLoading, loadFragment, markOutdated } from "../lib/fragments.js";
import { when } from "../lib/page.js";
import { selection } from "../map/selection.js";

const CARD_TROOPS = 100;

export function startCard() {
  const holder = byId("card");
  const load = () => loadFragment(holder, cardPath(), () => holder.removeAttribute("aria-busy"));
  const reload = () => {
    markOutdated(holder);
    load();
  };
  // Block an outdated card's clicks, including shortcuts'. `inert` would lose the focus.
  for (const type of ["click", "submit"]) holder.addEventListener(type, refuseIfOutdated, true);
  const loadForces = () => all("#forces-box[open]")[0] && loadFragment(byId("forces"), "forces/");

  when("selected", () => {
    // The last troop's card and targets must not act while the next card is on its way.
    holder.setAttribute("aria-busy", "true");
    byId("reach").replaceChildren();
    byId("targets").replaceChildren();
    byId("gate-targets").replaceChildren();
    reload();
    scrollToTop();
  });
  const gateTargets = byId("gate-targets");
  new MutationObserver(() =>
    byId("gates").classList.toggle("attacked", gateTargets.childElementCount > 0),
  ).observe(gateTargets, { childList: true });
  let prompts = 0;
  when("changed", (push) => {
    if (mayChangeCard(push)) load();
    if (push.cards?.includes("troop") ?? true) loadForces();
    // Scroll to a new prompt, such as damage to spread, so that it is not missed.
    const count = all("#prompts > *").length;
    if (count > prompts && !document.activeElement?.matches("aside input")) scrollToTop();
    prompts = count;
  });
  when("accepted", (form) => form && reload());
  on("click", "#action-panel summary", (summary) =>
    requestAnimationFrame(() => summary.parentElement?.scrollIntoView({ block: "nearest" })),
  );
  on("click", ".card-tabs > details > summary", closeOtherTabs);
  byId("forces-box").addEventListener("toggle", loadForces);
  // htmx can abort a request only once the document has loaded.
  document.addEventListener("DOMContentLoaded", load);
}

/**
 * A change lists the kinds of card that it may alter, and where; see `card_dependencies.py`.
 * A whole view may alter any.
 * @param {{cards?: string[], changed_boxes?: Record<string, number[]>}} push
 */
export function mayChangeCard({ cards, changed_boxes: changed }) {
  const kind = selection.troops.length ? "troop" : selection.figure ? "figure" : "nothing";
  if (cards && !cards.includes(kind)) return false;
  const boxes = all("#card [data-affected-by]")[0]?.dataset.affectedBy;
  // A card that is on its way may have other boxes than the one shown.
  if (!changed || !boxes || isLoading(byId("card"))) return true;
  const affectedBy = JSON.parse(boxes);
  return Object.keys(changed).some((side) => overlap(changed[side], affectedBy[side]));
}

/** @type {(a: number[], b?: number[]) => boolean} Each is left, top, right and bottom. */
const overlap = (a, b) => !!b && a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

function cardPath() {
  const troops = selection.troops.slice(0, CARD_TROOPS).map((id) => ["troop", id]);
  const deed = selection.deed ? [["deed", selection.deed]] : [];
  return `card/?${new URLSearchParams([["figure", selection.figure], ...deed, ...troops])}`;
}

/** Whether the card is still that of an earlier selection. */
export const isCardOutdated = () => byId("card").hasAttribute("aria-busy");

/** @param {Event} event */
function refuseIfOutdated(event) {
  if (!isCardOutdated()) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Firefox 115 ignores the `name` that would make the boxes exclusive.
 * @param {HTMLElement} tab
 */
function closeOtherTabs(tab) {
  for (const box of all(".card-tabs > [open]")) {
    if (box !== tab.parentElement) box.removeAttribute("open");
  }
}

function scrollToTop() {
  for (const scroller of all("aside, #action-panel")) scroller.scrollTo(0, 0);
}
