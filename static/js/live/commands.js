/** Sends commands through the JSON API, in the order given and each at most once. */

import { all, byId, on, randomId } from "../lib/dom.js";
import { showError } from "../lib/errors.js";
import { fetchFragment } from "../lib/fragments.js";
import { announce, page } from "../lib/page.js";
import { failedAttempts, postUntilAnswered, untilAnswered } from "../lib/requests.js";
import { swap } from "../lib/swap.js";
import { findTroop } from "../map/pieces.js";
import { planDrop } from "./planner.js";
import { staging } from "./staging.js";
import {
  addOrder,
  expectedVersion,
  keepRefusal,
  removeOrder,
  saveOrders,
  startRefusals,
  waitingOrders,
} from "./unconfirmed.js";
import { catchUp, shownVersion, untilShown, versionCaughtUpTo } from "./updates.js";

/**
 * @typedef {import("./unconfirmed.js").Order} Order
 * @typedef {object} Answer It has neither version nor error if the dice dialog was opened instead.
 * @property {number} [version]
 * @property {object[]} [events] Empty if it made no step, as when it waits for the GM's dice.
 * @property {{message: string, brief: string}} [error]
 * @property {boolean} [isLate] The answer came after an outage, so a refusal stays until dismissed.
 */

/** An order that is older than this counts only if nobody else has acted since. */
const FRESH_MS = 10_000;
const MOVED_ON = {
  message: "The battle moved on while you were cut off.",
  brief: "Not carried out: the battle moved on while you were cut off",
};
const GONE = ["unknown_troop", "destroyed"];
const NOT_ON_FIELD = "That troop is no longer on the field";

/** @type {Promise<unknown>} */
let sending = Promise.resolve();
/** @type {Element | undefined} The form whose command the dice dialog was opened for. */
let awaitingDice;
/** The last order and its round, as text, until the page shows its result. */
let lastOrder = "";

export function startCommands() {
  startRefusals();
  // A phone may reload the page while orders are still unconfirmed.
  for (const waiting of waitingOrders()) enqueue(waiting, true);
  on("click", "button[data-command]", (button) => {
    const label = button.getAttribute("aria-label") ?? button.textContent;
    order(JSON.parse(button.dataset.command ?? ""), undefined, label);
  });
}

/**
 * Sends a command and shows any refusal. With real dice on, it asks for those first.
 * @param {Record<string, any>} command
 * @param {Element} [form]
 * @param {string} [label] The label of the button that sent it.
 */
export async function order(command, form, label) {
  // Ignore a repeat, or a second press of Done would end the next turn too.
  const signature = `${all("#status .round")[0]?.textContent} ${JSON.stringify(command)}`;
  if (signature === lastOrder && !form && !isUndoOrRedo(command)) return;
  const mayNeedDice = !command.dice && !isUndoOrRedo(command) && command.type !== "cancel_request";
  const asksForDice = mayNeedDice && typesRealDice();
  const answer = give({ command, asksForDice }, label);
  lastOrder = signature;
  const { version, error, isLate } = await answer;
  if (lastOrder === signature) lastOrder = "";
  if (error) {
    if (form || !isLate) showError(error.message, form);
  } else if (version) {
    announce("accepted", form);
    announce("ordered", command);
    if (command.dice && awaitingDice) announce("accepted", awaitingDice);
  } else awaitingDice = form;
}

/** The GM's switch counts at once, before the server has it. */
const typesRealDice = () =>
  page.role === "gm"
    ? all("#real-dice:checked").length > 0
    : staging.real_dice && staging.players_type !== "none";

/** For a caller that shows the refusal itself. Resolves once the page shows the result. */
export const send = (/** @type {Record<string, any>} */ command) => give({ command });

/**
 * Queues a command or a move.
 * @param {Omit<Order, "id" | "givenAt" | "version" | "title">} contents
 * @param {string} [label]
 */
