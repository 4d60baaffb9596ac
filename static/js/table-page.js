/** The table screen: it only watches. */

import { byId } from "./dom.js";
import { connect } from "./live/connection.js";
import { startStrip } from "./live/strip.js";
import { startCamera } from "./map/camera.js";
import { when } from "./page.js";

startCamera();
startStrip();
connect("live/?table");

/** Several fights, or a great many dice, are shrunk until all of them show. */
function fitTheLatestRoll() {
  const log = byId("log");
  for (let percent = 100; percent >= 40; percent -= 5) {
    log.style.fontSize = `${percent}%`;
    if (log.scrollHeight <= log.clientHeight) break;
  }
}
when("redrawn", fitTheLatestRoll);
new ResizeObserver(fitTheLatestRoll).observe(byId("log"));

/** The browser drops the lock whenever the tab is hidden, and may refuse it altogether. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
