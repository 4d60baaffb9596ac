/** Updates the odds under each target as attacks are assigned to it. */

import { all, on } from "../lib/dom.js";
import { HTMX_FAILURES } from "../lib/errors.js";
import { requestFragment } from "../lib/fragments.js";
import { when } from "../lib/page.js";
import { mayChangeCard } from "./card.js";

export function startShareOdds() {
  on("input", "form.share", refresh);
  // An edited form survives the card's reload, so its odds are reloaded here.
  const edited = () => all("form.share[data-touched]");
  when("changed", (push) => mayChangeCard(push) && edited().forEach(refresh));
  // The odds shown are for another number of attacks, so a failed request clears them.
  for (const failure of HTMX_FAILURES)
    on(failure, "[data-share-odds]", (box) => box.replaceChildren());
}

/** @param {HTMLElement} form */
function refresh(form) {
  for (const box of all("[data-share-odds]", form)) {
    const field = box.previousElementSibling?.querySelector("input");
    // A target with no attacks shows the odds for the most that it could take.
    const attacks = Number(field?.value) || field?.dataset.most;
    requestFragment(box, `odds/${attacks}/?${box.dataset.shareOdds}`);
  }
}