export function give(contents, label) {
  const title = label ? `“${label.trim()}”` : titleFor(contents);
  const stamp = { id: randomId(), givenAt: Date.now(), version: shownVersion() };
  const given = { ...contents, ...stamp, title };
  lastOrder = "";
  addOrder(given);
  return enqueue(given);
}

/** @type {(given: Order, isRestored?: boolean) => Promise<Answer>} */
function enqueue(given, isRestored = false) {
  const failedBefore = failedAttempts();
  const isLate = () => isRestored || isOld(given) || failedAttempts() > failedBefore;
  // Undo must not wait to show the very orders that it takes back.
  const prepare = given.command?.type === "undo" ? null : catchUp;
  const result = sending.then(prepare).then(async () => {
    const { version, error, events } = await carryOut(given, isLate);
    removeOrder(given, events?.length ? version : undefined);
    if (version) await untilShown(version);
    // After an outage the user may be looking elsewhere, and believe that it was done.
    if (error && isLate()) keepRefusal(`${given.title} was not carried out. ${error.message}`);
    return { version, error, isLate: isLate() };
  });
  sending = result.catch(() => removeOrder(given));
  return result;
}

/** @type {(given: Order, isLate: () => boolean) => Promise<Answer>} */
async function carryOut(given, isLate) {
  // A preset is planned only now, so that a second press of R turns the result of the first.
  if (given.move && !given.command) {
    const plan = await planDrop(given.move);
    given.showPlan?.(plan);
    const { refusal = "" } = plan;
    if (!plan.command) return { error: { message: refusal, brief: refusal } };
    given.command = plan.command;
  }
  if (given.asksForDice && (await askForDice(given))) return {};
  given.asksForDice = false;
  // Save the final command. Planning again after a reload would apply a preset twice.
  saveOrders();
  const command = given.command ?? {};
  // Undo expects the version shown, so it cannot undo a step that the user has not seen.
  const guard = isUndoOrRedo(command) ? versionCaughtUpTo() : command.expect;
  const needsSameBattle = () => (isUndoOrRedo(command) ? isLate() : isOld(given));
  const answer = await postUntilAnswered(`${page.rootUrl}api/battle/commands`, () => ({
    ...command,
    id: given.id,
    // The commander's orders come by the socket, and Undo must not queue behind them.
    wait: false,
    expect: needsSameBattle() ? expectedVersion(given) : guard,
  }));
  if (answer.error?.code === "stale" && needsSameBattle()) return { error: MOVED_ON };
  if (!given.move || !answer.error) return answer;
  // Worded as `plan/` words it. Only the long message says which troop of a group is at fault.
  const { code, message, brief } = answer.error;
  const words = GONE.includes(code) ? NOT_ON_FIELD : given.move.moves[1] ? message : brief;
  return { error: { message: words, brief: words } };
}

/**
 * Opens the form for real dice, if the command rolls any.
 * @param {Order} given
 */
async function askForDice({ command }) {
  // Retry until answered. Treating a failure as "no dice needed" would let the server roll.
  const { form } = await untilAnswered(async (signal) => {
    const answer = await fetchFragment(byId("unconfirmed"), "dice/", { json: command, signal });
    // A refusal is JSON, and is shown when the command is sent. A proxy's error page is not.
    return (
      answer && (answer.status < 300 ? { form: answer.response } : JSON.parse(answer.response))
    );
  });
  if (form) swap(form, byId("dialog"));
  return Boolean(form);
}

/** @param {Pick<Order, "command" | "move">} contents */
function titleFor({ command, move }) {
  const names = (move?.moves ?? [command]).flatMap((one) => findTroop(one?.troop)?.name ?? []);
  return names.length ? `Your order for ${names.join(", ")}` : "Your order";
}

/** @param {Order} given */
const isOld = (given) => Date.now() - given.givenAt > FRESH_MS;

/** @param {Record<string, any>} command */
const isUndoOrRedo = (command) => command.type === "undo" || command.type === "redo";
