/** The GM's end of the table screen: who is there, the mirrored camera, and Skip. */

import { all, byId, paced } from "../dom.js";
import { signal } from "../live/connection.js";
import { staging } from "../live/staging.js";
import { isBehindTheCommander, rollsOf } from "../live/updates.js";
import { currentFrame } from "../map/camera.js";
import { when } from "../page.js";
import { dwell } from "./pace.js";

let tables = 0;
/** When the table screen will have finished the rolls that it has been sent. */
let busyUntil = 0;

export function startDirector() {
  const mirror = paced(100, () => {
    if (tables && staging.camera === "mirror") signal({ type: "look", frame: currentFrame() });
  });
  when("looked", mirror);
  // For a table screen that has just reloaded.
  setInterval(mirror, 1000);
  when("company", (company) => {
    tables = company.tables;
    byId("company").innerHTML = company.html;
  });
  startSkipping();
}

function startSkipping() {
  const [bar, [words, button]] = [byId("showing"), all("#showing > *")];
  const show = () => {
    bar.hidden = performance.now() >= busyUntil && !isBehindTheCommander();
  };
  when("changed", (push) => {
    const rolls = rollsOf(push).length;
    if (push.by_commander) words.textContent = "The commander is giving its orders";
    if (!tables || rolls < 2) return show();
    busyUntil = Math.max(busyUntil, performance.now()) + rolls * dwell(rolls);
    words.textContent = `The table screen is showing ${rolls} rolls in turn`;
    setTimeout(show, busyUntil - performance.now() + 50);
    show();
  });
  when("skip", () => {
    busyUntil = 0;
    show();
  });
  button.addEventListener("click", () => signal({ type: "skip" }));
}
