/** Forms that send commands. The server validates them. */

import { all, on, randomId } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { when } from "../lib/page.js";
import { isSwapping } from "../lib/swap.js";
import { order } from "../live/commands.js";
import { commandOf, typedDice } from "./values.js";

export function startForms() {
  on("submit", "form[data-command]", (/** @type {HTMLFormElement} */ form, event) => {
    event.preventDefault();
    submit(form, event.submitter);
  });
  on("input", "form[data-command] :is(input, select, textarea, [data-list])", touch);
  on("input", "form[data-command]", (form) => {
    showError("", form);
    showChosenParts(form);
  });
  on("change", "form[data-send-on-change]", sendChange);
  on("reset", "form[data-command]", untouch);
  // A form that sends each change resets itself when refused, and must go on saying why.
  on("reset", "form[data-command]:not([data-send-on-change])", (form) => showError("", form));
  on("focusin", "form[data-save-on-leave] input", (/** @type {HTMLInputElement} */ field) => {
    if (!isSwapping()) field.select();
  });
  on("focusout", "form[data-save-on-leave][data-touched]", (/** @type {any} */ form, event) => {
    if (!isSwapping() && !form.contains(event.relatedTarget) && document.hasFocus()) submit(form);
  });
  on("click", "[data-save-first]", saveFirst);
  on("click", "[data-add-item]", addItem);
  on("click", "[data-remove-item]", (button) => {
    const list = button.closest("[data-list]");
    button.closest("[data-item]")?.remove();
    list?.dispatchEvent(new Event("input", { bubbles: true }));
  });
  on("click", "[data-raise-item]", (button) => {
    const item = /** @type {Element} */ (button.closest("[data-item]"));
    item.previousElementSibling?.before(item);
    item.parentElement?.dispatchEvent(new Event("input", { bubbles: true }));
  });
  when("redrawn", fillRandomIds);
  when("redrawn", () => showChosenParts(document));
  on("input", "form[hx-post]", (form) => showChosenParts(form));
  document.addEventListener("htmx:afterSwap", () => showChosenParts(document));
  when("accepted", (form) => form && untouch(form));
}

/** @type {WeakMap<Element, string>} The command that each form sent last. */
const lastSent = new WeakMap();

/**
 * A form sends nothing while it waits. One with `data-queues` may send a different command.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} [button]
 */
async function submit(form, button) {
  const command = { ...commandOf(form), ...(button?.name && { [button.name]: button.value }) };
  const text = JSON.stringify(command);
  const mayQueue = form.hasAttribute("data-queues") && text !== lastSent.get(form);
  if (form.hasAttribute("aria-busy") && !mayQueue) return;
  showError("", form);
  const dice = form.hasAttribute("data-typed-dice") ? typedDice(form) : undefined;
  if (typeof dice === "string") return showError(dice, form);
  form.setAttribute("aria-busy", "true");
  lastSent.set(form, text);
  await order({ ...command, dice }, form);
  if (lastSent.get(form) === text) form.removeAttribute("aria-busy");
}

/**
 * For a button that leaves its form: saves any edits, then fires `saved` for its `hx-trigger`.
 * @param {HTMLButtonElement} button
 */
async function saveFirst(button) {
  const form = /** @type {HTMLFormElement} */ (button.form);
  if (form.hasAttribute("data-touched") && form.reportValidity()) await submit(form);
  if (!form.hasAttribute("data-touched")) button.dispatchEvent(new Event("saved"));
}

/** @type {Set<HTMLElement>} */
const unsent = new Set();

/**
 * Sends one change at a time, and resets the form if the server refuses it.
 * @param {HTMLFormElement} form
 * @param {{target: HTMLElement}} event
 */
async function sendChange(form, { target }) {
  unsent.add(target);
  while (unsent.size && !form.hasAttribute("aria-busy")) {
    unsent.forEach(touch);
    unsent.clear();
    await submit(form);
    if (form.hasAttribute("data-touched") && !unsent.size) form.reset();
  }
}

/**
 * Marks a field as edited. Its form then survives swaps, and can send only edited fields.
 * @param {HTMLElement} element
 */
function touch(element) {
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    if (at === element || at.matches("[data-list], form")) at.setAttribute("data-touched", "");
  }
}

/** @param {HTMLElement} form */
function untouch(form) {
  for (const element of [form, ...all("[data-touched]", form)]) {
    element.removeAttribute("data-touched");
  }
}

/**
 * Disables each fieldset that the selected option does not use, so it is not validated or sent.
 * @param {ParentNode} scope
 */
function showChosenParts(scope) {
  for (const part of /** @type {HTMLFieldSetElement[]} */ (all("fieldset[data-when]", scope))) {
    const { when: name = "", is = "" } = part.dataset;
    const holder = /** @type {Element} */ (part.closest("[data-item], form"));
    const [choice] = /** @type {HTMLSelectElement[]} */ (all(`select[name="${name}"]`, holder));
    part.disabled = !is.split(" ").includes(choice.value);
  }
}

/** @param {HTMLElement} button */
function addItem(button) {
  const template = /** @type {HTMLTemplateElement} */ (button.previousElementSibling);
  const last = template.previousElementSibling;
  // Rows that are mostly alike start as a copy of the one before.
  const copies = button.closest("[data-copies-last]") && last?.matches("[data-item]");
  template.before((copies && last ? last : template.content).cloneNode(true));
  const [name] = /** @type {HTMLInputElement[]} */ (
    all("[name=name]", template.previousElementSibling ?? template)
  );
  if (copies) name.value = name.value.replace(/\d+$/, (number) => `${Number(number) + 1}`);
  fillRandomIds();
  button.closest("[data-list]")?.dispatchEvent(new Event("input", { bubbles: true }));
  all("input:not([type=hidden])", template.previousElementSibling ?? template)[0]?.focus();
}

function fillRandomIds() {
  for (const field of all("[data-random-id]:not([value])")) field.setAttribute("value", randomId());
}
