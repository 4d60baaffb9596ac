/** The GM's end of the table screen and of pausing: settings, the mirrored camera, and Skip. */

import { complain } from "../complain.js";
import { all, byId, on, paced } from "../dom.js";
import { signal } from "../live/connection.js";
import { staging } from "../live/staging.js";
import { isBehindTheCommander, rollsOf } from "../live/updates.js";
import { currentFrame } from "../map/camera.js";
import { page, when } from "../page.js";
import { ask } from "../requests.js";
import { dwell } from "./pace.js";

let tables = 0;
/** When the table screen will have finished the rolls that it has been sent. */
let busyUntil = 0;
/** @type {Promise<unknown>} */
let saving = Promise.resolve();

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
  startControls();
  startSkipping();
}

function startControls() {
  when("staging", showControls);
  byId("dialog").addEventListener("htmx:afterSwap", showControls);
  on("click", "[data-stage]", (button) => stage(() => JSON.parse(button.dataset.stage ?? "")));
  on("click", "[data-aim-table]", () => stage(() => ({ frame: currentFrame() })));
  on("click", "[data-nudge]", (button) => {
    const [dx, dy] = (button.dataset.nudge ?? "").split(" ").map(Number);
    stage(() => {
      const frame = staging.frame ?? currentFrame();
      return { frame: { ...frame, x: frame.x + dx, y: frame.y + dy } };
    });
  });
  on("change", "[data-staged]", (/** @type {HTMLInputElement} */ field) => {
    const isNumber = field.matches("[type=number], [data-number]");
    const value = field.type === "checkbox" ? field.checked : isNumber ? +field.value : field.value;
    // Miniatures may be standing on a life-size view, so it comes back where it was.
    const takesView = value === "locked" || (value === "life_size" && !staging.frame);
    stage(() => ({
      [field.dataset.staged ?? ""]: value,
      ...(takesView && { frame: currentFrame() }),
    }));
  });
  on("htmx:beforeRequest", "[data-pairing]", (form) => {
    for (const note of all("output, .error", form)) note.textContent = "";
  });
  showControls();
}

/** @param {() => object} changes Worked out once the earlier ones are saved. */
function stage(changes) {
  saving = saving.then(async () => {
    const answer = await ask(`${page.battleUrl}stage/`, changes());
    if (answer.error) complain(answer.error.message);
    Object.assign(staging, answer.staging);
    showControls();
  });
}

function showControls() {
  for (const field of /** @type {HTMLInputElement[]} */ (all("[data-staged]"))) {
    const value = staging[field.dataset.staged ?? ""];
    if (field.type === "checkbox") field.checked = value;
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
  }
  for (const part of all("[data-for-cameras]")) {
    part.hidden = !part.dataset.forCameras?.includes(staging.camera);
  }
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
