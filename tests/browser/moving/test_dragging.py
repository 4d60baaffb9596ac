"""Dragging a troop."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, PIKES, RAIDERS, block


def test_a_drag_shows_reach_ghost_cost_and_dice_and_place_freely_ignores_speed(gm):
    gm.hold((3, 5), (6.3, 3.8))
    gm.expect_ghost(block(6, 3, 2, 3))
    expect(gm.tip).to_contain_text("Move 3 of 8")
    expect(gm.page.locator("#reach .reach").first).to_be_visible()
    reach = gm.covered_by("#reach .reach")
    assert (12, 0) in reach
    assert (13, 0) not in reach
    expect(gm.page.locator("#fronts .front")).to_have_count(0)

    gm.carry((9, 5))
    expect(gm.tip).to_contain_text("Move 6 of 8")
    expect(gm.tip).to_contain_text("3d10 + 72 against 3d10 + 69")
    expect(gm.page.locator("#fronts .front")).to_have_count(1)

    gm.release()
    gm.expect_troop("Pikes", CHARGING_PIKES)
    gm.expect_ghost(set())
    expect(gm.tip).to_have_count(0)

    gm.switch_on("Place freely")
    gm.hold((9, 5), (20, 2))
    expect(gm.tip).to_contain_text("Place here")
    gm.release()
    gm.expect_troop("Pikes", block(20, 1, 2, 3))


def test_an_illegal_drop_springs_back_and_says_why(game):
    gm, version = game.gm(animated=True), game.version
    for square, reason in [((14, 1), "Needs 11 movement, has 8"), ((11, 5), "Raiders")]:
        gm.hold((3, 5), square)
        expect(gm.tip).to_contain_text(reason)
        expect(gm.page.locator("#ghost")).to_have_class("refused")
        gm.release()
        gm.expect_ghost(set())
        expect(gm.tip).to_contain_text(reason)
        tip = gm.tip.bounding_box()
        assert tip["x"] + tip["width"] / 2 == pytest.approx(gm.at(square)[0], abs=60)
    assert gm.squares_of("Pikes") == PIKES
    assert game.version == version


def test_escape_gives_up_the_drag_then_the_tool_then_the_selection(game, gm):
    version = game.version
    gm.take_tool("Select")
    gm.hold((3, 5), (6, 5))
    expect(gm.tip).to_contain_text("Move 3 of 8")
    gm.press("Escape")
    gm.carry((7, 5))
    gm.release()
    gm.expect_ghost(set())
    expect(gm.tip).to_have_count(0)

    expect(gm.button("Select")).to_have_attribute("aria-pressed", "true")
    gm.press("Escape")
    expect(gm.button("Move")).to_have_attribute("aria-pressed", "true")
    gm.expect_selected("Pikes")
    gm.press("Escape")
    gm.expect_selected()
    assert game.version == version


def test_a_player_moves_only_their_own_troops_and_only_in_their_turn(game):
    horde, version = game.player("red"), game.version
    horde.drag((11, 5), (9, 5))
    expect(horde.tip).to_contain_text("Harrow")
    horde.expect_ghost(set())
    horde.drag((3, 5), (5, 5))
    expect(horde.tip).to_have_text("Not yours to command")
    assert horde.squares_of("Raiders") == RAIDERS
    assert game.version == version


def test_a_watcher_can_look_at_a_troop_but_not_move_it(game):
    watcher = game.watcher()
    watcher.select("Pikes")
    expect(watcher.card.get_by_label("Talent")).to_be_disabled()
    before = watcher.at((3, 5))
    watcher.drag((3, 5), (6, 5))
    assert watcher.at((3, 5))[0] > before[0]
    assert watcher.squares_of("Pikes") == PIKES
