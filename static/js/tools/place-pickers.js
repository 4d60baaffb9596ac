/** Tools that pick one square for the selected troop, and then close. */

import { all } from "../lib/dom.js";
import { order } from "../live/commands.js";
import { selection } from "../map/selection.js";
import { middleOf, shifted, UNIT } from "../map/squares.js";
import { showHint } from "./hint.js";

/** @import {Square} from "../map/squares.js" */

/** @param {() => void} close */
export function placePickers(close) {
  /** @type {(hint: string, pick: (troop: string, square: Square) => void) => import("./toolbox.js").Tool} */
  const picker = (hint, pick) => ({
    enter: () => showHint({ hint }),
    reselect: close,
    drag: () => null,
    tap({ square }) {
      pick(selection.troops[0] ?? "", square);
      close();
    },
  });
  return {
    entry: picker("Click where the troop will come on.", moveEntry),
    post: picker("Click the place to guard.", (troop, post) =>
      order({ type: "standing_order", troop, order: "guard", post }),
    ),
  };
}

/** @type {(troop: string, square: Square) => void} */
function moveEntry(troop, [x, y]) {
  const [outline] = all(`#entries > [data-reserve="${CSS.escape(troop)}"]`);
  if (!outline) return;
  const squares = JSON.parse(outline.dataset.squares ?? "[]");
  const [middleX, middleY] = middleOf(squares).map((units) => Math.floor(units / UNIT));
  order({ type: "move", troop, squares: shifted(squares, x - middleX, y - middleY) });
}
