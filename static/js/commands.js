/** Sends commands through the JSON API, one at a time and each at most once. */

import { complain, UNREACHABLE } from "./complain.js";
import { all, byId, on, randomId } from "./dom.js";
import { catchUp, shownVersion, untilShown } from "./live/updates.js";
import { announce, page } from "./page.js";
import { insist, post } from "./requests.js";
import { swap } from "./swap.js";

/** @typedef {{givenAt: number, version: number}} Given When the user gave an order. */
/** @typedef {{version?: number, error?: {message: string, brief: string}}} Answer */

/** An order that is older than this counts only if the battle has not moved on. */
const FRESH_MS = 10_000;
const PENDING = `pending:${page.key}`;

/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/** @type {Element | undefined} The form whose command the dice dialog was opened for. */
let awaitingDice;
/** @type {Set<string>} The offers that have been pressed and not yet answered, by round. */
const pressed = new Set();

/** @returns {Given} */
export const now = () => ({ givenAt: Date.now(), version: shownVersion() });

export function startCommands() {
  // A phone may reload the page while an order is still unconfirmed.
  const pending = sessionStorage.getItem(PENDING);
  if (pending) {
    inTurn(() => deliver(JSON.parse(pending))).then(
      ({ error }) => error && complain(error.message),
    );
  }
  for (const toggle of /** @type {HTMLInputElement[]} */ (all("#real-dice"))) {
    toggle.checked = sessionStorage.getItem(`real-dice:${page.key}`) === "true";
    toggle.onchange = () => sessionStorage.setItem(`real-dice:${page.key}`, `${toggle.checked}`);
  }
  on("click", "button[data-command]", press);
}

/**
 * A second click, from a double click or from impatience, would land on the next turn's button.
 * @param {HTMLElement} button
 * @param {MouseEvent} event
 */
async function press(button, event) {
  const { command = "" } = button.dataset;
  const offer = `${all("#status .round")[0].textContent} ${command}`;
  if ((event.detail > 1 && !button.closest("#history")) || pressed.has(offer)) return;
  if (button.closest("#offers")) pressed.add(offer);
  await order(JSON.parse(command)).finally(() => pressed.delete(offer));
}

/**
 * Runs an errand once the earlier ones are over, so that orders take effect in the order given,
 * even those that must ask the server something first.
 * @template T
 * @param {() => Promise<T>} errand
 */
export function inTurn(errand) {
  const result = sending.then(catchUp).then(errand);
  sending = result.catch(() => {});
  return result;
}

/**
 * Resolves once the page shows the result. It is for errands to call.
 * @param {Record<string, any>} command
 * @param {Given} [given]
 * @returns {Promise<Answer>}
 */
export async function send(command, given = now()) {
  // Undo takes back what its button named, never a step that has only just come in.
  const guard = isTimeTravel(command) ? { expect: shownVersion() } : {};
  const answer = await deliver({ command: { ...command, ...guard, id: randomId() }, ...given });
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
  const given = now();
  return inTurn(async () => {
    if (asks && (await askForDice(command))) {
      awaitingDice = form;
      return;
    }
    const { error } = await send(command, given);
    if (error) return complain(error.message, form);
    announce("accepted", form);
    if (command.dice && awaitingDice) announce("accepted", awaitingDice);
  });
}

/** @param {Record<string, any>} command */
const isTimeTravel = (command) => command.type === "undo" || command.type === "redo";

/**
 * The command's id makes it safe to send again, even if the first one arrived.
 * @param {Given & {command: object}} given
 * @returns {Promise<Answer>}
 */
async function deliver(given) {
  const isStale = () => Date.now() - given.givenAt > FRESH_MS;
  sessionStorage.setItem(PENDING, JSON.stringify(given));
  const answer = await insist(`${page.rootUrl}api/battle/commands`, () =>
    isStale() ? { expect: given.version, ...given.command } : given.command,
  );
  sessionStorage.removeItem(PENDING);
  if (answer.error?.code !== "stale" || !isStale()) return answer;
  const message = "Your order was not carried out: the battle moved on while you were cut off.";
  return { error: { message, brief: message } };
}

/**
 * Opens the form for real dice, if the command rolls any.
 * @param {object} command
 */
async function askForDice(command) {
  const response = await post(`${page.battleUrl}dice/`, command).catch(() => null);
  // Silence must not turn real dice into rolled ones.
  if (!response) complain(UNREACHABLE);
  if (response?.status !== 200) return !response;
  swap(await response.text(), byId("dialog"));
  return true;
}
