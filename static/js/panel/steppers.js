/** Forms that share a fixed total among several fields, such as spreading damage. */

import { all, byId, on, pause } from "../lib/dom.js";
import { when } from "../lib/page.js";

/** @type {(form: Element) => HTMLInputElement[]} */
const fieldsOf = (form) => all(".stepper input", form);
/** @type {(fields: HTMLInputElement[]) => number} */
const sumOf = (fields) => fields.reduce((sum, field) => sum + (Number(field.value) || 0), 0);

export function startSteppers() {
  on("click", ".stepper [data-step]", (button) =>
    step(
      /** @type {any} */ (button.parentElement?.querySelector("input")),
      Number(button.dataset.step),
    ),
  );
  on("input", "form[data-total]", refresh);
  on("reset", "form[data-total]", (form) => pause(0).then(() => refresh(form)));
  const refreshAll = () => all("form[data-total]").forEach(refresh);
  when("redrawn", refreshAll);
  refreshAll();
}

/**
 * Gives a target clicked on the map as many unassigned attacks as it can take, and at least one.
 * @param {string} key
 */
export function shareWith(key) {
  const [field] = fieldsOf(byId("card")).filter((input) => input.dataset.key === key);
  if (!field?.form) return;
  const room = Number(field.dataset.most) - sumOf([field]);
  const left = Number(field.form.dataset.total) - sumOf(fieldsOf(field.form));
  if (room > 0) step(field, Math.max(Math.min(room, left), 1));
  all(".gold", field.form)[0].focus({ preventScroll: true });
  // In a short panel, another target's name and odds would otherwise stand above the button.
  const row = field.closest(".stepper");
  for (const part of [row?.nextElementSibling, row]) part?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLInputElement} field
 * @param {number} by
 */
function step(field, by) {
  const form = /** @type {HTMLElement} */ (field.form);
  const value = sumOf([field]) + by;
  if (value < 0 || value > Number(field.dataset.max)) return;
  field.value = `${value}`;
  // Past the total, the point is taken from whichever other field has most.
  if (sumOf(fieldsOf(form)) > Number(form.dataset.total)) {
    const others = fieldsOf(form).filter((other) => other !== field);
    const [fullest] = others.sort((a, b) => sumOf([b]) - sumOf([a]));
    const donor = sumOf([fullest]) ? fullest : field;
    donor.value = `${sumOf([donor]) - 1}`;
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Updates the totals. An output shows its `data-from` minus the fields named in `data-less`.
 * @param {HTMLElement} form
 */
function refresh(form) {
  const fields = fieldsOf(form);
  for (const output of all("output[data-from]", form)) {
    const less = fields.filter((field) => output.dataset.less?.split(" ").includes(field.name));
    output.textContent = `${Number(output.dataset.from) - sumOf(less)}`;
  }
  for (const badge of all("[data-share-of]")) {
    const field = fields.find((input) => input.dataset.key === badge.dataset.shareOf);
    if (field) badge.textContent = field.value;
  }
  const isSendable = sumOf(fields) > 0 && sumOf(fields) <= Number(form.dataset.total);
  all(".gold", form)[0].toggleAttribute("disabled", !isSendable);
  for (const count of all("[data-placed]", form)) count.textContent = `${sumOf(fields)}`;
}
