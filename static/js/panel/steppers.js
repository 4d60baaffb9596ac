/** Forms that share a fixed total among several fields, such as spreading damage. */

import { all, on, pause } from "../dom.js";
import { when } from "../page.js";

/** @type {(form: Element) => HTMLInputElement[]} */
const fieldsOf = (form) => all(".stepper input", form);
/** @type {(fields: HTMLInputElement[]) => number} */
const sumOf = (fields) => fields.reduce((sum, field) => sum + (Number(field.value) || 0), 0);

export function startSteppers() {
  on("click", ".stepper [data-step]", step);
  on("input", "form[data-total]", refresh);
  on("reset", "form[data-total]", (form) => pause(0).then(() => refresh(form)));
  const refreshAll = () => all("form[data-total]").forEach(refresh);
  when("redrawn", refreshAll);
  refreshAll();
}

/** @param {HTMLElement} button */
function step(button) {
  const form = /** @type {HTMLElement} */ (button.closest("form"));
  const field = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
  const value = sumOf([field]) + Number(button.dataset.step);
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
 * Each output names the number that it starts from and the fields that come off it.
 * @param {HTMLElement} form
 */
function refresh(form) {
  const fields = fieldsOf(form);
  for (const output of all("output[data-from]", form)) {
    const less = fields.filter((field) => output.dataset.less?.split(" ").includes(field.name));
    output.textContent = `${Number(output.dataset.from) - sumOf(less)}`;
  }
  for (const count of all("[data-placed]", form)) count.textContent = `${sumOf(fields)}`;
}
