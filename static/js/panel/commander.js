/** Preselects, beside Play this side, the side that the GM last gave to the commander. */

import { all } from "../lib/dom.js";
import { page, when } from "../lib/page.js";

const STORED = `delegated:${page.key}`;

/** @returns {string[]} The sides that this tab has handed to the commander, the latest first. */
const handedSides = () => JSON.parse(sessionStorage.getItem(STORED) ?? "[]");

export function startCommander() {
  when("ordered", ({ type, side }) => {
    if (type !== "delegate") return;
    sessionStorage.setItem(STORED, JSON.stringify([...new Set([side, ...handedSides()])]));
    offerHandedSide();
  });
  when("redrawn", offerHandedSide);
  offerHandedSide();
}

function offerHandedSide() {
  /** @type {HTMLSelectElement[]} */
  const [choice] = all("#commander form:not([data-touched]) select");
  const handed = handedSides();
  if (!choice || handed.includes(choice.value)) return;
  const offered = [...choice.options].map((option) => option.value);
  choice.value = handed.find((side) => offered.includes(side)) ?? choice.value;
}
