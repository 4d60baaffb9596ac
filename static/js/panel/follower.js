/** Keeps an element filled with a fragment that the page asks for. */

import { page } from "../page.js";
import { swap, untilClicked } from "../swap.js";

/**
 * A function that reloads an element. The latest call wins, and an unchanged answer is ignored.
 * @param {HTMLElement} element
 * @param {() => string} path
 * @param {() => boolean} [isWanted] Asked when the answer comes.
 */
export function follower(element, path, isWanted = () => true) {
  let latest = 0;
  let shown = "";
  return async (isForced = false) => {
    const ticket = ++latest;
    if (isForced) shown = "";
    const response = await fetch(page.battleUrl + path()).catch(() => null);
    const html = response?.ok ? await response.text() : shown;
    await untilClicked();
    if (ticket !== latest || html === shown || !isWanted()) return;
    shown = html;
    swap(html, element);
  };
}
