/** Geometry for drawing gestures. The server decides what is legal. */

/** @typedef {[number, number]} Square */

export const UNIT = 100;

/** @type {(a: Square, b: Square) => boolean} */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(squares: Square[], square: Square) => boolean} */
export const covers = (squares, square) => squares.some((other) => isSame(other, square));

/** @type {(squares: Square[], dx: number, dy: number) => Square[]} */
export const shifted = (squares, dx, dy) => squares.map(([x, y]) => [x + dx, y + dy]);

/**
 * In SVG units.
 * @param {Square[]} squares
 */
export function middleOf(squares) {
  const mean = (/** @type {0 | 1} */ axis) =>
    squares.reduce((sum, square) => sum + square[axis], 0) / squares.length;
  return [(mean(0) + 0.5) * UNIT, (mean(1) + 0.5) * UNIT];
}

/**
 * Every square of the rectangle with these opposite corners.
 * @param {Square} a
 * @param {Square} b
 * @returns {Square[]}
 */
export function rectangle(a, b) {
  const span = (/** @type {0 | 1} */ axis) =>
    Array.from(
      { length: Math.abs(a[axis] - b[axis]) + 1 },
      (_, i) => Math.min(a[axis], b[axis]) + i,
    );
  return span(1).flatMap((y) => span(0).map((x) => /** @type {Square} */ ([x, y])));
}

/**
 * The squares after `from` on the way to `to`, each sharing an edge with the last, so that a
 * quick stroke leaves no gaps.
 * @param {Square} from
 * @param {Square} to
 */
export function stroke(from, to) {
  /** @type {Square[]} */
  const squares = [];
  let [x, y] = from;
  while (!isSame([x, y], to)) {
    if (Math.abs(to[0] - x) >= Math.abs(to[1] - y)) x += Math.sign(to[0] - x);
    else y += Math.sign(to[1] - y);
    squares.push([x, y]);
  }
  return squares;
}

/**
 * A path of one rounded tile for each square.
 * @param {Square[]} squares
 */
export function tiles(squares) {
  const tile = "h68q12 0 12 12v68q0 12-12 12h-68q-12 0-12-12v-68q0-12 12-12z";
  return squares.map(([x, y]) => `M${x * UNIT + 16} ${y * UNIT + 4}${tile}`).join("");
}

/**
 * A key that is equal for equal shapes, whatever their position.
 * @param {Square[]} squares
 */
export function shapeKey(squares) {
  const [left, top] = [0, 1].map((axis) => Math.min(...squares.map((square) => square[axis])));
  return shifted(squares, -left, -top).map(String).sort().join(" ");
}

/** @typedef {{x: number, y: number, width: number, height: number}} Frame A centre and a size. */

/**
 * The bounding box, measured in squares.
 * @param {Square[]} squares
 * @returns {Frame}
 */
export function frameOf(squares) {
  const [xs, ys] = [squares.map(([x]) => x), squares.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top];
  return { x: left + width / 2, y: top + height / 2, width, height };
}
