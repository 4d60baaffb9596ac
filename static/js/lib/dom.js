/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function all(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The nearest match at or above an event's target.
 * @template {Element} [T=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 * @returns {T | null}
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Listens on the document, so the handler also covers HTML that is swapped in later.
 * @template {Element} [T=HTMLElement]
 * @param {string} type
 * @param {string} selector
 * @param {(element: T, event: any) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = hit(event, selector);
    if (element) handle(/** @type {any} */ (element), event);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} properties
 * @returns {HTMLElementTagNameMap[K]}
 */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * Old TVs have no `replaceChildren`.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

/** @type {(selector: string, isPressed: (button: HTMLElement) => boolean) => void} */
export function markPressed(selector, isPressed) {
  for (const button of all(selector)) button.setAttribute("aria-pressed", `${isPressed(button)}`);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Browsers do not offer `crypto.randomUUID` over plain HTTP. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Throttles `act` to one call per interval. The latest value is always delivered.
 * @template T
 * @param {number} milliseconds
 * @param {(value: T) => void} act
 */
export function throttled(milliseconds, act) {
  /** @type {T[]} */
  let waiting = [];
  let isRunning = false;
  async function run() {
    for (isRunning = true; waiting.length; await pause(milliseconds)) waiting.splice(0).map(act);
    isRunning = false;
  }
  return (/** @type {T} */ value) => {
    waiting = [value];
    if (!isRunning) run();
  };
}
