/** A character's deed buttons. The card for the chosen deed comes with its targets. */

import { on } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { select, selection } from "../map/selection.js";

export function startDeeds() {
  on("click", "[data-deed]", ({ dataset: { deed } }) =>
    select([], selection.figure, deed === selection.deed ? "" : deed),
  );
  when("accepted", () => selection.deed && select([], selection.figure));
}
