/**
 * Keeps one socket open. Whenever anything may have been missed it opens a new one, since
 * every socket starts with a fresh view. (htmx's own extension has no heartbeat.)
 */

import { byId } from "../dom.js";
import { page } from "../page.js";
import { enqueue } from "./updates.js";

const BEAT_MS = 4000;
/** How long the server may take to answer a heartbeat, or to open a socket. */
const PATIENCE_MS = 5000;
const RETRY_MS = 700;
const KEY_GONE = 4401;

/** @param {string} path Relative to the battle's address. */
export function connect(path) {
  const url = new URL(page.battleUrl + path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  /** @type {WebSocket | null} */
  let socket = null;
  let version = -1;
  let deadline = 0;
  let retry = 0;

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(url);
    expectAnswer();
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = (event) => drop(event.code === KEY_GONE);
  }

  /** @param {import("./updates.js").Push & {watching?: number}} message */
  function receive(message) {
    clearTimeout(deadline);
    deadline = 0;
    if (message.type === "beat") {
      const count = page.role === "gm" ? (message.watching ?? 1) - 1 : 0;
      show("live", count ? `Live · ${count} watching` : "Live");
    } else if (message.type === "change" && message.version !== version + 1) {
      drop(false);
    } else {
      version = message.version;
      enqueue(message);
      if (message.type === "view") beat();
    }
  }

  function beat() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send("beat");
    expectAnswer();
  }

  function expectAnswer() {
    deadline ||= window.setTimeout(() => drop(false), PATIENCE_MS);
  }

  /** @param {boolean} isGone */
  async function drop(isGone) {
    clearTimeout(deadline);
    deadline = 0;
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    if (!isGone && byId("connection").dataset.state !== "gone") show("offline", "Reconnecting…");
    // A browser does not say why a socket was refused, so the key is asked after separately.
    if (isGone || (await isKeyGone())) {
      show("gone", "This link no longer works. Ask the GM for a new one.");
      retry = window.setTimeout(open, PATIENCE_MS);
    } else {
      retry = window.setTimeout(open, RETRY_MS);
    }
  }

  open();
  setInterval(beat, BEAT_MS);
  document.addEventListener("visibilitychange", beat);
  window.addEventListener("online", beat);
}

async function isKeyGone() {
  const request = { method: "HEAD", signal: AbortSignal.timeout(RETRY_MS) };
  const response = await fetch(`${page.battleUrl}card/`, request).catch(() => null);
  // A tunnel that is down may answer 404 too, but without our policy header.
  return response?.status === 404 && response.headers.has("Content-Security-Policy");
}

/**
 * @param {"live" | "offline" | "gone"} state
 * @param {string} words
 */
function show(state, words) {
  const element = byId("connection");
  element.dataset.state = state;
  if (element.textContent !== words) element.textContent = words;
}
