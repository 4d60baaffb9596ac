"""Times how soon a page that was cut off is right again: `python -m tests.benchmarks.recovery`.

Each time runs from the server being reachable, or the tab waking, to the page showing a move that
it missed. Naming outages, such as `silent_drop`, runs only those.
"""

import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS
from tests.browser.game import Game, block
from tests.browser.remote.outages import OUTAGES
from tests.browser.windows import Windows
from tests.chromium import find_chromium
from tests.dropping_proxy import DroppingProxy
from tests.running_server import PATIENCE_SECONDS, RunningServer

# Uneven, so that the outages end at different points in the page's rhythm of retries.
SECONDS = {"0.1 to 3": (0.1, 0.6, 1.3, 2.1, 3), "20": (20, 20.4, 20.8)}
TARGET_MS = 2000


def main():
    outages = [each for each in OUTAGES if each.__name__ in sys.argv[1:]] or OUTAGES
    slowest = 0
    print("| Outage | Lasting, s | Runs | Median ms | Slowest ms |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as data, RunningServer(data) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        for outage in outages:
            for lasting, lengths in SECONDS.items():
                times = [_measure(server, browser, outage, seconds) for seconds in lengths]
                slowest = max(slowest, *times)
                setting = f"{outage.__name__.replace('_', ' ')} | {lasting} | {len(times)}"
                print(f"| {setting} | {median(times):.0f} | {max(times):.0f} |", flush=True)
    print(f"\nThe slowest is {slowest:.0f} ms; the target is {TARGET_MS} ms.")
    return slowest > TARGET_MS


def _measure(server, browser, outage, seconds):
    with DroppingProxy(server) as proxy:
        game = Game(server, Windows(browser, proxy.url))
        game.command("start")
        with outage(game, proxy) as page:
            game.move("wolves", block(17, 9, 2, 2))
            board = page.locator(f"body[data-version='{game.version}']")
            sleep(seconds)
            began = perf_counter()
        while not board.count() and perf_counter() - began < PATIENCE_SECONDS:
            sleep(0.01)
        taken = 1000 * (perf_counter() - began)
        page.context.close()
    return taken


if __name__ == "__main__":
    sys.exit(main())
