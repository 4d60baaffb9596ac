/**
 * Keeps one WebSocket open. If a message may have been missed, a new socket is opened, because
 * each starts with a full view. (htmx's WebSocket extension has no heartbeat.)
 *
 * A silent socket is kept until its replacement has opened, since it may only be slow.
 */

import { byId } from "../lib/dom.js";
import { announce, page, socketUrl, when } from "../lib/page.js";
import { reloadFailedPictures } from "./pictures.js";
import { noticeRestore } from "./restored.js";
import { ServerCheck, WatcherServerCheck } from "./server-check.js";
import { enqueue, latestVersion } from "./updates.js";

/**
 * In milliseconds. `beat`: between heartbeats. `retry`: silence before opening another socket.
 * `warning`: silence before telling the user. `opening`: the least time allowed for connecting.
 */
const FAST = { beat: 700, retry: 500, warning: 1500, opening: 700 };
/** Watchers check less often, because there may be a thousand of them. */
const SLOW = { beat: 10_000, retry: 3000, warning: 4000, opening: 8000 };
const MAX_FAILURES = 6;
const NO_SOCKETS = "The server answers, but not its socket. A proxy must pass WebSockets on.";
const NEVER_OPENED = 1006;
const TROOPS_CHANGED = 4409;

/** @type {WebSocket | null} */
let socket = null;
/** @type {WebSocket | null} A socket that is still opening. */
let replacement = null;
let replacementOpenedAt = 0;
/** How many replacements in a row have timed out. */
let abandoned = 0;
/** Sockets refused in a row, though the server could be reached. */
let failures = 0;
let retryTimer = 0;
let warningTimer = 0;
let isTable = false;
let onKeyGone = () => show("gone", "This link no longer works. Ask the GM for a new one.");
let timing = FAST;
/** @type {ServerCheck} */
let serverCheck;

/** @param {{asTable?: boolean, whenKeyGone?: () => void}} [options] */
export function connect({ asTable = false, whenKeyGone = onKeyGone } = {}) {
  isTable = asTable;
  onKeyGone = whenKeyGone;
  const isWatcher = page.role === "watch" && !isTable;
  timing = isWatcher ? SLOW : FAST;
  serverCheck = new (isWatcher ? WatcherServerCheck : ServerCheck)(
    `${page.battleUrl}knock/?${isTable ? "table&" : ""}origin=${location.origin}`,
    open,
    (why) => (why ? show("gone", why) : onKeyGone()),
  );
  reloadFailedPictures();
  open(0);
  setInterval(() => document.hidden || beat(), timing.beat);
  document.addEventListener("visibilitychange", beat);
  window.addEventListener("online", beat);
  when("behind", openAfresh);
}

function openAfresh() {
  discard(socket);
  discard(replacement);
  socket = replacement = null;
  open(0);
}

/**
 * Sends a message, or drops it if the socket is not open.
 * @param {{type: string, [field: string]: unknown}} message
 */
export function signal(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** @param {number} roundTrip How long the server has just taken to answer, in milliseconds. */
function open(roundTrip) {
  // Browsers delay a socket by up to 5 s after many failures, so each try is given longer.
  const toOpen = Math.min(timing.opening * 2 ** abandoned, 8000) + 5 * roundTrip;
  const timeout = replacement?.readyState === WebSocket.OPEN ? 10_000 : toOpen;
  if (replacement && performance.now() - replacementOpenedAt < timeout) return;
  abandoned = replacement ? abandoned + 1 : 0;
  discard(replacement);
  const { of, audience } = document.body.dataset;
  const query = `${isTable ? "table&" : ""}drawn=${latestVersion()}&of=${of}&audience=${audience}`;
  const opened = new WebSocket(socketUrl(`live/?${query}`));
  [replacement, replacementOpenedAt] = [opened, performance.now()];
  opened.onmessage = (event) => receive(opened, JSON.parse(event.data));
  opened.onclose = (event) => lose(opened, event.code);
  expectAnswer();
}

/**
 * @param {WebSocket} from
 * @param {any} message
 */
function receive(from, message) {
  const isNew = from === replacement;
  // Idle HTTP connections died with the old socket. Close them, or the next command hangs.
  if (isNew && socket) serverCheck.closeIdle();
  discard(isNew ? socket : replacement);
  [socket, replacement] = [from, null];
  const isOutOfOrder =
    (message.type === "change" && message.version !== latestVersion() + 1) ||
    (message.type === "view" && message.version !== latestVersion() && !message.html);
  if (isOutOfOrder) return lose(from, 0);
  if (message.of) noticeRestore(message.of);
  failures = 0;
  clearTimeout(retryTimer);
  clearTimeout(warningTimer);
  retryTimer = warningTimer = 0;
  serverCheck.stop();
  const wasOffline = byId("connection").dataset.state === "offline";
  show("live", "Live");
  if (message.type === "view" || message.type === "change") enqueue(message);
  else if (message.type !== "beat") announce(message.type, message);
  if (isNew) announce("connected");
  else if (wasOffline) announce("recovered");
}

function beat() {
  if (socket?.readyState !== WebSocket.OPEN || retryTimer) return;
  socket.send("beat");
  expectAnswer();
}

function expectAnswer() {
  retryTimer ||= window.setTimeout(reconnect, timing.retry);
  warningTimer ||= window.setTimeout(sayOffline, timing.warning);
}

function reconnect() {
  // Try a socket at once: unlike a request, it never reuses a dead connection.
  if (socket && !replacement) open(0);
  serverCheck.start();
}

/**
 * @param {WebSocket} lost
 * @param {number} code
 */
function lose(lost, code) {
  discard(lost);
  if (code === TROOPS_CHANGED) {
    // A new socket would be refused too, and would restart the reload.
    clearTimeout(retryTimer);
    serverCheck.stop();
    return location.reload();
  }
  failures += Number(lost === replacement && !socket);
  if (lost === replacement) replacement = null;
  else socket = null;
  // A restore closes sockets just as a revoked key does, so serverCheck tells them apart.
  if (failures >= MAX_FAILURES && code === NEVER_OPENED) show("gone", NO_SOCKETS);
  else sayOffline();
  serverCheck.start();
}

/** @param {WebSocket | null} old */
function discard(old) {
  if (!old) return;
  old.onmessage = old.onclose = null;
  old.close();
}

function sayOffline() {
  if (byId("connection").dataset.state !== "gone") show("offline", "Reconnecting…");
}

/**
 * @param {"live" | "offline" | "gone"} state
 * @param {string} words
 */
function show(state, words) {
  const element = byId("connection");
  if (element.textContent === words) return;
  element.dataset.state = state;
  element.textContent = words;
}
