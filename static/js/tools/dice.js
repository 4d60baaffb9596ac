/** The Dice tool. Taps on the map select the troops that the GM may apply a total to. */

import { all, byId, create, on } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { showTotal } from "../panel/apply-total.js";
import { pick, selectTool } from "./move.js";

const RECENT = "recent-formulas";
const MAX_RECENT = 5;

/** @type {Element | undefined} Kept while the tool is put away, with what was typed in it. */
let panel;
/** The selection is the attacker or the last roll's targets, so a tap must not add to it. */
let isSelectionOld = true;

/** @returns {string[]} */
const recentFormulas = () => JSON.parse(localStorage.getItem(RECENT) ?? "[]");

/** @type {(form: HTMLElement, name: string) => HTMLInputElement} */
const field = (form, name) => /** @type {HTMLInputElement} */ (all(`input[name=${name}]`, form)[0]);

/** @type {import("./toolbox.js").Tool} */
export const diceTool = {
  drag(press) {
    isSelectionOld = Boolean(press.troop);
    return selectTool.drag?.(press) ?? null;
  },
  tap(press) {
    pick({ ...press, withCtrl: press.withCtrl || !isSelectionOld });
    isSelectionOld = false;
  },
  enter() {
    isSelectionOld = true;
    panel ??= /** @type {HTMLTemplateElement} */ (byId("dice-panel")).content.children[0];
    byId("tool-panel").replaceChildren(panel);
    showRecent();
    showTotal();
    panel.scrollIntoView({ block: "nearest" });
    // On a touch screen, the keyboard would cover the dice. The tool's key must not be typed.
    const formula = field(byId("dice-form"), "formula");
    if (matchMedia("(pointer: fine)").matches) {
      requestAnimationFrame(() => {
        formula.focus();
        formula.select();
      });
    }
  },
  leave: () => panel?.remove(),
  reselect: showTotal,
  refresh: showTotal,
};

export function startDiceTool() {
  on("submit", "#apply-total", () => {
    isSelectionOld = true;
  });
  when("accepted", (form) => {
    if (form?.id === "dice-form") field(form, "reason").value = "";
  });
  when("ordered", ({ type, troop, formula: typed }) => {
    if (type !== "roll" || troop || !panel) return;
    const [formula, recent] = [typed.toLowerCase().replace(/\s/g, ""), recentFormulas()];
    const common = all("#common-dice button", panel).map((button) => button.textContent);
    // One that is there already stays put, so that it is under the finger for the next roll.
    if ([...common, ...recent].includes(formula)) return;
    localStorage.setItem(RECENT, JSON.stringify([formula, ...recent].slice(0, MAX_RECENT)));
    showRecent();
  });
}

function showRecent() {
  const buttons = recentFormulas().map((value) =>
    create("button", { name: "formula", value, textContent: value }),
  );
  panel?.querySelector("#recent-formulas")?.replaceChildren(...buttons);
}
