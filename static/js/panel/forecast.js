/** The forecast's dialog. Closing its socket stops the simulation on the server. */

import { all, byId, on } from "../lib/dom.js";
import { UNREACHABLE } from "../lib/errors.js";
import { socketUrl } from "../lib/page.js";
import { swap } from "../lib/swap.js";
import { send } from "../live/commands.js";

/** @type {WebSocket | null} */
let socket = null;

export function startForecast() {
  const dialog = byId("dialog");
  dialog.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === dialog && all("#forecast").length) forecast();
  });
  dialog.addEventListener("close", () => stop(""));
  on("click", "#forecast-run", forecast);
  on("change", "#forecast-runs", forecast);
  on("submit", "#balance", balance);
  on("click", "#balance-apply", applyChange);
  on("click", "#forecast-cancel", () => stop("Cancelled. Any figures are from the runs so far."));
}

function forecast() {
  const runs = /** @type {HTMLSelectElement} */ (byId("forecast-runs")).value;
  run({ runs }, "Playing it out…");
}

/**
 * @param {HTMLFormElement} form
 * @param {Event} event
 */
function balance(form, event) {
  event.preventDefault();
  run({ side: form.side.value, chance: `${form.chance.valueAsNumber}` }, "Trying small changes…");
}

/** @param {HTMLButtonElement} button */
async function applyChange(button) {
  button.disabled = true;
  const { error } = await send(JSON.parse(button.dataset.change ?? ""));
  if (!button.isConnected) return;
  button.hidden = true;
  show(error ? `Not applied. ${error.brief}` : "Applied. Undo takes it back.");
  all("#balance button")[0].focus();
}

/**
 * @param {Record<string, string>} query
 * @param {string} words
 */
function run(query, words) {
  stop("");
  const [bar] = /** @type {HTMLProgressElement[]} */ (all("#forecast progress"));
  bar.removeAttribute("value");
  byId("forecast-result").replaceChildren();
  socket = new WebSocket(socketUrl(`forecast/?${new URLSearchParams(query)}`));
  socket.onclose = () => stop(UNREACHABLE);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.error) return stop(message.error);
    swap(message.html, byId("forecast-result"));
    bar.value = message.runs / message.of;
    if (message.runs === message.of) stop("Done. The battle itself is untouched.");
  };
  show(words);
}

/** @param {string} words */
function stop(words) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  if (all("#forecast").length) show(words);
}

/** @param {string} words */
function show(words) {
  byId("forecast-state").textContent = words;
  byId("forecast-run").hidden = Boolean(socket);
  for (const part of all("#forecast-cancel, #forecast progress")) part.hidden = !socket;
}
