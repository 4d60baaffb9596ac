"""The cameras that the GM chooses between."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, block
from tests.browser.table.views import (
    CORNERS,
    centre,
    choose_camera,
    expect_shown,
    look_closer,
    open_controls,
    shows,
)
from tests.browser.windows import eventually


def expect_centre(table, place):
    eventually(table.page, lambda: centre(table), pytest.approx(place, abs=0.05))


def test_following_the_action_goes_to_each_move_and_draws_back_for_a_new_round(game, gm):
    game.command("resize_map", width=60, height=40)
    table, whole = game.table(), {(0, 0), (59, 39)}
    choose_camera(gm, "Follow the action")
    game.move("pikes", block(5, 4, 2, 3))
    expect_shown(table, whole, False)
    assert shows(table, block(5, 4, 2, 3))

    game.command("move", troop="wolves", squares=sorted(block(55, 35, 2, 2)), override=True)
    expect_shown(table, block(55, 35, 2, 2))
    assert not shows(table, block(5, 4, 2, 3))
    game.command("end_round")
    expect_shown(table, whole)


def test_a_mirror_follows_the_gm_and_finds_them_again_after_a_reload(game, gm):
    table = game.table()
    choose_camera(gm, "Mirror mine")
    look_closer(gm)
    expect_centre(table, centre(gm))
    assert not shows(table, CORNERS)
    table.page.reload()
    expect_centre(table, centre(gm))
    gm.press("0")
    expect_shown(table, CORNERS)


def test_the_whole_map_stays_in_view_until_locked_and_then_moves_only_when_aimed(game, gm):
    table = game.table()
    look_closer(gm)
    game.move("pikes", CHARGING_PIKES)
    table.expect_troop("Pikes", CHARGING_PIKES)
    assert shows(table, CORNERS)
    assert not shows(gm, CORNERS)

    choose_camera(gm, "Locked")
    x, y = centre(gm)
    expect_centre(table, [x, y])

    gm.press("0")
    controls = open_controls(gm)
    controls.get_by_label("Look one square right").click(click_count=2)
    controls.get_by_label("Look one square up").click()
    expect_centre(table, [x + 2, y - 1])
    gm.button("Point it where I am looking").click()
    expect_centre(table, centre(gm))


def test_a_rotated_map_still_fits_and_the_panels_can_be_hidden(game, gm):
    table = game.table()
    controls = open_controls(gm)
    controls.get_by_label("Rotate the view").select_option("A quarter right")
    eventually(table.page, table.square_size, pytest.approx(0, abs=0.01))
    assert table.at((1, 0))[1] > table.at((0, 0))[1]
    assert shows(table, CORNERS)

    controls.get_by_label("Show the panels").uncheck()
    expect(table.status).to_be_hidden()
    expect(table.connection).to_be_hidden()
    assert table.page.locator("#viewport").bounding_box()["width"] == 1280
    assert shows(table, CORNERS)


def test_following_the_action_keeps_the_whole_map_while_damage_is_dealt_with(game):
    game.command("resize_map", width=60, height=40)
    game.stage(camera="action")
    game.move("pikes", CHARGING_PIKES)
    table = game.table()
    game.command("end_round", dice={"pikes": [6, 6, 6], "raiders": [5, 5, 5]})
    game.command("spread", troop="raiders", discipline=game.troop("Raiders")["owed"])
    game.command("heal", troop="raiders", amount=1, reason="A prayer")
    expect(table.page.locator("body")).to_have_attribute("data-version", str(game.version))
    assert shows(table, {(0, 0), (59, 39)})
