/** Scrolls the turn order to the active troop, and selects that troop for its owner. */

import { all } from "../lib/dom.js";
import { isSettingUp, page, when } from "../lib/page.js";
import { findTroop } from "../map/pieces.js";
import { select, selection } from "../map/selection.js";

const BUSY = [
  "#viewport.dragging",
  "#viewport:not([data-tool=move])",
  "#card [data-into][data-touched]",
  "#card [data-touched] input:focus",
];

export function startStrip() {
  let wasUp = "";
  let wasSetUp = false;
  function follow() {
    const [slot] = all("#strip [aria-current]");
    const strip = slot?.closest("ol");
    strip?.scrollTo(slot.offsetLeft - (strip.clientWidth - slot.offsetWidth) / 2, 0);
    const up = slot?.dataset.select ?? "";
    const isOurs = Boolean(findTroop(up)?.isCommanded);
    // The GM commands every troop, so the GM's selection follows only from the last active one.
    const isFollowing = !selection.figure && selection.troops.every((id) => id === wasUp);
    const isStart = wasSetUp && page.role === "gm";
    const isWanted = isFollowing || isStart || (isOurs && page.role !== "gm");
    const isBusy = BUSY.some((selector) => document.querySelector(selector));
    if (up !== wasUp && isWanted && !isBusy) select(isOurs ? [up] : []);
    wasUp = up;
    wasSetUp = isSettingUp();
  }
  when("changed", follow);
  follow();
}
