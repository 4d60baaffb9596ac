/** Keeps the panel's card, and the reach and targets that come with it, up to date. */

import { all, byId, on } from "../dom.js";
import { selection } from "../map/selection.js";
import { page, when } from "../page.js";
import { follower } from "./follower.js";

const CARD_TROOPS = 100;

export function startCard() {
  const card = follower(byId("card"), () => {
    const query = new URLSearchParams({ figure: selection.figure });
    for (const id of selection.troops.slice(0, CARD_TROOPS)) query.append("troop", id);
    return `card/?${query}`;
  });
  const forces = follower(byId("forces"), () => "forces/");
  const refreshForces = () => byId("forces-box").hasAttribute("open") && forces();

  when("selected", () => {
    // The last troop's targets must not be clickable while the next card is on its way.
    byId("reach").replaceChildren();
    byId("targets").replaceChildren();
    card(true);
    scrollToTop();
  });
  when("changed", () => {
    if (selection.troops.length || selection.figure || page.role === "gm") card();
    refreshForces();
  });
  // Damage to spread must be seen, however far down the panel was scrolled.
  let prompts = 0;
  when("changed", () => {
    const count = all("#prompts > *").length;
    if (count > prompts && !document.activeElement?.matches("aside input")) scrollToTop();
    prompts = count;
  });
  when("accepted", (form) => form && card(true));
  on("click", "#deck summary", (summary) =>
    requestAnimationFrame(() => summary.parentElement?.scrollIntoView({ block: "nearest" })),
  );
  byId("forces-box").addEventListener("toggle", refreshForces);
  card();
}

function scrollToTop() {
  for (const scroller of all("aside, #deck")) scroller.scrollTo(0, 0);
}
