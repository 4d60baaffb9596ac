"""The choice of side beside Play this side, taking Done back, and playing on after a victory."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES


def test_a_side_chosen_by_hand_outlasts_a_redraw_and_is_offered_again_once_played(game):
    gm = game.gm()
    choice = gm.page.get_by_label("The side for the commander")
    choice.select_option("red")
    game.command("end_round")
    game.command("end_round")
    expect(gm.page.locator("#status .round")).to_have_text("Round 3")
    expect(choice).to_have_value("red")

    gm.button("Play this side").click()
    expect(gm.page.locator("#commander")).to_contain_text("The commander plays The Horde")
    gm.button("Undo").click()
    expect(choice.locator("option")).to_have_count(2)
    expect(choice).to_have_value("red")


def test_a_player_takes_done_back(game):
    game.command("configure", options={"turn_order": "free"})
    harrow = game.player("blue")
    harrow.button("Done").click()
    expect(harrow.page.locator("#status")).not_to_contain_text("Waiting for you")
    harrow.button("Resume turn").click()
    expect(harrow.page.locator("#status")).to_contain_text("Waiting for you")


def test_a_win_at_a_rounds_end_keeps_its_round_when_the_gm_plays_on(game):
    gm = game.gm()
    game.command("remove_troop", troop="wolves")
    game.move("pikes", CHARGING_PIKES)
    game.command("end_round", dice={"pikes": [10, 10, 10], "raiders": [1, 1, 1]})
    expect(gm.page.locator("#status")).to_contain_text("Victory for Harrow")
    expect(gm.page.locator("#status .round")).to_have_text("Round 1")
    gm.press("g")
    expect(gm.page.get_by_role("dialog", name="Result")).to_contain_text("Next battle")
    gm.button("Back to the map").click()
    gm.button("Play on").click()
    expect(gm.page.locator("#status .round")).to_have_text("Round 2")
    expect(gm.page.locator("#status")).to_contain_text("Victory for Harrow in round 1")
