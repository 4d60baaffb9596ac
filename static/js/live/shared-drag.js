import { throttled } from "../lib/dom.js";
import { isDragging } from "../lib/page.js";
import { watchGhost } from "../map/ghost.js";
import { signal } from "./connection.js";

const MAX_DRAGGED = 50;

/** Sends this page's drags to the other pages as they happen. */
export function shareDrags() {
  /** @type {import("../map/ghost.js").Placement[]} */
  let held = [];
  const send = throttled(60, (/** @type {typeof held} */ placements) => {
    if (placements.length) signal({ type: "drag", placements });
    else if (held.length) signal({ type: "drag", placements: held, is_over: true });
    held = placements;
  });
  watchGhost((placements) => {
    // Hovering over a formation button also draws a ghost, which is not shared.
    const isDrag = held.length || isDragging();
    if (isDrag) send(placements.filter(({ squares }) => squares.length).slice(0, MAX_DRAGGED));
  });
  setInterval(() => held.length && signal({ type: "drag", placements: held }), 1000);
}
