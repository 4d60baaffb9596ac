import { byId, create, setChildren } from "./dom.js";

const LINES_KEPT = 5;

/** @param {string} words Read aloud by screen readers. */
export function speak(words) {
  const announcer = byId("announcer");
  announcer.append(create("p", { textContent: words }));
  if (announcer.children.length > LINES_KEPT) announcer.firstElementChild?.remove();
}

export const forgetSpoken = () => setChildren(byId("announcer"), []);
