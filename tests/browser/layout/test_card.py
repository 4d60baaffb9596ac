"""The card shows the fight at hand, and keeps the rest in tabs."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES
from tests.browser.layout.sight import SMALL_LAPTOP, covered_edge_points, expect_in_sight


def tabs(board):
    return board.card.locator(".card-tabs > details > summary")


def test_the_fight_and_the_tabs_fit_a_small_laptop_even_with_long_names(game):
    game.move("pikes", CHARGING_PIKES)
    gm = game.gm(device=SMALL_LAPTOP)
    gm.select("Pikes")
    for troop, letter in (("pikes", "W"), ("raiders", "M")):
        game.command("edit_troop", troop=troop, changes={"name": letter * 80})
    expect(gm.card).to_contain_text("M" * 80)
    expect(gm.card.locator(".summary .gold")).to_have_text("Fight")
    expect_in_sight(gm.card.locator(".summary .gold"))
    expect_in_sight(tabs(gm))
    assert gm.page.locator("#action-panel").evaluate("(box) => box.scrollWidth <= box.clientWidth")

    chart = gm.card.get_by_role("img", name="The spread of the damage")
    expect(chart).to_be_hidden()
    gm.unfold("Win")
    expect(chart).to_be_visible()


def test_a_company_s_attack_tabs_and_order_of_play_fit_a_small_laptop_beside_the_map(companies):
    gm = companies.gm(device=SMALL_LAPTOP)
    expect_in_sight(gm.button("Attack with"))
    expect(tabs(gm)).to_have_count(5)
    expect_in_sight(tabs(gm))
    expect_in_sight(gm.page.locator("#strip button"))
    assert covered_edge_points(gm, 22, 14) == []


def test_one_tab_is_open_at_a_time_and_stays_open_for_the_next_troop(gm):
    gm.select("Pikes")
    expect(gm.button("Wedge")).to_be_hidden()
    gm.unfold("Formation")
    expect_in_sight(gm.button("Wedge"))
    gm.press("Enter", "Tab", "Enter")
    expect_in_sight(gm.button("Hold"))
    gm.unfold("Formation")
    expect(gm.button("Hold")).to_be_hidden()
    gm.select("Bows")
    expect(gm.button("Wedge")).to_be_visible()
