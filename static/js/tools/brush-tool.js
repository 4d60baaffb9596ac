/** What the Map and Scenario tools share: a panel from the server, and a brush chosen in it. */

import { byId } from "../lib/dom.js";
import { clearFragment, loadFragment, markOutdated } from "../lib/fragments.js";
import { when } from "../lib/page.js";
import { select } from "../map/selection.js";

/**
 * @param {string} path The panel's address, relative to the battle's.
 * @param {() => import("./brushes.js").Brush | undefined} brush With none, dragging pans.
 * @param {() => void} chooseNone
 * @returns {import("./toolbox.js").Tool & {isOpen: () => boolean}}
 */
export function brushTool(path, brush, chooseNone) {
  let isOpen = false;
  const load = () => loadFragment(byId("tool-panel"), path);
  when("accepted", (form) => {
    if (!isOpen || !form) return;
    markOutdated(byId("tool-panel"));
    load();
  });
  return {
    isOpen: () => isOpen,
    enter() {
      isOpen = true;
      select([]);
      load();
    },
    leave() {
      isOpen = false;
      chooseNone();
      clearFragment(byId("tool-panel"));
    },
    refresh: load,
    clear() {
      const hadBrush = Boolean(brush());
      chooseNone();
      return hadBrush;
    },
    drag: (press) => brush()?.drag(press) ?? null,
    tap: (press) => brush()?.tap(press),
  };
}
