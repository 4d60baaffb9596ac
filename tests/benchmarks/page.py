"""How soon the board is drawn on a first visit, and its frame rate with 400 troops."""

from itertools import pairwise
from math import cos, sin
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.benchmarks.armies import GREAT, SMALL, painted
from tests.browser.board import Board
from tests.browser.conftest import FLAGS
from tests.browser.windows import LAPTOP
from tests.chromium import find_chromium
from tests.running_server import RunningServer

VISITS, STEPS = 9, 240

NOTE_FIRST_FRAMES = """
const frameWhen = (isSo) => new Promise((done) => {
  const look = () => requestAnimationFrame(isSo() ? () => done(performance.now()) : look);
  requestAnimationFrame(look);
});
const isDrawn = () => document.querySelector("aside")
  && document.querySelector(".troop").checkVisibility({ visibilityProperty: true })
  && document.querySelector("#stage:not(.placed) #board")?.clientWidth !== 1;
window.firstFrames = Promise.all([
  frameWhen(isDrawn), frameWhen(() => document.querySelector("#stage.placed")),
]);
"""
COUNT_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const note = (time) => times === frameTimes && times.push(time) && requestAnimationFrame(note);
  requestAnimationFrame(note);
}"""


def first_visit(browser, url):
    """In a new profile: nothing is cached."""
    page = browser.new_page(**LAPTOP)
    page.add_init_script(NOTE_FIRST_FRAMES)
    requests = []
    for kind in "request", "websocket":
        page.on(kind, lambda request: requests.append(request.url))
    page.wait_for_timeout(300)
    page.goto(url)
    taken = page.evaluate("firstFrames")
    page.wait_for_load_state("networkidle")
    page.context.close()
    return *taken, sum(not url.startswith("data:") for url in requests)


def circle(page, start):
    """Each move of the mouse is acknowledged with the frame that took it."""
    x, y = start
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(STEPS):
        page.mouse.move(x + 60 * sin(step / 20), y + 60 - 60 * cos(step / 20))
    page.keyboard.press("Escape")
    page.mouse.up()


def zoom(page, about):
    page.mouse.move(*about)
    for step in range(STEPS):
        page.mouse.wheel(0, -12 if step // 30 % 2 == 0 else 12)


def frame_rates(browser, url, notches):
    page = browser.new_page(**LAPTOP)
    page.goto(url)
    board = Board(page)
    page.mouse.move(*board.at((98, 98)))
    for _ in range(notches):
        page.mouse.wheel(0, -200)
    gestures = {
        "Dragging a troop": lambda: circle(page, board.at((98, 98))),
        "Panning": lambda: circle(page, board.at((102, 102))),
        "Zooming": lambda: zoom(page, board.at((102, 102))),
    }
    for name, gesture in gestures.items():
        page.wait_for_timeout(800)
        page.evaluate(COUNT_FRAMES)
        gesture()
        times = page.evaluate("frameTimes")
        gaps = [later - earlier for earlier, later in pairwise(times)]
        yield name, 1000 * len(gaps) / sum(gaps), quantiles(gaps, n=20)[-1]
    page.context.close()


def main():
    with TemporaryDirectory() as data, RunningServer(data) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        files = SMALL, GREAT, painted(GREAT)
        small, great, full = (server.create(file)["gm"] for file in files)
        print("| First visit | Drawn, median ms | Taking input, median ms | Requests |")
        print("|---|---|---|---|")
        pages = {
            "GM's board": f"{small}/",
            "Table screen": f"{small}/table/",
            "400 troops": f"{great}/",
            "400 troops, fully painted": f"{full}/",
        }
        for name, path in pages.items():
            times = [first_visit(browser, f"{server.url}/b/{path}") for _ in range(VISITS)]
            drawn, ready, requests = (median(column) for column in zip(*times, strict=True))
            print(f"| {name} | {drawn:.0f} | {ready:.0f} | {requests} |", flush=True)
        print("\n| With 400 troops | View | Frames a second | 95th percentile frame ms |")
        print("|---|---|---|---|")
        for key, ground in (great, ""), (full, ", fully painted"):
            server.command(key, {"type": "start"})
            for view, notches in (("whole map", 0), ("close", 6)):
                for name, rate, slow in frame_rates(browser, f"{server.url}/b/{key}/", notches):
                    print(f"| {name} | {view}{ground} | {rate:.0f} | {slow:.0f} |", flush=True)


if __name__ == "__main__":
    main()
