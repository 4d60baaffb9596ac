/** Long troop forms: fills in stock values, and shows derived stats while the GM types. */

import { all, on } from "../lib/dom.js";
import { requestFragment } from "../lib/fragments.js";
import { when } from "../lib/page.js";
import { commandOf } from "./values.js";

const TYPING_MS = 80;

let typing = 0;

export function startBuilder() {
  on("input", "form[data-derive]", refresh);
  on("click", "form[data-derive] [data-sets]", (/** @type {HTMLButtonElement} */ button) =>
    fill(/** @type {HTMLFormElement} */ (button.form), {
      [button.dataset.sets ?? ""]: button.value,
    }),
  );
  on("change", "select[data-fills]", fillFromStock);
  on("input", "[data-from-stock]", (field) => field.removeAttribute("data-from-stock"));
  // Another kind of unit should not inherit the last one's flags or Squads.
  on(
    "input",
    "#tool-panel [data-derive][data-reused] [name=kind]",
    (/** @type {any} */ { form }) => {
      form.removeAttribute("data-reused");
      for (const squad of all("[data-item]", form).slice(1)) squad.remove();
      for (const field of form.querySelectorAll(":is(fieldset, .flags) input"))
        Object.assign(field, { value: field.defaultValue, checked: field.defaultChecked });
    },
  );
  on("input", "[data-reused] :is(fieldset, .flags)", (part) =>
    part.closest("form")?.removeAttribute("data-reused"),
  );
  when("accepted", (form) => form?.setAttribute("data-reused", ""));
  const refreshVisible = () =>
    all("#tool-panel [data-derive], [open] > [data-derive]").forEach(refresh);
  when("redrawn", refreshVisible);
  document.addEventListener("toggle", refreshVisible, { capture: true });
}

/** @param {HTMLElement} form */
function refresh(form) {
  const [stats] = all("[data-derived]", form);
  const load = () => requestFragment(stats, "sheet/", { json: commandOf(form) });
  clearTimeout(typing);
  typing = window.setTimeout(load, TYPING_MS);
}

/** @param {HTMLSelectElement} select */
function fillFromStock(select) {
  const [{ dataset, text }] = select.selectedOptions;
  const part = select.closest("[data-fillable]");
  if (!dataset.values || !part || !select.form) return;
  fill(part, JSON.parse(dataset.values));
  // Keep a name that the GM typed.
  const [name] = /** @type {HTMLInputElement[]} */ (all("[name=name]", part));
  const usual = [name?.placeholder, ...[...select.options].map((option) => option.text)];
  if (!name?.value || usual.includes(name.value.replace(/ \d+$/, ""))) fill(part, { name: text });
  // Unit-wide traits come from the unit's only part or, in a new unit, from its first.
  const others = select.closest("#tool-panel") ? [part.previousElementSibling] : siblingsOf(part);
  if (!others.some((other) => other?.matches("[data-item]"))) {
    fillTraits(select.form, JSON.parse(dataset.formValues ?? "{}"));
  }
}

/** @param {Element} part */
const siblingsOf = (part) => [...(part.parentElement?.children ?? [])].filter((s) => s !== part);

/**
 * Fills in stock traits, except those that the unit already had or the GM set.
 * @param {HTMLFormElement} form
 * @param {Record<string, unknown>} traits
 */
function fillTraits(form, traits) {
  for (const [name, value] of Object.entries(traits)) {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    const isSet = field.type === "checkbox" ? field.checked : field.value;
    if (isSet && !field.hasAttribute("data-from-stock")) continue;
    fill(form, { [name]: value });
    field.setAttribute("data-from-stock", "");
  }
}

/**
 * @param {Element} scope
 * @param {Record<string, unknown>} values By the last part of each field's name.
 */
function fill(scope, values) {
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name]", scope))) {
    const value = values[field.name.split(".").pop() ?? ""];
    if (value === undefined) continue;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = `${value}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
