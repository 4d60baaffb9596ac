"""Shortcuts on keyboards other than the US one."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import CHARGING_PIKES, PIKES
from tests.browser.windows import eventually

CTRL, SHIFT = 2, 8


def press(board, key, code, modifiers=0):
    """Playwright's own keyboard knows only the US layout."""
    session = board.page.context.new_cdp_session(board.page)
    for kind in ("keyDown", "keyUp"):
        event = {"type": kind, "key": key, "code": code, "modifiers": modifiers}
        session.send("Input.dispatchKeyEvent", event)
    session.detach()


def expect_zero_key_to_fit(board):
    size = board.square_size()
    board.carry((7, 8))
    board.page.mouse.wheel(0, -200)
    eventually(board.page, lambda: board.square_size() > size * 1.2, True)
    press(board, "à", "Digit0")
    assert board.square_size() == pytest.approx(size)


def test_other_alphabets_go_by_place_and_latin_ones_by_letter(game, gm):
    expect_zero_key_to_fit(gm)

    game.move("pikes", CHARGING_PIKES)
    gm.expect_troop("Pikes", CHARGING_PIKES)
    russian, greek, thai = ("я", "KeyZ"), ("ζ", "KeyZ"), ("ผ", "KeyZ")
    azerty, qwertz, dvorak = ("z", "KeyW"), ("z", "KeyY"), ("z", "Slash")
    for key, code in (russian, greek, thai, azerty, qwertz, dvorak):
        press(gm, key, code, CTRL)
        gm.expect_troop("Pikes", PIKES)
        press(gm, key.upper(), code, CTRL | SHIFT)
        gm.expect_troop("Pikes", CHARGING_PIKES)

    gm.expect_selected()
    press(gm, "т", "KeyN")
    expect(gm.page.locator("#troops > .selected")).to_have_count(1)
    gm.press("Escape")
    gm.expect_selected()

    in_hand = gm.page.locator("#rail [data-shortcut][aria-pressed=true]")
    press(gm, "ы", "KeyS")
    expect(in_hand).to_have_attribute("data-shortcut", "s")
    press(gm, ",", "KeyM")  # AZERTY
    press(gm, "é", "KeyP")
    expect(in_hand).to_have_attribute("data-shortcut", "s")
    press(gm, "m", "Semicolon")
    expect(in_hand).to_have_attribute("data-shortcut", "m")

    press(gm, "؟", "Slash", SHIFT)
    expect(gm.dialog.get_by_role("heading", name="Keys")).to_be_visible()


def test_the_table_screen_goes_full_screen_by_the_key_in_the_place_of_f(game):
    table = game.table()
    press(table, "φ", "KeyF")
    expect(table.button("Leave full screen")).to_be_visible()


def test_the_zero_key_fits_the_replays_map_though_it_types_a_letter(game, windows):
    expect_zero_key_to_fit(Board(windows.open(f"/b/{game.keys['gm']}/replay/"), is_live=False))
