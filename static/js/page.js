/** What the server said about this page, and the events that its modules share. */

const { key = "", role = "", battle = "", root = "/" } = document.body.dataset;

export const page = { key, role, battleUrl: battle, rootUrl: root };

/** @typedef {"redrawn" | "changed" | "selected" | "accepted"} Happening */

/**
 * `redrawn`: fragments were swapped. `changed`: a push was shown. `selected`: the selection
 * changed. `accepted`: the server took one of this page's commands.
 * @param {Happening} happening
 * @param {(detail: any) => void} handle
 */
export function when(happening, handle) {
  document.addEventListener(`battle:${happening}`, (event) =>
    handle(/** @type {CustomEvent} */ (event).detail),
  );
}

/**
 * @param {Happening} happening
 * @param {unknown} [detail]
 */
export function announce(happening, detail) {
  document.dispatchEvent(new CustomEvent(`battle:${happening}`, { detail }));
}
