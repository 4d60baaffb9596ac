/** The brushes of the Map and Scenario tools. Each stroke is one command, and so one step to undo. */

import { all, byId, shape } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { page } from "../lib/page.js";
import { ask } from "../lib/requests.js";
import { order } from "../live/commands.js";
import { isOnMap } from "../map/pieces.js";
import { rectangle, stroke, tiles, UNIT } from "../map/squares.js";

/**
 * @import {Square} from "../map/squares.js"
 * @import {Spot} from "../map/camera.js"
 * @typedef {Pick<import("./toolbox.js").Tool, "drag" | "tap">} Brush
 */

/**
 * A gesture with a preview, which stays until the server answers.
 * @param {string} className
 * @param {(spot: Spot) => string} draw Gives the path to show.
 * @param {(spot: Spot) => Promise<unknown> | undefined} finish
 * @returns {import("./pointer.js").Gesture}
 */
function sketch(className, draw, finish) {
  const [swatch] = all('[data-brush][aria-pressed="true"] .swatch rect');
  const path = shape("path", { class: className, fill: swatch?.getAttribute("fill") ?? "#fff" });
  byId("effects").append(path);
  return {
    move: (spot) => path.setAttribute("d", draw(spot)),
    async drop(spot) {
      path.setAttribute("d", draw(spot));
      await finish(spot);
      path.remove();
    },
    cancel: () => path.remove(),
  };
}

/** @param {string} terrain */
export const terrainBrush = (terrain) => paintBrush({ type: "paint", terrain }, `paint ${terrain}`);

/** @param {string} height */
export const heightBrush = (height) =>
  paintBrush({ type: "paint", height: Number(height) }, height === "0" ? "paint open" : "paint");

/**
 * @param {Record<string, unknown>} command All of it but the squares.
 * @param {string} className
 * @returns {Brush}
 */
export function paintBrush(command, className) {
  /** @type {Brush["drag"]} */
  function drag(start) {
    let squares = [start.square];
    const painted = () => squares.filter(isOnMap);
    /** @param {Spot} spot */
    function draw({ square }) {
      if (start.withShift) squares = rectangle(start.square, square);
      else squares.push(...stroke(squares[squares.length - 1], square));
      return tiles(painted());
    }
    const send = () => order({ ...command, squares: painted() });
    return sketch(`sketch ${className}`, draw, () => (painted().length ? send() : undefined));
  }
  return { drag, tap: (press) => drag(press)?.drop(press) };
}

/**
 * Walls run from corner to corner along the grid's lines.
 * @param {string} barrier
 * @returns {Brush}
 */
export function wallBrush(barrier) {
  /** @param {Square[]} corners */
  function build(corners) {
    const edges = corners.slice(1).map((to, i) => edgeBetween(corners[i], to));
    const inside = edges.filter((edge) => edge.every(isOnMap));
    return inside.length ? order({ type: "build", barrier, edges: inside }) : undefined;
  }
  return {
    drag(start) {
      let corners = [nearestCorner(start)];
      /** @param {Spot} spot */
      function draw(spot) {
        const [to, kept] = [nearestCorner(spot), start.withShift ? corners.slice(0, 1) : corners];
        // Dragging back over the line erases it, so a shaky hand leaves no stray wall.
        const back = kept.slice(-3, -1).findIndex((corner) => `${corner}` === `${to}`);
        if (back >= 0) corners = kept.slice(0, Math.max(kept.length - 3, 0) + back + 1);
        else corners = [...kept, ...stroke(kept[kept.length - 1], to)];
        return `M${corners.map(([x, y]) => `${x * UNIT} ${y * UNIT}`).join("L")}`;
      }
      return sketch(`sketch line ${barrier}`, draw, () => build(corners));
    },
    tap(press) {
      const [[x, y], [column, row]] = [nearestCorner(press), press.square];
      const isUpright = Math.abs(press.x - x * UNIT) < Math.abs(press.y - y * UNIT);
      /** @type {Square} */
      const from = isUpright ? [x, row] : [column, y];
      build([from, isUpright ? [x, row + 1] : [column + 1, y]]);
    },
  };
}

/** @returns {Brush} */
export function labelBrush() {
  return {
    drag: () => null,
    tap({ square }) {
      const [field] = /** @type {HTMLInputElement[]} */ (all("#label-text"));
      const isTaken = all(`#ground [data-square="${square}"]`).length;
      if (!field.value.trim() && !isTaken) return field.focus();
      order({ type: "label", square, text: field.value.trim() });
      field.value = "";
    },
  };
}

/**
 * @param {() => void} putDown Deselects the brush, so another drag cannot spoil the alignment.
 * @returns {Brush}
 */
export function alignBrush(putDown) {
  return {
    tap() {},
    drag(start) {
      const across = Number(/** @type {HTMLInputElement[]} */ (all("#align-across"))[0].value);
      /** @param {Spot} end */
      function draw(end) {
        const [x, y, side] = [start.x, start.y, Math.abs(end.x - start.x)];
        const [dx, dy] = [end.x - x, Math.sign(end.y - y || 1) * side];
        const cuts = Array.from({ length: Math.min(across, 200) + 1 }, (_, n) => n / across);
        return cuts.map((at) => `M${x + dx * at} ${y}v${dy}M${x} ${y + dy * at}h${dx}`).join("");
      }
      /** @param {Spot} end */
      async function finish(end) {
        const corners = [start.x, start.y, end.x, start.y].map((length) => length / UNIT);
        const answer = await ask(`${page.battleUrl}map/measure/`, { corners, across });
        if (answer.error) return showError(answer.error.message);
        await order(answer.command);
        putDown();
      }
      return sketch("ruler", draw, finish);
    },
  };
}

/** @type {(spot: Spot) => Square} */
const nearestCorner = ({ x, y }) => [Math.round(x / UNIT), Math.round(y / UNIT)];

/**
 * The two squares on either side of the line between two neighbouring corners.
 * @param {Square} a
 * @param {Square} b
 * @returns {Square[]}
 */
function edgeBetween(a, b) {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [a[0] === b[0] ? [x - 1, y] : [x, y - 1], [x, y]];
}
