/** The GM applies the latest roll's total to the selected troops, as damage or healing. */

import { all, byId, on } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { when } from "../lib/page.js";
import { send } from "../live/commands.js";
import { stepsAffected } from "../live/events.js";
import { commandedSelection } from "../map/selection.js";

/** @type {Map<string, number>} For each troop, the step that applied the latest roll to it. */
const applied = new Map();
/** The version of that roll. */
let appliedRoll = "";

const latestRoll = () => all("#log .entry:not(.undone) [data-total]")[0];

/** The selected troops that have not had this total, so that a second click cannot deal it twice. */
const troopsLeft = () => commandedSelection().filter((troop) => !applied.has(troop.id));

export function startApplyTotal() {
  on("submit", "#apply-total", (form, event) => {
    event.preventDefault();
    apply(form, event.submitter.value);
  });
  when("changed", ({ events = [] }) => {
    for (const steps of events.map(stepsAffected)) {
      for (const [troop, step] of applied) {
        if (steps?.isTakenBack && step >= steps.first) applied.delete(troop);
      }
    }
    showTotal();
  });
}

export function showTotal() {
  const [form] = all("#apply-total");
  if (!form) return;
  const roll = latestRoll();
  const total = Number(roll?.dataset.total);
  const version = roll?.closest(".entry")?.getAttribute("data-step") ?? "";
  if (version !== appliedRoll) applied.clear();
  appliedRoll = version;
  form.hidden = !roll;
  for (const amount of all("b", form)) amount.textContent = `${total}`;
  const troops = total > 0 ? troopsLeft() : [];
  const names = troops.map(({ name }) => name);
  for (const button of all("button", form)) button.toggleAttribute("disabled", !names.length);
  byId("apply-to").textContent = names.length ? `To ${names.join(", ")}` : whyNobody(total);
}

/** @param {number} total */
function whyNobody(total) {
  if (total < 1) return "A total below 1 does nothing.";
  return commandedSelection().length ? "Applied." : "Select troops to apply it to.";
}

/**
 * @param {HTMLElement} form
 * @param {string} kind
 */
async function apply(form, kind) {
  const { total, reason } = latestRoll().dataset;
  // One side at a time, or under fog each loss would have the other side's sight worked out again.
  const bySide = troopsLeft().sort((a, b) => a.colour.localeCompare(b.colour));
  const [troops, amount] = [bySide.map((troop) => troop.id), Number(total)];
  const blows = troops.map((troop) => ({ type: "damage", troop, amount, reason }));
  for (const troop of troops) applied.set(troop, Number.POSITIVE_INFINITY);
  showTotal();
  const { version, error } = await send(
    kind === "heal"
      ? { type: "heal_troops", troops, amount, reason }
      : { type: "batch", commands: blows },
  );
  for (const troop of troops) {
    if (version && applied.has(troop)) applied.set(troop, version);
    else applied.delete(troop);
  }
  showError(error?.message ?? "", form);
  showTotal();
}
