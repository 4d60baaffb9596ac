/** Reads troops and figures from the board's SVG, which is the page's only copy of them. */

import { all } from "../lib/dom.js";
import { UNIT } from "./squares.js";

/**
 * @typedef {object} Troop
 * @property {string} id
 * @property {string} name
 * @property {import("./squares.js").Square[]} squares
 * @property {string} colour
 * @property {boolean} isCommanded
 * @property {SVGElement} element
 */

/** @returns {SVGElement[]} */
export const troopElements = () => all("#troops > [data-troop]");

export const allTroops = () => troopElements().map(readTroop);

export const commandedTroops = () => allTroops().filter((troop) => troop.isCommanded);

/**
 * @param {SVGElement} element
 * @returns {Troop}
 */
export function readTroop(element) {
  const { troop = "", name = "", squares = "[]", colour = "" } = element.dataset;
  const isCommanded = element.classList.contains("commanded");
  return { id: troop, name, squares: JSON.parse(squares), colour, isCommanded, element };
}

/** @param {string | undefined} id */
export function findTroop(id) {
  /** @type {SVGElement[]} */
  const [element] = id === undefined ? [] : all(`#troops > [data-troop="${CSS.escape(id)}"]`);
  return element && readTroop(element);
}

/**
 * @param {string} selector
 * @returns {{id: string, square: import("./squares.js").Square}[]}
 */
export function figuresMatching(selector) {
  return all(`#figures > ${selector}`).map(({ dataset: { figure = "", square = "" } }) => {
    const [x, y] = square.split(",").map(Number);
    return { id: figure, square: [x, y] };
  });
}

/** @param {import("./squares.js").Square} square */
export function isOnMap([x, y]) {
  const { width, height } = mapSize();
  return x >= 0 && y >= 0 && x * UNIT < width && y * UNIT < height;
}

export function mapSize() {
  const [ground] = all("#ground > svg");
  return {
    width: Number(ground.getAttribute("width")),
    height: Number(ground.getAttribute("height")),
  };
}
