"""On a phone the next thing to do is on the screen, beside a map that is large enough to use."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout.sight import (
    SIDEWAYS,
    UPRIGHT,
    expect_bars_in_sight,
    expect_in_sight,
    hurt_the_pikes,
)
from tests.browser.phone import Phone

pytestmark = pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])


def pick_up(game, device):
    return Phone(game.windows.open(f"/b/{game.keys['sides']['blue']}/", device))


def useful_map_area(phone):
    area = phone.page.locator("#map-area").bounding_box()
    assert area["width"] >= 380
    assert area["height"] >= 240
    return area


def test_the_tools_the_menu_and_the_damage_are_in_sight_without_losing_the_map(game, device):
    phone = pick_up(game, device)
    area = useful_map_area(phone)
    expect_in_sight(phone.button("Done"))

    expect_bars_in_sight(phone)
    phone.take_tool("Shape")
    expect_in_sight(phone.page.locator("#shape-tools button"))
    phone.button("Menu").tap()
    items = phone.page.locator("#menu :is(a, button):visible")
    expect(items).to_contain_text(["Replay", "Download", "Rules"])
    expect_in_sight(items)
    phone.press("Escape")
    expect(phone.page.locator("#menu")).to_be_hidden()
    phone.take_tool("Move")

    hurt_the_pikes(game)
    expect_in_sight(phone.prompts.get_by_role("button"))
    expect_bars_in_sight(phone)
    assert useful_map_area(phone) == area


def test_attack_rally_and_done_need_no_scrolling(companies, device):
    phone = pick_up(companies, device)
    area = useful_map_area(phone)
    expect_in_sight(phone.button("Attack with"))
    expect_in_sight(phone.button("Done"))
    companies.command("set_status", troop="watch", status="routing")
    expect_in_sight(phone.button("Rally"))
    assert useful_map_area(phone) == area
