"""A remote player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES
from tests.browser.windows import eventually

SMALLEST_TARGET = 44


def test_a_player_charges_by_touch_and_spreads_the_damage(game):
    phone = game.phone("blue")
    expect(phone.status).to_contain_text("Waiting for you")
    phone.hold((3, 5), (6, 5), (9, 5))
    expect(phone.tip).to_contain_text("Move 6 of 8")
    phone.release()
    phone.expect_troop("Pikes", CHARGING_PIKES)

    dice = {"pikes": [1, 1, 1], "raiders": [4, 4, 4]}
    game.command("fight", troop="pikes", target="raiders", dice=dice)
    expect(phone.prompts).to_contain_text("Pikes took 6")
    for button in phone.prompts.get_by_role("button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= SMALLEST_TARGET
        expect(button).to_be_in_viewport(ratio=1)
    phone.button("More on talent").tap()
    phone.prompts.locator(".gold").tap()
    phone.expect_stats("Pikes", 3, 11, 4)

    phone.button("Done").tap()
    expect(phone.status).to_contain_text("The Horde to act")


def test_a_tap_selects_or_fights_and_a_pinch_zooms_without_moving_anyone(game):
    game.move("pikes", CHARGING_PIKES)
    phone, version = game.phone("blue"), game.version
    phone.select("Pikes")
    size, middle = phone.square_size(), phone.at((10, 4))
    phone.pinch((10, 4), 40, 80)
    eventually(phone.page, phone.square_size, pytest.approx(size * 2, rel=0.02))
    assert phone.at((10, 4)) == pytest.approx(middle, abs=2)
    assert game.version == version

    phone.markers.tap()
    expect(phone.log.locator(".die")).to_have_count(6)


def test_a_roll_is_shown_over_the_map_where_the_log_is_out_of_sight(game):
    phone = game.phone("red")
    game.command("shoot", troop="bows", target="raiders")
    expect(phone.page.locator("#flash .die")).to_have_count(4 + 6)
    expect(phone.page.locator("#flash .result")).to_be_in_viewport()
    roll, map_area = (phone.page.locator(part).bounding_box() for part in ("#flash", "#map-area"))
    assert roll["width"] * roll["height"] < map_area["width"] * map_area["height"] / 4
