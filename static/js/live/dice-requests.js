/** Under Real dice: the players' commands that wait for the GM to give their faces. */

import { byId } from "../lib/dom.js";
import { loadFragment } from "../lib/fragments.js";
import { when } from "../lib/page.js";

export function startDiceRequests() {
  const list = byId("dice-requests");
  const load = () => loadFragment(list, "dice/requests/");
  when("dice_requests", load);
  // A new socket is told only of open requests, so those shown may have closed meanwhile.
  when("connected", () => list.firstElementChild && load());
}
