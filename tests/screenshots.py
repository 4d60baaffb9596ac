"""Remakes the pictures in docs/images: `python -m tests.screenshots`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.board import Board
from tests.browser.conftest import FLAGS
from tests.browser.game import block
from tests.chromium import find_chromium
from tests.running_server import RunningServer

IMAGES = Path(__file__).parent.parent / "docs/images"


def main():
    with TemporaryDirectory() as data, RunningServer(data) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        troops(browser, server)
        companies(browser, server)


def troops(browser, server):
    gm, command = _open_sample(browser, server, "The Ford at Harrow")
    command("move", troop="longbows", squares=sorted(block(9, 14, 3, 2)))
    command("move", troop="guard", squares=sorted(block(10, 4, 4, 2)))
    command("end_round")
    command("move", troop="raiders", squares=sorted(block(17, 10, 3, 3)))
    command("move", troop="slingers", squares=sorted(block(20, 6, 3, 2)))
    dice = {"slingers": [9, 8, 10, 7, 6, 8], "longbows": [2, 5, 9, 7, 4, 10]}
    command("shoot", troop="slingers", target="longbows", dice=dice)
    command("spread_suggested")
    command("end_turn")
    expect(gm.status).to_contain_text("Harrow to act")
    gm.hold((9, 11), (12, 11), (15, 11))
    expect(gm.tip).to_contain_text("meets Raiders")
    expect(gm.card).to_contain_text("River Pikes")
    gm.page.screenshot(path=IMAGES / "gm.png")

    gm.release()
    expect(gm.markers).to_have_count(1)
    command(
        "fight", troop="pikes", target="raiders", dice={"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
    )
    _open(browser, gm.page.url + "table/", 1600, 900).screenshot(path=IMAGES / "table.png")


def companies(browser, server):
    gm, command = _open_sample(browser, server, "The Granary Riot")
    command("move", troop="dockers", squares=sorted(block(13, 5, 5, 4)), override=True)
    command("move", troop="mob", squares=sorted(block(13, 13, 5, 5)), override=True)
    command("set_status", troop="guard", status="disorganized")
    command("damage", troop="watch", amount=27, reason="A roof falls in")
    command("end_round", dice={"watch": [8, 2, 5, 3, 6, 4]})
    _open(browser, gm.page.url + "table/", 1600, 900).screenshot(path=IMAGES / "companies.png")


def _open_sample(browser, server, name):
    page = _open(browser, f"{server.url}/host/{server.host_key}/", 1520, 860)
    page.locator("button.card", has_text=name).click()
    board = Board(page)

    def command(kind, **fields):
        status, answer = server.command(page.url.split("/")[-2], {"type": kind, **fields})
        assert status == 200, answer

    return board, command


def _open(browser, url, width, height):
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(url, wait_until="networkidle")
    return page


if __name__ == "__main__":
    main()
