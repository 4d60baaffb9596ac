"""A TV laid flat under miniatures."""

import math

import pytest
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES
from tests.browser.table.views import CORNERS, look_closer, open_controls, screen_of
from tests.browser.windows import eventually


def expect_square(table, pixels):
    eventually(table.page, table.square_size, pytest.approx(pixels, abs=0.01))


def corners(table):
    return [part for corner in sorted(CORNERS) for part in table.at(corner)]


def test_a_square_is_one_inch_at_any_density_and_can_be_trimmed(game, gm):
    tables = [game.table(screen_of(1920, 1080, device_scale_factor=density)) for density in (1, 2)]

    def expect_squares(pixels):
        for table in tables:
            expect_square(table, pixels)

    controls = open_controls(gm)
    controls.get_by_label("Life size").check()
    controls.get_by_label("diagonal").fill("55")
    gm.press("Tab")
    inches_across = 55 * 16 / math.hypot(16, 9)
    expect_squares(1920 / inches_across)
    controls.get_by_label("Trim, per cent").fill("102.5")
    gm.press("Tab")
    expect_squares(1.025 * 1920 / inches_across)

    # A late answer leaves what is being typed.
    controls.get_by_label("diagonal").fill("65")
    game.stage(panel=False)
    expect(controls.get_by_label("Show the panels")).not_to_be_checked()
    expect(controls.get_by_label("diagonal")).to_have_value("65")
    gm.press("Tab")
    expect_squares(1.025 * math.hypot(1920, 1080) / 65)


def test_nothing_shifts_under_the_miniatures(server, game, gm):
    table = game.table(screen_of(1280, 720))
    open_controls(gm).get_by_label("Life size").check()
    gm.dialog.get_by_label("Rotate the view").select_option("Upside down")
    expect_square(table, -math.hypot(1280, 720) / 43)
    placed = pytest.approx(corners(table), abs=0.01)

    gm.dialog.get_by_label("Show the panels").uncheck()
    expect(table.status).to_be_hidden()
    assert corners(table) == placed

    gm.press("Escape")
    look_closer(gm)
    game.move("pikes", CHARGING_PIKES)
    table.expect_troop("Pikes", CHARGING_PIKES)
    assert corners(table) == placed

    server.restart()
    game.command("end_turn")
    expect(table.status).to_contain_text("The Horde to act")
    assert corners(table) == placed

    table.page.reload()
    expect(table.connection).to_contain_text("Live")
    expect(table.status).to_be_hidden()
    assert corners(table) == placed

    open_controls(gm).get_by_label("Whole map").check()
    eventually(table.page, lambda: corners(table) == placed, False)
    gm.dialog.get_by_label("Life size").check()
    eventually(table.page, lambda: corners(table), placed)
