/** Sends commands through the JSON API, one at a time and each at most once. */

import { complain } from "./complain.js";
import { all, byId, on, pause, randomId } from "./dom.js";
import { shownVersion, untilShown } from "./live/updates.js";
import { announce, page } from "./page.js";
import { swap } from "./swap.js";

/** @typedef {{version?: number, error?: {message: string, brief: string}}} Answer */

const TRIES = 4;
const PATIENCE_MS = 10_000;
const UNCONFIRMED = "The server did not confirm that. When the page is live again, check the log.";

/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/** @type {Element | undefined} The form whose command the dice dialog was opened for. */
let awaitingDice;

export function startCommands() {
  for (const toggle of /** @type {HTMLInputElement[]} */ (all("#real-dice"))) {
    toggle.checked = sessionStorage.getItem(`real-dice:${page.key}`) === "true";
    toggle.onchange = () => sessionStorage.setItem(`real-dice:${page.key}`, `${toggle.checked}`);
  }
  on("click", "button[data-command]", (button, event) => {
    const command = JSON.parse(button.dataset.command ?? "");
    // The second click of a double click would land on whichever button came next.
    if (event.detail < 2 || button.closest("#history")) order(command);
  });
}

/**
 * Runs an errand once the earlier ones are over, so that orders take effect in the order given,
 * even those that must ask the server something first.
 * @template T
 * @param {() => Promise<T>} errand
 */
export function inTurn(errand) {
  const result = sending.then(errand);
  sending = result.catch(() => {});
  return result;
}

/**
 * Resolves once the page shows the result. It is for errands to call.
 * @param {Record<string, any>} command
 * @returns {Promise<Answer>}
 */
export async function send(command) {
  // Undo takes back what its button named, never a step that has only just come in.
  const guard = isTimeTravel(command) ? { expect: shownVersion() } : {};
  const answer = await post({ ...command, ...guard, id: randomId() });
  if (answer.version && !answer.error) await untilShown(answer.version);
  return answer;
}

/**
 * Sends a command and shows any refusal. With real dice on, it asks for those first.
 * @param {Record<string, any>} command
 * @param {Element} [form]
 */
export function order(command, form) {
  const mayNeedDice = !command.dice && !isTimeTravel(command);
  const asks = mayNeedDice && document.querySelector("#real-dice:checked");
  return inTurn(async () => {
    if (asks && (await askForDice(command))) {
      awaitingDice = form;
      return;
    }
    const { error } = await send(command);
    if (error) return complain(error.message, form);
    announce("accepted", form);
    if (command.dice && awaitingDice) announce("accepted", awaitingDice);
  });
}

/** @param {Record<string, any>} command */
const isTimeTravel = (command) => command.type === "undo" || command.type === "redo";

/**
 * @param {object} command
 * @returns {Promise<Answer>}
 */
async function post(command) {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      const response = await fetch(`${page.rootUrl}api/battle/commands`, {
        method: "POST",
        headers: { Authorization: `Bearer ${page.key}`, "Content-Type": "application/json" },
        body: JSON.stringify(command),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      return await response.json();
    } catch {
      // Its id makes it safe to send again, even if the first one arrived.
      await pause(600);
    }
  }
  return { error: { message: UNCONFIRMED, brief: UNCONFIRMED } };
}

/**
 * Opens the form for real dice, if the command rolls any.
 * @param {object} command
 */
async function askForDice(command) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const request = { method: "POST", body: JSON.stringify(command), signal };
  const response = await fetch(`${page.battleUrl}dice/`, request).catch(() => null);
  if (response?.status !== 200) return false;
  swap(await response.text(), byId("dialog"));
  return true;
}
