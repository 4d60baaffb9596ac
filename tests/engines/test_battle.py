"""A short battle in Firefox, in WebKit, and in the oldest Chromiums that the pages promise."""

from contextlib import contextmanager
from functools import partial
from urllib.parse import urlencode

import pytest

from tests.browser.game import CHARGING_PIKES, PIKES, Game, block
from tests.browser.windows import LAPTOP, TV
from tests.engines.drivers import DOWN, UP, chromium, firefox, wait_for, webkit
from tests.engines.page import SHOWN, Page


@pytest.fixture
def game(server):
    return Game(server, windows=None)


@contextmanager
def opened(launch, folder, device):
    with launch(folder, device["viewport"]) as driver:
        expect_errors_to_be_noticed(driver)
        try:
            yield Page(driver)
        except AssertionError:
            (folder / "failure.png").write_bytes(driver.screenshot())
            print(f"A screenshot is in {folder}")
            raise
        assert driver.script_errors() == []


def expect_errors_to_be_noticed(driver):
    """Shows that this browser's empty list of errors will mean something."""
    # The words are in halves, since an error may quote the address that holds this script.
    script = "onpointerup = () => { Promise.reject(Error('Lo'+'st')); throw Error('Thr'+'own') }"
    driver.open(f"data:text/html,<script>{script}</script>")
    driver.mouse((50, 50), DOWN, UP)
    for words in ("Lost", "Thrown"):
        wait_for(lambda words=words: any(words in error for error in driver.script_errors()))
    driver.forget_errors()


@pytest.mark.parametrize(
    "launch", [firefox, webkit, partial(chromium, 109)], ids=["firefox", "webkit", "chromium-109"]
)
def test_a_gm_plays_a_short_battle(launch, game, tmp_path):
    with opened(launch, tmp_path, LAPTOP) as gm:
        gm.driver.open(f"{game.server.url}/b/{game.keys['gm']}/")
        gm.shown("#connection", "Live")
        expect_map_to_fill(gm, "#map-area", of_width=0.6, of_height=0.8)
        gm.expect_gone("#toast, #old-browser")
        gm.click("button", "Start battle")
        gm.shown("#status", "Harrow to act")

        # Too far: the Pikes spring back, and it says why.
        gm.drag((3, 5), (14, 1))
        gm.shown("#tip", "Needs 11 movement, has 8")
        gm.expect_troop("Pikes", PIKES)

        gm.drag((3, 5), (9, 5))
        gm.expect_troop("Pikes", CHARGING_PIKES)
        gm.shown("#marks .clash")
        gm.driver.press("z", control=True)
        gm.expect_troop("Pikes", PIKES)
        gm.driver.press("y", control=True)
        gm.expect_troop("Pikes", CHARGING_PIKES)

        # With nothing left to redo, the server refuses.
        gm.shown("#redo:disabled")
        gm.driver.press("y", control=True)
        gm.shown("#toast", "redo")

        gm.click("#open-menu")
        gm.click("#menu label", "Real dice")
        gm.click("#marks .clash")
        for name, faces in {"pikes": "9 4 8", "raiders": "2 7 6"}.items():
            gm.click(f"dialog[open] [data-dice-of={name}]")
            for key in faces:
                gm.driver.press(key)
        gm.click("dialog[open] button", "Roll")
        gm.shown("#log .result", "Raiders took 9")
        gm.click("#prompts button", "Take 9 of 9")
        gm.expect_gone("#marks .badge")
        gm.click("button", "End turn")
        gm.shown("#status", "The Horde to act")
        assert {(x, y) for x, y in game.troop("Pikes")["squares"]} == CHARGING_PIKES

        gm.driver.open(f"{game.server.url}/b/{game.keys['watch']}/table/")
        gm.shown("#connection", "Live")
        expect_map_to_fill(gm, of_width=1, of_height=1)
        game.move("wolves", block(17, 9, 2, 2))
        gm.expect_troop("Wolves", block(17, 9, 2, 2))


def test_a_tv_with_chromium_79_is_paired_and_follows_a_battle(game, tmp_path):
    with opened(partial(chromium, 79), tmp_path, TV) as tv:
        tv.driver.open(f"{game.server.url}/tv")
        pair(game, tv.text_of("#code"))

        tv.shown("#connection", "Live")
        tv.expect_troop("Pikes", PIKES)
        expect_map_to_fill(tv, of_width=1, of_height=1)
        tv.expect_gone("#toast, #old-browser")

        game.command("start")
        tv.shown("#status", "Harrow to act")
        game.move("pikes", CHARGING_PIKES)
        tv.expect_troop("Pikes", CHARGING_PIKES)
        expect_drawn_on(tv, "Pikes", (9, 5))

        dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
        game.command("fight", troop="pikes", target="raiders", dice=dice)
        tv.shown("#log .result", "Raiders took 9")
        tv.shown("#marks .badge", "−9")

        game.stage(curtain=True)
        curtain = tv.shown("#curtain")
        assert [curtain["width"], curtain["height"]] == tv.size()


def test_a_board_tells_chromium_79_that_it_is_too_old(game, tmp_path):
    with chromium(79, tmp_path, TV["viewport"]) as driver:
        driver.open(f"{game.server.url}/b/{game.keys['gm']}/")
        assert Page(driver).run(SHOWN, "#old-browser", "too old")


def pair(game, code):
    """Sends the GM's form. Django takes any token that is the same in the cookie and the header."""
    token, form = "t" * 32, urlencode({"code": code}).encode()
    headers = {"Cookie": f"battlemap_csrf={token}", "X-CSRFToken": token}
    status, answer = game.server.fetch(f"/b/{game.keys['gm']}/table/pair/", form, headers)
    assert status == 200, answer


def expect_map_to_fill(page, selector="#viewport", *, of_width, of_height):
    """Its pane takes that share of the window, and the whole map is fitted into the pane."""
    (width, height), pane = page.size(), page.shown(selector)
    assert of_width * width <= pane["width"] <= width
    assert of_height * height <= pane["height"] <= height - pane["y"] + 1

    def is_fitted():
        (left, top), (right, bottom) = page.at((-0.5, -0.5)), page.at((23.5, 15.5))
        margins = [
            min(left - pane["x"], pane["x"] + pane["width"] - right),
            min(top - pane["y"], pane["y"] + pane["height"] - bottom),
        ]
        return -1 <= min(margins) <= 40

    page.wait_until(is_fitted, "The map does not fit its pane")


def expect_drawn_on(page, name, square):
    def is_there():
        (x, y), box = page.at(square), page.shown(f'#troops > [aria-label^="{name},"]')
        return 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    page.wait_until(is_there, f"Expected {name} to be drawn on {square}")
