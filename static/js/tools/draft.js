/** A footprint being painted. Its shape is not checked here. */

import { isOnMap } from "../map/pieces.js";
import { covers, isSame, stroke } from "../map/squares.js";

/** @import {Square} from "../map/squares.js" */

export class Draft {
  /** @type {Square[]} */
  squares = [];

  /**
   * @param {() => void} show Called whenever the squares change.
   * @param {() => void} finish Called at the end of each stroke.
   * @param {() => number} [limit] The most squares allowed.
   */
  constructor(show, finish, limit = () => Number.POSITIVE_INFINITY) {
    this.show = show;
    this.finish = finish;
    this.limit = limit;
  }

  /** @param {Square[]} squares */
  set(squares) {
    this.squares = squares.filter(isOnMap);
    this.show();
  }

  /** @param {Square} square */
  has(square) {
    return covers(this.squares, square);
  }

  clear() {
    const hadSquares = this.squares.length > 0;
    this.set([]);
    return hadSquares;
  }

  /**
   * A stroke that starts on a painted square erases. Any other stroke paints.
   * @param {import("../map/camera.js").Spot} start
   * @returns {import("./pointer.js").Gesture}
   */
  paint(start) {
    const before = this.squares;
    const erases = this.has(start.square);
    /** @param {Square} square */
    const touch = (square) => {
      const { squares } = this;
      if (erases) this.set(squares.filter((other) => !isSame(other, square)));
      else if (!this.has(square) && squares.length < this.limit()) this.set([...squares, square]);
    };
    let last = start.square;
    touch(last);
    return {
      move({ square }) {
        stroke(last, square).forEach(touch);
        last = square;
      },
      drop: () => this.finish(),
      cancel: () => this.set(before),
    };
  }
}
