/** A character's deed buttons. The card for the chosen deed comes with its targets. */

import { all, on } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { bringAllIntoView } from "../map/camera.js";
import { figuresMatching, findTroop } from "../map/pieces.js";
import { select, selection } from "../map/selection.js";

export function startDeeds() {
  let awaitsTargets = false;
  on("click", "[data-deed]", ({ dataset: { deed } }) => {
    select([], selection.figure, deed === selection.deed ? "" : deed);
    awaitsTargets = true;
  });
  when("redrawn", () => {
    const targets = awaitsTargets && selection.deed ? all("#targets [data-target]") : [];
    if (!targets.length) return;
    awaitsTargets = false;
    bringAllIntoView([
      ...figuresMatching(".selected").map((figure) => figure.square),
      ...targets.flatMap((path) => findTroop(path.dataset.target)?.squares ?? []),
    ]);
  });
  when("accepted", () => selection.deed && select([], selection.figure));
}
