/** Adding a troop or a figure: draw it on the map, and fill in its form in the panel. */

import { all, byId, on, randomId } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { clearFragment, loadFragment } from "../lib/fragments.js";
import { when } from "../lib/page.js";
import { drawDraft } from "../map/ghost.js";
import { select } from "../map/selection.js";
import { rectangle } from "../map/squares.js";
import { Draft } from "./draft.js";
import { showHint } from "./hint.js";
import { moveTool } from "./move.js";

/** @type {(name: string) => HTMLInputElement | undefined} */
const field = (name) => /** @type {any} */ (all(`#tool-panel [name="${name}"]`)[0]);
const focusName = () => field("name")?.value || field("name")?.focus();

/** @type {Draft} */
const draft = new Draft(show, focusName);

function show() {
  const { squares } = draft;
  showError("", all("#tool-panel form")[0]);
  drawDraft(squares, all("#tool-panel [name=side] :checked")[0]?.dataset.colour);
  field("squares")?.setAttribute("value", JSON.stringify(squares));
  field("square")?.setAttribute("value", JSON.stringify(squares[0] ?? null));
  all("#tool-panel .gold")[0]?.toggleAttribute("disabled", !squares.length);
  const hint = "Paint to add squares, or over them to erase. Then fill in the form.";
  const count = `${squares.length} square${squares.length === 1 ? "" : "s"}`;
  showHint(squares.length && field("squares") ? { count, hint } : {});
}

/** @param {"troop" | "figure"} piece */
const formTool = (piece) => ({
  enter() {
    select([]);
    loadFragment(byId("tool-panel"), `new/${piece}/`, () => {
      show();
      if (draft.squares.length) focusName();
    });
  },
  leave() {
    draft.clear();
    clearFragment(byId("tool-panel"));
  },
  clear: () => draft.clear(),
});

on("change", "#tool-panel select", show);
// The form stays, with its side and stats, since an army is added one troop after another.
when("accepted", (form) => {
  if (!form?.closest("#tool-panel") || !field("name")) return;
  for (const own of ["name", "note", "arrives"].map(field)) if (own) own.value = "";
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  field("id")?.setAttribute("value", randomId());
  draft.clear();
  form.scrollIntoView({ block: "start" });
});

/** @type {import("./toolbox.js").Tool} */
export const addTroopTool = {
  ...formTool("troop"),
  tap(press) {
    // A draft that has strayed onto a troop can still be erased there.
    if (!press.troop || draft.has(press.square)) draft.paint(press).drop(press);
  },
  drag(press) {
    if (draft.squares.length) return draft.paint(press);
    if (press.troop) return moveTool.drag(press);
    return {
      move: (spot) => draft.set(rectangle(press.square, spot.square)),
      drop: focusName,
      cancel: () => draft.clear(),
    };
  },
};

/** @type {import("./toolbox.js").Tool} */
export const addFigureTool = {
  ...formTool("figure"),
  drag: (press) => moveTool.drag(press),
  tap(press) {
    draft.set([press.square]);
    focusName();
  },
};
