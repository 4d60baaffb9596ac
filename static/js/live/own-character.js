/** Keeps a player's selected character in view when its troop carries it off. */

import { isDragging, when } from "../lib/page.js";
import { bringIntoView } from "../map/camera.js";
import { figuresMatching } from "../map/pieces.js";
import { selection } from "../map/selection.js";

export function followOwnCharacter() {
  let before = figuresMatching(".given");
  when("changed", () => {
    const now = figuresMatching(".given");
    const [from, to] = [before, now].map((list) => list.find(({ id }) => id === selection.figure));
    before = now;
    const hasMoved = to && `${from?.square}` !== `${to.square}`;
    if (hasMoved && !isDragging()) bringIntoView([to.square]);
  });
}
