/** The tool that shows the commander's suggested move, and closes after one use. */

import { showError } from "../lib/errors.js";
import { page } from "../lib/page.js";
import { ask } from "../lib/requests.js";
import { speak } from "../lib/speech.js";
import { commit, propose, withdraw } from "../live/proposal.js";
import { bringIntoView } from "../map/camera.js";
import { selection } from "../map/selection.js";
import { showHint } from "./hint.js";
import { moveTool } from "./move.js";

/**
 * @param {() => void} close
 * @returns {import("./toolbox.js").Tool}
 */
export function suggestionTool(close) {
  let isShowing = false;
  async function suggest() {
    const [troop] = selection.troops;
    const answer = await ask(`${page.battleUrl}suggest/?${new URLSearchParams({ troop })}`);
    if (!isShowing || troop !== selection.troops[0]) return;
    if (answer.error) {
      showError(answer.error.message);
      return close();
    }
    const moves = [{ troop, squares: answer.squares }];
    const act = () => {
      close();
      commit(moves, { byTheRules: true });
    };
    if (answer.squares) {
      bringIntoView(answer.squares);
      propose(moves, { byTheRules: true });
    } else withdraw();
    showHint({
      hint: answer.words,
      button: answer.squares && { label: "Make this move (Y)", act },
    });
    speak(answer.words);
  }
  return {
    enter() {
      isShowing = true;
      suggest();
    },
    leave() {
      isShowing = false;
    },
    refresh: suggest,
    reselect: close,
    tap(press) {
      close();
      moveTool.tap(press);
    },
    drag(press) {
      if (press.troop) close();
      return moveTool.drag(press);
    },
  };
}
