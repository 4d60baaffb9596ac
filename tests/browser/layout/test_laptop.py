"""The board in a small laptop's window."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.game import SKIRMISH, Game
from tests.browser.layout.sight import (
    SIDEWAYS,
    SMALL_LAPTOP,
    UPRIGHT,
    covered_edge_points,
    expect_bars_in_sight,
    expect_in_sight,
    hurt_the_pikes,
)
from tests.browser.replay.replay import Replay

NARROW_WINDOW = {"viewport": {"width": 910, "height": 650}}


def test_the_map_fills_the_window_and_stays_put_and_clear_of_the_panels(game):
    gm = game.gm(device=SMALL_LAPTOP)
    window = {"x": 0, "y": 0, **SMALL_LAPTOP["viewport"]}
    assert gm.page.locator("#viewport").bounding_box() == window
    assert gm.square_size() * 16 > 550
    fitted = gm.at((0, 0)), gm.at((23, 15))

    gm.select("Bows")
    gm.card.locator("#edit-box summary").click()
    # The log leaves a long form all but 80 pixels.
    expect(gm.page.locator("#panel")).to_have_css("grid-template-rows", re.compile(" 80px$"))
    gm.card.locator("#edit-box summary").click()
    hurt_the_pikes(game)
    gm.switch_on("Real dice")
    gm.switch_on("Pause")
    expect(gm.button("Resume")).to_be_visible()
    expect_in_sight(gm.prompts.locator(".gold"))
    for mode in ("Prepare", "Play"):
        gm.page.locator("#modes").get_by_text(mode).click()
        expect_bars_in_sight(gm)
        assert covered_edge_points(gm) == []
        assert (gm.at((0, 0)), gm.at((23, 15))) == fitted

    gm.button("Menu").click()
    expect_in_sight(gm.page.locator("#menu :is(a, button, label):not([hidden])"))


def test_the_replay_keeps_its_controls_off_the_map(game):
    replay = Replay(game, game.keys["gm"])
    for device in (SMALL_LAPTOP, UPRIGHT, SIDEWAYS):
        replay.page.set_viewport_size(device["viewport"])
        expect_in_sight(replay.page.locator(":is(header, #transport) :is(a, button, input)"))
        replay.press("0")
        assert covered_edge_points(replay) == []


def at_each_size(boards, devices):
    for board, device in product(boards, devices):
        board.page.set_viewport_size(device["viewport"])
        yield board


@pytest.mark.parametrize(
    "devices", [(SMALL_LAPTOP, NARROW_WINDOW), (UPRIGHT, SIDEWAYS)], ids=["laptop", "phone"]
)
def test_names_of_eighty_letters_push_nothing_off_the_screen(server, windows, devices):
    def renamed(things):
        return [thing | {"name": thing["name"].ljust(80, "W")} for thing in things]

    sides, troops = renamed(SKIRMISH["sides"]), renamed(SKIRMISH["troops"])
    game = Game(server, windows, name="W" * 80, sides=sides, troops=troops)
    game.command("start")
    boards = game.gm(device=devices[0]), game.player("blue", device=devices[0])
    for board in boards:
        board.press("n")
    for board in at_each_size(boards, devices):
        expect(board.card).to_contain_text("WWW")
        expect_bars_in_sight(board)
    hurt_the_pikes(game)
    for board in at_each_size(boards, devices):
        expect_in_sight(board.prompts.locator(".gold"))
        expect_bars_in_sight(board)
        too_wide = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id)"
        assert board.page.locator("body, #action-panel, #log-panel").evaluate_all(too_wide) == []
