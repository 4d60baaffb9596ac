/** The replay fetches one step at a time, skipping to the step most recently asked for. */

import { all, byId, hit, on, pause, randomId } from "../lib/dom.js";
import { ignoreSecondClicks } from "../lib/double-click.js";
import { showError, UNREACHABLE } from "../lib/errors.js";
import { fetchFragment } from "../lib/fragments.js";
import { keyName } from "../lib/key-names.js";
import { announce, page } from "../lib/page.js";
import { ask } from "../lib/requests.js";
import { speak } from "../lib/speech.js";
import { swap } from "../lib/swap.js";
import { fitMap, startCamera } from "../map/camera.js";
import { floatNumbers, showFighting, skipsAnimation, watchTroops } from "../map/effects.js";
import { troopElements } from "../map/pieces.js";
import { startPointer } from "../tools/pointer.js";

const STEP_MS = 900;
const ROLL_MS = 2200;

/** @type {number[]} */
const versions = JSON.parse(byId("transport").dataset.versions ?? "");
const last = versions.length - 1;
const start = Number(byId("transport").dataset.start);
const rounds = all("#rounds option").map((option) => Number(option.getAttribute("value")));
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));

let shown = scrubber.valueAsNumber;
let hasRoll = false;
let loading = Promise.resolve();
/** @type {object | null} Identifies the current playback, so that an older loop stops. */
let run = null;
/** Part of a rewind's id, so that pressing again after a lost answer rewinds once. */
let visit = randomId();

window.addEventListener("pageshow", () => {
  visit = randomId();
});
ignoreSecondClicks();
startCamera();
startPointer(() => ({ drag: () => null, tap() {} }));
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
on("click", "#play", () => togglePlaying());
on("click", "button[data-step]", (button) =>
  seek(scrubber.valueAsNumber + Number(button.dataset.step)),
);
on("click", "[data-leap]", (button) => leap(Number(button.dataset.leap)));
on("click", "#rewind", rewind);
document.addEventListener("keydown", (event) => {
  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => seek(scrubber.valueAsNumber - 1),
    arrowright: () => seek(scrubber.valueAsNumber + 1),
    pageup: () => leap(-1),
    pagedown: () => leap(1),
    0: fitMap,
    ...(!hit(event, "button") && { " ": togglePlaying }),
  };
  const key = keyName(event);
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (!(key in keys) || hit(event, "select")) return;
  event.preventDefault();
  keys[key]();
});
showPlace();
if ("autoplay" in byId("transport").dataset && shown < last) togglePlaying(STEP_MS);

/** @param {number} direction */
function leap(direction) {
  const at = scrubber.valueAsNumber;
  const round = direction > 0 ? rounds.find((r) => r > at) : rounds.filter((r) => r < at).pop();
  seek(round ?? (direction > 0 ? last : 0));
}

/** @param {number} place */
function seek(place) {
  setRun(null);
  goTo(place);
}

/** @param {number} place */
function goTo(place) {
  scrubber.value = `${place}`;
  loading = loading.then(show).catch(() => {
    setRun(null);
    showError(UNREACHABLE);
  });
  return loading;
}

async function show() {
  const place = scrubber.valueAsNumber;
  if (place === shown) return;
  const answer = await fetchFragment(byId("place"), `replay/${versions[place]}/`);
  if (answer?.status !== 200) throw new Error("The step did not load");
  /** @type {{html: string, spoken: string, events: import("../live/events.js").GameEvent[]}} */
  const { html, spoken, events } = JSON.parse(answer.response);
  const isAnimated = Math.abs(place - shown) === 1 && !skipsAnimation();
  if (isAnimated && place > shown) {
    for (const event of events) if (event.roll) showFighting(event);
    floatNumbers(events);
  }
  const sighted = events.filter(({ effect }) => effect === "sighting");
  const troops = [...troopElements().map((e) => e.dataset), ...sighted];
  const animate = watchTroops(isAnimated ? troops.map(({ troop = "" }) => troop) : []);
  swap(html);
  animate();
  if (isAnimated) all("#log .entry")[0]?.classList.add("fresh");
  [shown, hasRoll] = [place, events.some((event) => event.roll)];
  showPlace();
  speak(spoken);
  announce("changed");
}

function showPlace() {
  byId("place").textContent = `${shown} of ${last}`;
  document.body.dataset.version = `${versions[shown]}`;
  document.getElementById("rewind")?.toggleAttribute("disabled", shown === last);
}

/** @param {number} delay How long to stay on the moment that is shown. */
async function togglePlaying(delay = 0) {
  const mine = setRun(run ? null : {});
  if (mine && shown === last) await goTo(start < last ? start : 0);
  if (delay) await pause(delay);
  while (mine && run === mine) {
    await goTo(shown + 1);
    if (shown === last) setRun(null);
    await pause((hasRoll ? ROLL_MS : STEP_MS) / Number(pace.value));
  }
}

/** @param {typeof run} next */
function setRun(next) {
  run = next;
  byId("play").textContent = run ? "Pause" : "Play";
  return run;
}

async function rewind() {
  setRun(null);
  const command = { type: "rewind", version: versions[shown], id: `${visit}-${shown}` };
  const { error } = await ask(`${page.rootUrl}api/battle/commands`, command);
  if (error) showError(error.message);
  else location.assign(page.battleUrl);
}
