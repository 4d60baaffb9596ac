/** Values that the server put on <body>, and events that modules send each other. */

const { key = "", role = "", battle = "", root = "/" } = document.body.dataset;

export const page = { key, role, battleUrl: battle, rootUrl: root };

/** @param {string} path Relative to the battle's address. */
export const socketUrl = (path) => `${location.origin.replace("http", "ws")}${battle}${path}`;

export const isSettingUp = () => Boolean(document.querySelector("#status [data-setup]"));
export const isDragging = () => Boolean(document.querySelector("#viewport.dragging"));

/**
 * @typedef {"redrawn" | "changed" | "selected" | "accepted" | "connected" | "looked" | "pointed"} PageEvent
 * @typedef {"staging" | "who_is_online" | "drag" | "ping" | "measure" | "look" | "skip" | "areas"} MessageType
 * @typedef {"ordered" | "recovered"} ServerEvent A command was accepted; an outage has ended.
 * @typedef {PageEvent | ServerEvent | MessageType | "dice_requests" | "restored" | "behind"} EventName
 */

/**
 * `redrawn`: fragments were swapped. `changed`: a push was shown. `selected`: the selection
 * changed. `accepted`: the server took one of this page's commands. `connected`: a socket opened.
 * `looked`: the camera moved. `restored`: the host restored a backup. `behind`: pushes were
 * dropped unshown, so the page needs a whole view.
 * @param {EventName} name
 * @param {(detail: any) => void} handle
 */
export function when(name, handle) {
  document.addEventListener(`battle:${name}`, (event) =>
    handle(/** @type {CustomEvent} */ (event).detail),
  );
}

/**
 * @param {EventName} name
 * @param {unknown} [detail]
 */
export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(`battle:${name}`, { detail }));
}
