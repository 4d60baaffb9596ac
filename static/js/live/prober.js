/**
 * Finds out when the server can be reached again. It asks over HTTP, because browsers delay a
 * socket by seconds once several have failed, and do not say why one was refused.
 */

import { page } from "../page.js";

const EVERY_MS = 300;
const WHEN_GONE_MS = 5000;
/** Most questions are given up soon, as they hold one of a browser's six lines. One waits. */
const PATIENCE_MS = [1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 6000];
const LINES = 6;
const SWEEP_MS = 250;

export class Prober {
  timer = 0;
  asked = 0;
  restsUntil = 0;

  /**
   * @param {(roundTrip: number) => void} whenReachable
   * @param {(why?: string) => void} whenGone The key opens nothing, or the address is wrong.
   */
  constructor(whenReachable, whenGone) {
    this.whenReachable = whenReachable;
    this.whenGone = whenGone;
  }

  start() {
    if (this.timer) return;
    this.timer = window.setInterval(() => this.ask(), EVERY_MS);
    const sweeping = setTimeout(() => this.timer && this.sweep(), SWEEP_MS);
    this.ask().then(() => clearTimeout(sweeping));
  }

  /** Closes the idle lines that have died unnoticed, by giving up a question on each. */
  sweep() {
    for (let line = 0; line < LINES; line++) this.ask(SWEEP_MS);
  }

  stop() {
    clearInterval(this.timer);
    this.timer = this.restsUntil = 0;
  }

  async ask(patience = PATIENCE_MS[this.asked++ % PATIENCE_MS.length]) {
    const began = performance.now();
    if (began < this.restsUntil) return;
    // Through the cache, each question would queue behind the unanswered one before it.
    const response = await fetch(`${page.battleUrl}knock/?origin=${location.origin}`, {
      cache: "no-store",
      signal: AbortSignal.timeout(patience),
    }).catch(() => null);
    if (!this.timer || !response) return;
    // A tunnel that is down may refuse too, but without our policy header.
    const isOurs = response.headers.has("Content-Security-Policy");
    if (response.status === 204) this.whenReachable(performance.now() - began);
    else if (isOurs && (response.status === 403 || response.status === 404)) {
      this.restsUntil = began + WHEN_GONE_MS;
      this.whenGone(response.status === 403 ? await response.text() : undefined);
    }
  }
}
