"""Where the odds are shown."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES

# Three dice and 72 against three dice and 69.
WIN = "Win 64%"


def test_a_drag_the_crossed_swords_and_the_card_show_the_odds_until_the_gm_says_no(game):
    harrow = game.player("blue")
    harrow.hold((3, 4), (6, 4), (9, 4))
    expect(harrow.tip).to_contain_text(WIN)
    expect(harrow.tip.get_by_role("img", name="The spread of the damage")).to_be_visible()
    harrow.carry((6, 4))
    expect(harrow.tip.locator(".odds")).to_have_count(0)

    harrow.press("Escape")
    harrow.release()
    game.move("pikes", CHARGING_PIKES)
    expect(harrow.tip.locator(".odds")).to_have_count(0)
    harrow.markers.hover()
    expect(harrow.tip).to_contain_text(WIN)
    harrow.select("Pikes")
    expect(harrow.card).to_contain_text(WIN)
    game.command("configure", options={"players_see_odds": False})
    expect(harrow.card.locator(".odds")).to_have_count(0)


def test_pointing_at_a_target_shows_the_odds_of_a_volley(gm):
    gm.select("Bows")
    gm.carry((11, 4))
    expect(gm.tip).to_contain_text("Win 0%")
