/** Lists the areas that this page may clear. The GM can damage from one, or keep it as a zone. */

import { all, byId, on, randomId } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { page, when } from "../lib/page.js";
import { clearArea, laidAreas, ownArea } from "../live/areas.js";

/** @import {CoveredTroop, LaidArea} from "../live/areas.js" */

/** The author of the area that the forms are for. Another's area does not take them over. */
let chosenAuthor = "";
/** @type {Set<string>} The ids of the troops that the GM has unticked. */
let spared = new Set();
let ownPlace = "";

const isGm = page.role === "gm";
const listed = () => laidAreas().filter((laid) => isGm || laid === ownArea());
const chosen = () => listed().find((laid) => laid.author === chosenAuthor);
const formOf = (/** @type {string} */ id) => /** @type {HTMLFormElement} */ (byId(id));
const amountField = () => formOf("damage-area").elements.namedItem("amount");

export function startAreaPanel() {
  when("areas", () => {
    const place = JSON.stringify(ownArea()?.area) ?? "";
    if (place && place !== ownPlace) choose(ownArea());
    else if (!chosen()) choose(listed()[0]);
    ownPlace = place;
    show();
  });
  on("click", "[data-choose-area]", (button) => {
    choose(areaOf(button));
    show();
    all("[data-choose-area][aria-pressed=true]")[0]?.focus();
  });
  on("click", "[data-clear-area]", (button) => {
    const laid = areaOf(button);
    if (laid) clearArea(laid);
  });
  on("change", "#area-troops input", (/** @type {HTMLInputElement} */ box) => {
    if (box.checked) spared.delete(box.value);
    else spared.add(box.value);
    aimForms();
  });
  when("accepted", (form) => {
    const laid = chosen();
    // The area stays, for a second amount or a zone. Another press must not repeat the first.
    if (form?.id === "damage-area") Object.assign(amountField() ?? {}, { value: "" });
    if (form?.id === "keep-area" && laid) clearArea(laid);
  });
}

/** @param {HTMLElement} button */
const areaOf = (button) =>
  listed().find((laid) => laid.author === button.parentElement?.dataset.author);

/** @param {LaidArea | undefined} laid */
function choose(laid) {
  if (laid?.author === chosenAuthor) return;
  [chosenAuthor, spared] = [laid?.author ?? "", new Set()];
  for (const form of /** @type {HTMLFormElement[]} */ (all("#areas form"))) form.reset();
}

function show() {
  const laid = chosen();
  byId("areas").hidden = !laid;
  byId("area-list").replaceChildren(...listed().map(areaRow));
  if (!isGm || !laid) return;
  spared = new Set(laid.troops.map(({ id }) => id).filter((id) => spared.has(id)));
  byId("area-troops").replaceChildren(...laid.troops.map(troopRow));
  byId("damage-area").hidden = !laid.troops.length;
  showError("", byId("damage-area"));
  aimForms();
}

/** The commands carry the area as the GM sees it, in case its author lays another meanwhile. */
function aimForms() {
  const area = chosen()?.area;
  byId("damage-area").dataset.command = JSON.stringify({
    type: "damage_area",
    area,
    spare: [...spared],
  });
  byId("keep-area").dataset.command = JSON.stringify({ type: "keep_area", area, zone: randomId() });
}

/** @param {LaidArea} laid */
function areaRow({ author, words, sender }) {
  const row = copyOf("area-row");
  const [title, clear] = all("button", row);
  row.dataset.author = author;
  title.textContent = isGm ? `${words} · ${sender.name}` : words;
  title.setAttribute("aria-pressed", `${author === chosenAuthor}`);
  clear.setAttribute("aria-label", `Clear: ${title.textContent}`);
  return row;
}

/** @param {CoveredTroop} troop */
function troopRow({ id, name, count, colour }) {
  const row = copyOf("area-troop");
  const [box, label, number] = row.children;
  Object.assign(box, { value: id, checked: !spared.has(id) });
  Object.assign(label, { textContent: name, className: `inked ${colour}` });
  number.textContent = count;
  return row;
}

/** @param {string} id Of a `<template>`. */
function copyOf(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
}
