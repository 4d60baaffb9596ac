"""Laying a burst, cone or line with Point."""

from playwright.sync_api import expect

from tests.browser.game import block
from tests.browser.windows import eventually


def expect_area(board, squares):
    eventually(board.page, lambda: board.covered_by(".area .covered"), squares)


def test_the_gm_damages_from_a_players_burst_in_one_step(game, gm):
    game.join_two_melees()
    phone = game.phone("blue")
    phone.take_tool("Point")
    phone.push(phone.button("Burst"))
    phone.drag((10, 4), (11, 4))
    labels = gm.page.locator("#area-labels text")
    expect(labels).to_have_text(
        ["Burst, radius 1 square · Harrow", "Pikes: 4 of 6 squares", "Raiders: 2 of 6 squares"]
    )
    list_top = gm.page.locator("#area-labels rect").first.get_attribute("y")
    assert float(list_top) >= 100 * (max(y for _, y in game.troop("Pikes")["squares"]) + 1)
    expect_area(game.table(), block(9, 3, 3, 3))

    gm.button("Burst, radius").click()
    gm.page.get_by_role("checkbox", name="Pikes").uncheck()
    gm.page.get_by_label("Amount or dice").fill("2d1+1")
    gm.page.get_by_label("To each").select_option("square covered")
    version = game.version
    gm.page.locator("#damage-area button").dblclick()
    expect(gm.page.get_by_label("Amount or dice")).to_have_value("")
    expect(gm.log).to_contain_text("Raiders struck for 6: a burst")
    assert (game.troop("Pikes")["owed"], game.version) == (0, version + 1)

    gm.button("Clear").click()
    expect_area(phone, set())


def test_a_line_is_laid_by_keyboard_and_kept_as_a_zone(game, gm):
    gm.press("n", "v", "v", "v", "Space", "ArrowRight", "ArrowRight", "Enter")
    expect(gm.page.locator("#area-list")).to_contain_text("Line, 2 squares")
    line = gm.covered_by(".area .covered")
    gm.press("Escape")
    expect_area(gm, set())
    gm.press("Space", "ArrowLeft", "ArrowLeft", "Enter")
    gm.unfold("Keep as a zone")
    gm.page.get_by_label("Zone's name").fill("Wall of fire")
    gm.press("Enter")
    expect(gm.page.locator("#areas")).to_be_hidden()
    [zone] = game.state["zones"]
    assert (zone["name"], {(x + 1, y) for x, y in zone["squares"]}) == ("Wall of fire", line)


def test_an_area_leaves_owed_damage_on_top_and_is_back_when_its_only_page_returns(game, gm):
    gm.press("n", "v", "Space", "ArrowRight", "ArrowRight", "Enter")
    expect(gm.page.locator("#area-list")).to_contain_text("Burst, radius 2")
    burst, address = gm.covered_by(".area .covered"), gm.page.url
    game.command("damage", troop="pikes", amount=3, reason="Fire")
    expect(gm.page.locator("#area-labels > :last-child")).to_have_text("−3")
    gm.page.goto("about:blank")
    gm.page.goto(address)
    expect_area(gm, burst)
