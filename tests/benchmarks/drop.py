"""From letting go of a troop to seeing it settled, on a slow line."""

from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS
from tests.browser.game import Game
from tests.browser.windows import Windows
from tests.chromium import find_chromium
from tests.dropping_proxy import DroppingProxy
from tests.running_server import RunningServer

ROUND_TRIP_MS, DROPS = 150, 9
WAITS_MS = {"After reading the cost": 500, "At once": 0}

TIME_NEXT_DROP = """() => {
  const squares = () => document.querySelector('#troops > [aria-label^="Pikes,"]').dataset.squares;
  const before = squares();
  const isSettled = () => squares() !== before && !document.querySelector("#ghost .body");
  window.taken = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
    const look = () =>
      isSettled() ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true }));
}"""


def drop(board, wait_ms):
    x, y = min(board.squares_of("Pikes"))
    board.page.evaluate(TIME_NEXT_DROP)
    board.hold((x, y), (x + 2, y))
    board.page.wait_for_timeout(wait_ms)
    board.release()
    taken = board.page.evaluate("taken")
    board.page.wait_for_timeout(600)
    return taken


def main():
    print("| Dropped | Median ms | Slowest ms | Median round trips |\n|---|---|---|---|")
    with (
        TemporaryDirectory() as data,
        RunningServer(data) as server,
        DroppingProxy(server, round_trip_seconds=ROUND_TRIP_MS / 1000) as proxy,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        game = Game(server, Windows(browser, proxy.url))
        game.command("start")
        board = game.player("blue", animated=True)
        for name, wait_ms in WAITS_MS.items():
            times = []
            for _ in range(DROPS):
                times.append(drop(board, wait_ms))
                game.command("undo")
                board.page.wait_for_timeout(600)
            middle = median(times)
            print(f"| {name} | {middle:.0f} | {max(times):.0f} | {middle / ROUND_TRIP_MS:.2f} |")


if __name__ == "__main__":
    main()
