/** Reads a form's fields as the JSON of a command. */

import { all } from "../lib/dom.js";

/**
 * The form's own command with its fields added, under `data-into` unless marked `data-outer`.
 * @param {HTMLElement} form
 * @returns {Record<string, any>}
 */
export function commandOf(form) {
  const { command = "{}", into } = form.dataset;
  const values = valuesOf(form, form.hasAttribute("data-changed-only"));
  if (!into) return { ...JSON.parse(command), ...values };
  const outer = JSON.parse(command);
  for (const { name } of /** @type {HTMLInputElement[]} */ (all("[data-outer]", form))) {
    outer[name] = values[name];
    delete values[name];
  }
  return { ...outer, [into]: values };
}

/**
 * Dotted names and `data-key` make nested objects. A `data-list` is an array of its `data-item`s.
 * @param {Element} scope
 * @param {boolean} [touchedOnly]
 * @returns {Record<string, any>}
 */
function valuesOf(scope, touchedOnly = false) {
  const values = {};
  for (const element of all(":is(input, select, textarea)[name], [data-list]", scope)) {
    const isOurs = element.parentElement?.closest("[data-item], form") === scope;
    if (!isOurs || element.closest(":disabled")) continue;
    if (touchedOnly && !isTouched(element, scope)) continue;
    const path = (element.dataset.list ?? element.getAttribute("name") ?? "").split(".");
    if (element.dataset.key) path.push(element.dataset.key);
    /** @type {Record<string, any>} */
    let holder = values;
    for (const part of path.slice(0, -1)) {
      holder[part] ??= Object.create(null);
      holder = holder[part];
    }
    holder[path[path.length - 1]] = element.dataset.list
      ? all(":scope > [data-item]", element).map((item) => valuesOf(item))
      : readField(/** @type {HTMLInputElement} */ (element));
  }
  return values;
}

/**
 * A `data-when` fieldset counts as edited as a whole, if any field in it or its select was.
 * @param {Element} field
 * @param {Element} form
 */
function isTouched(field, form) {
  const part = field.closest("fieldset[data-when]");
  if (!part) return field.hasAttribute("data-touched");
  const choice = `[name=${part.getAttribute("data-when")}][data-touched]`;
  return Boolean(part.querySelector("[data-touched]") ?? form.querySelector(choice));
}

/**
 * The dice typed for each roller, or a sentence about what is wrong with them.
 * @param {Element} form
 */
export function typedDice(form) {
  /** @type {[string, number[]][]} */
  const dice = [];
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-dice-of]", form))) {
    const { diceOf = "", sides: listed = "", name } = field.dataset;
    /** @type {number[]} */
    const sides = JSON.parse(listed);
    const words = field.value.split(/[\s,;+]+/).filter(Boolean);
    if (!words.length) continue;
    const faces = words.map((word, place) => faceOf(word, sides[place]));
    if (faces.length !== sides.length || faces.includes(0)) {
      const count = `${sides.length} ${sides.length === 1 ? "die" : "dice"}`;
      const range = new Set(sides).size === 1 ? `from 1 to ${sides[0]}` : "in the order shown";
      return `Type ${count} for ${name}, ${range}, with spaces between.`;
    }
    dice.push([diceOf, faces]);
  }
  return Object.fromEntries(dice);
}

/**
 * 0 if the die has no such face. A d10 or d100 shows its highest face as zeros.
 * @type {(word: string, sides: number) => number}
 */
function faceOf(word, sides) {
  if (/^0+$/.test(word) && (sides === 10 || sides === 100)) return sides;
  return /^\d+$/.test(word) && Number(word) <= sides ? Number(word) : 0;
}

/** @param {HTMLInputElement} field */
function readField(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.hasAttribute("data-json")) return JSON.parse(field.value);
  const text =
    field.type === "hidden" || field.tagName === "SELECT" ? field.value : field.value.trim();
  if (field.hasAttribute("data-comma-list")) return text.split(/\s*[,;]\s*/).filter(Boolean);
  if (!text && field.hasAttribute("data-optional")) return null;
  if (!text && field.closest(".stepper")) return 0;
  // The server does the sum, since the number may have changed while this was being typed.
  if (field.hasAttribute("data-adjustable") && /^[+-]\d+$/.test(text)) return { by: Number(text) };
  if (!field.matches("[inputmode], [data-number]")) return text;
  // A comma is a decimal point where fractions are allowed, and otherwise groups thousands.
  const isDecimal = field.inputMode === "decimal";
  const shape = isDecimal ? /^[+-]?\d+([.,]\d+)?$/ : /^[+-]?\d+(,\d{3})*$/;
  return shape.test(text) ? Number(text.replaceAll(",", isDecimal ? "." : "")) : text;
}
