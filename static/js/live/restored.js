import { all, create } from "../lib/dom.js";
import { announce } from "../lib/page.js";

const WORDS = "The host has restored a backup. This is the battle as it was then.";
/** Nobody is at the table screen to dismiss the notice. */
const ON_THE_TABLE_MS = 20_000;

/**
 * Shows a notice if the host has restored a backup, which changes the battle's id.
 * @param {string} id
 */
export function noticeRestore(id) {
  if (id === document.body.dataset.of) return;
  document.body.dataset.of = id;
  announce("restored");
  all("#restored")[0]?.remove();
  const notice = create("p", { id: "restored", className: "notice-bar", textContent: WORDS });
  notice.setAttribute("role", "alert");
  const dismiss = () => notice.remove();
  const [boardsNotices] = all("#notices");
  if (boardsNotices) {
    notice.append(create("button", { textContent: "Dismiss", onclick: dismiss }));
    boardsNotices.prepend(notice);
  } else {
    document.body.append(notice);
    setTimeout(dismiss, ON_THE_TABLE_MS);
  }
}
