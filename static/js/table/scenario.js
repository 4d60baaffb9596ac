/** The table screen's briefing and result, which stay until play goes on, and its announcements. */

import { all, byId, create, on, setChildren } from "../lib/dom.js";
import { announce, when } from "../lib/page.js";
import { contentKey, isUnread, markRead } from "../lib/read-once.js";
import { hasCue, isStart } from "../live/events.js";

const ANNOUNCEMENT_MS = 9000;
const MAX_ANNOUNCED = 6;
const REGIONS = ["result", "briefing"];

/** The region that somebody asked for with the screen's buttons. */
let requested = "";
/** The result that was put away. A reload shows it again. */
let dismissedResult = "";

export function startTableScenario() {
  on("click", "[data-opens]", ({ dataset: { opens = "" } }) => {
    const wasShown = !byId(opens).hidden;
    dismiss();
    requested = wasShown ? "" : opens;
    refresh();
  });
  when("changed", (/** @type {import("../live/updates.js").Push} */ { events = [], sighted }) => {
    const isDecisive = hasCue(events, "result");
    const isPlay = events.some((e) => e.roll || e.effect === "move" || e.cue === "play_goes_on");
    if (isDecisive || isPlay || hasCue(events, "fog_gone")) dismiss();
    if (isDecisive) dismissedResult = "";
    // Moves in set-up dismiss the briefing, perhaps before anyone was there to read it.
    if (events.some(isStart) && contentKey("briefing")) requested = "briefing";
    showAnnouncements(events, sighted);
    refresh();
  });
  refresh();
}

function dismiss() {
  requested = "";
  dismissedResult = contentKey("result");
  markRead("briefing");
}

function refresh() {
  const hasNewResult = !["", dismissedResult].includes(contentKey("result"));
  const shown = requested || (hasNewResult ? "result" : isUnread("briefing") ? "briefing" : "");
  for (const region of REGIONS) {
    const isEmpty = !byId(region).firstElementChild;
    byId(region).hidden = isEmpty || region !== shown;
    all(`[data-opens=${region}]`)[0].hidden = isEmpty;
    document.body.classList.toggle(`${region}-shown`, !byId(region).hidden);
  }
  if (shown) shrinkToFit(byId(shown));
  announce("redrawn");
}

/** @param {HTMLElement} panel Nobody can scroll it. */
function shrinkToFit(panel) {
  const contents = /** @type {HTMLElement | null} */ (panel.firstElementChild);
  for (let percent = 100; contents && percent >= 40; percent -= 10) {
    contents.style.fontSize = `${percent}%`;
    if (panel.scrollHeight <= panel.clientHeight) return;
  }
}

/**
 * @param {import("../live/events.js").GameEvent[]} events
 * @param {string} [sighted]
 */
function showAnnouncements(events, sighted) {
  const panel = byId("announcements");
  if (hasCue(events, "taken_back")) setChildren(panel, []);
  const texts = events.filter(({ cue }) => cue === "announcement").map(({ text }) => text);
  for (const text of sighted ? [...texts, sighted] : texts) {
    const line = create("p", { textContent: text });
    panel.append(line);
    if (panel.children.length > MAX_ANNOUNCED) panel.firstElementChild?.remove();
    setTimeout(() => {
      line.remove();
      announce("redrawn");
    }, ANNOUNCEMENT_MS);
  }
}
