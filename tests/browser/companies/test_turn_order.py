"""Who is selected as the order of play moves on."""

from playwright.sync_api import expect


def test_a_player_who_was_looking_at_an_enemy_is_shown_their_unit_when_it_comes_up(game):
    player = game.player("red")
    game.command("end_turn")
    expect(player.page.locator("#strip [aria-current]")).to_contain_text("Watch")
    player.select("Hero")
    game.command("end_turn")
    player.expect_selected("Reavers")


def test_the_start_selects_the_first_unit_whatever_the_gm_was_setting_up(unstarted):
    gm = unstarted.gm()
    gm.select("Mob")
    unstarted.command("start", dice={troop["id"]: [5] for troop in unstarted.state["troops"]})
    gm.expect_selected("Hero")
