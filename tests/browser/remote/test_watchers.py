"""A watcher's page spares the server, and still finds its own way back."""

from math import ceil

import uvicorn
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import block
from tests.browser.windows import eventually

SECONDS = 15
PINGS_AND_PONGS = 2 * ceil(SECONDS / uvicorn.Config("", log_config=None).ws_ping_interval)
"""The protocol's own frames, which a page does not see."""

COUNT_FRAMES = """
window.traffic = { sent: 0, isAnswered: false, heard: 0 };
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", () => {
      traffic.heard += 1;
      traffic.isAnswered = true;
    });
  }
  send(text) {
    traffic.sent += 1;
    traffic.isAnswered = false;
    super.send(text);
  }
};
"""


def test_an_idle_watchers_page_trades_at_most_10_frames_in_15_seconds(far_game):
    page = far_game.windows.open("/health")
    page.add_init_script(COUNT_FRAMES)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(f"/b/{far_game.keys['watch']}/")
    Board(page)

    def frames_so_far():
        eventually(page, lambda: page.evaluate("traffic.isAnswered"), True)
        return page.evaluate("traffic.sent + traffic.heard")

    at_first = frames_so_far()
    for _ in range(SECONDS):
        page.clock.run_for(1000)
        traded = frames_so_far() - at_first
    assert 0 < traded <= 10 - PINGS_AND_PONGS
    expect(page.locator("#connection")).to_contain_text("Live")


def test_a_watcher_comes_back_after_a_restart(far_game, proxy):
    page = far_game.windows.open(f"/b/{far_game.keys['watch']}/")
    watcher = Board(page)
    # A watcher waits for a random share of each pause between tries. This one draws a short share.
    page.evaluate("() => { Math.random = () => 0.1; }")
    proxy.turn_away()
    far_game.server.restart()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    far_game.move("wolves", block(17, 9, 2, 2))
    proxy.restore()
    watcher.expect_troop("Wolves", block(17, 9, 2, 2))
    expect(page.locator("#connection")).to_contain_text("Live")
