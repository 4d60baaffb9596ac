/** Asks a player's name once per device, and sends it on each new socket. */

import { byId } from "../lib/dom.js";
import { page, when } from "../lib/page.js";
import { laidAreas } from "./areas.js";
import { signal } from "./connection.js";

const name = () => document.body.dataset.player || localStorage.getItem("player-name") || "";
const greet = () =>
  signal({
    type: "hello",
    name: page.role === "side" ? name() : "",
    has_areas: laidAreas().length > 0,
  });

export function startPlayerName() {
  when("connected", greet);
  if (page.role !== "side" || document.body.dataset.player) return;
  const field = /** @type {HTMLInputElement} */ (byId("player-name"));
  /** @param {boolean} isAsking */
  function ask(isAsking) {
    byId("introduction").hidden = !isAsking;
    byId("rename").hidden = isAsking;
    byId("rename").textContent = `Playing as ${name()}. Change`;
    field.value = name();
  }
  byId("introduction").addEventListener("submit", (event) => {
    event.preventDefault();
    localStorage.setItem("player-name", field.value.replace(/\s+/g, " ").trim());
    ask(!name());
    greet();
  });
  byId("rename").addEventListener("click", () => {
    ask(true);
    field.focus();
  });
  ask(!name());
}
