/** The GM's table screen, pause and Real dice settings. The server sends changes to every page. */

import { all } from "../lib/dom.js";
import { when } from "../lib/page.js";

/**
 * @typedef {object} Staging
 * @property {"whole" | "action" | "mirror" | "locked" | "life_size"} camera
 * @property {import("../map/squares.js").Frame | null} frame
 * @property {number} diagonal
 * @property {number} trim
 * @property {number} rotation
 * @property {boolean} panel
 * @property {boolean} curtain
 * @property {boolean} paused
 * @property {boolean} real_dice
 * @property {"none" | "own" | "all"} players_type
 * @property {boolean} next_battle
 */

/** @type {Staging & Record<string, any>} */
export const staging = JSON.parse(document.body.dataset.staging ?? "{}");

export function startStaging() {
  const show = () => {
    for (const notice of all("[data-while]")) notice.hidden = !staging[notice.dataset.while ?? ""];
  };
  when("staging", (message) => {
    if (message.staging.next_battle && !staging.next_battle) uncoverTheInvitation();
    Object.assign(staging, message.staging);
    show();
  });
  show();
}

/** Players are often still looking at the result, which would cover it. */
function uncoverTheInvitation() {
  const dialogs = /** @type {HTMLDialogElement[]} */ (all(".scenario-dialog[open]"));
  for (const dialog of dialogs) dialog.close();
}
