/** Point: a tap pings a square, and a drag measures or lays an area, for everyone to see. */

import { all, byId, on, throttled } from "../lib/dom.js";
import { clearOwnArea, layArea, ownArea } from "../live/areas.js";
import { signal } from "../live/connection.js";
import { isOnMap } from "../map/pieces.js";
import { isSame } from "../map/squares.js";
import { showHint } from "./hint.js";

/**
 * @import {Square} from "../map/squares.js"
 * @import {Gesture} from "./pointer.js"
 */

const NEXT_SHAPE_KEY = "v";

const send = throttled(60, signal);

/** Empty for measuring, which is how the tool always starts. */
let areaShape = "";

/** @type {import("./toolbox.js").Tool} */
export const pointTool = {
  tap: ({ square }) => signal({ type: "ping", square }),
  drag: ({ square }) => (areaShape ? layFrom(square) : measureFrom(square)),
  enter() {
    byId("point-tools").hidden = false;
    chooseShape(areaShape);
    byId("point-tools").scrollIntoView({ block: "nearest" });
  },
  leave() {
    byId("point-tools").hidden = true;
    chooseShape("");
  },
  clear() {
    if (ownArea()) clearOwnArea();
    return Boolean(ownArea());
  },
};

on("click", "[data-area-shape]", (button) => chooseShape(button.dataset.areaShape ?? ""));

/** @param {string} name */
function chooseShape(name) {
  areaShape = name;
  const buttons = all("[data-area-shape]");
  const chosen = buttons.findIndex((button) => button.dataset.areaShape === name);
  for (const [index, button] of buttons.entries()) {
    button.setAttribute("aria-pressed", `${index === chosen}`);
    button.dataset.shortcut = index === (chosen + 1) % buttons.length ? NEXT_SHAPE_KEY : "";
  }
  showHint({ hint: buttons[chosen].dataset.shapeHint });
}

/** @type {(start: Square) => Gesture} */
function measureFrom(start) {
  let end = start;
  const measure = () => send({ type: "measure", start, end });
  // The measurement fades unless it is resent.
  const holding = setInterval(measure, 1000);
  const release = () => clearInterval(holding);
  return {
    move({ square }) {
      end = square;
      measure();
    },
    drop: release,
    cancel: release,
  };
}

/** @type {(start: Square) => Gesture | null} */
function layFrom(start) {
  if (!isOnMap(start)) return null;
  const [shape, previous] = [areaShape, ownArea()?.area];
  let end = start;
  /** @param {{square: Square}} spot */
  function aim({ square }) {
    if (isSame(square, end)) return;
    end = square;
    layArea({ shape, start, end });
  }
  const giveUp = () => (previous ? layArea(previous) : clearOwnArea());
  return {
    move: aim,
    drop(spot) {
      aim(spot);
      if (isSame(start, end)) giveUp();
    },
    cancel: giveUp,
  };
}
