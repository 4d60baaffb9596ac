/** The GM's end of the table screen: who is there, the mirrored camera, and Skip. */

import { all, byId, throttled } from "../lib/dom.js";
import { when } from "../lib/page.js";
import { signal } from "../live/connection.js";
import { staging } from "../live/staging.js";
import { isBehindTheCommander, rollsOf } from "../live/updates.js";
import { currentFrame } from "../map/camera.js";
import { rollDuration, singleRollDuration } from "./pace.js";

let tables = 0;
/** @type {{version: number, until: number}[]} When the table screen will have shown each step. */
let showing = [];

export function startGmLink() {
  const mirror = throttled(100, () => {
    if (tables && staging.camera === "mirror") signal({ type: "look", frame: currentFrame() });
  });
  when("looked", mirror);
  // For a table screen that has just reloaded.
  setInterval(mirror, 1000);
  when("who_is_online", (online) => {
    tables = online.tables;
    byId("who-is-online").innerHTML = online.html;
  });
  startSkipping();
}

function startSkipping() {
  const [bar, [words, button]] = [byId("showing"), all("#showing > *")];
  const show = () => {
    showing = showing.filter(({ until }) => until > performance.now());
    bar.hidden = !showing.length && !isBehindTheCommander();
  };
  when("changed", (push) => {
    const rolls = rollsOf(push).length;
    if (push.by_commander) words.textContent = "The commander is giving its orders";
    // A lone roll is worth skipping only when it waits behind others.
    if (!tables || rolls < (showing.length ? 1 : 2)) return show();
    const start = Math.max(performance.now(), ...showing.map(({ until }) => until));
    const until = start + (rolls > 1 ? rolls * rollDuration(rolls) : singleRollDuration(rolls));
    const count = showing.length ? "" : `${rolls} `;
    showing.push({ version: push.version, until });
    words.textContent = `The table screen is showing ${count}rolls in turn`;
    setTimeout(show, until - performance.now() + 50);
    show();
  });
  when("skip", (skip) => {
    showing = showing.filter(({ version }) => version < (skip?.from ?? 0));
    show();
  });
  button.addEventListener("click", () => signal({ type: "skip" }));
}
