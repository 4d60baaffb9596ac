"""Several orders given on a dead line, and a form whose answer is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, PIKES, block
from tests.browser.preparing.test_armies import SCOUTS, paste
from tests.browser.remote.waits import let_orders_age, player_with_clock, skip_to_the_notice
from tests.browser.windows import eventually


def move_both_offline(board, proxy, bows_to=(4, 9)):
    proxy.turn_away()
    board.drag((3, 5), (9, 5))
    board.drag((2, 9), bows_to)


def reload_online(board, proxy):
    address = board.page.url
    board.page.goto("about:blank")
    proxy.restore()
    board.page.goto(address)


def test_every_order_outlasts_a_reload_with_place_freely_as_it_was(far_game, proxy):
    gm = far_game.gm()
    gm.switch_on("Place freely")
    move_both_offline(gm, proxy, bows_to=(20, 13))
    expect(gm.page.locator("#unconfirmed")).to_be_visible()
    reload_online(gm, proxy)
    gm.expect_troop("Pikes", CHARGING_PIKES)
    gm.expect_troop("Bows", block(20, 13, 2, 2))
    assert far_game.version == 3


@pytest.mark.parametrize("is_reloaded", [False, True], ids=["kept open", "reloaded"])
def test_orders_are_shown_while_they_wait_and_none_makes_the_next_stale(
    far_game, proxy, is_reloaded
):
    player = player_with_clock(far_game)
    move_both_offline(player, proxy)
    skip_to_the_notice(player)
    player.button("Done").click()
    expect(player.page.locator("#waiting-orders")).to_have_text(
        "Your order for Pikes. Your order for Bows. “Done”"
    )
    assert player.covered_by("#drags .body") == CHARGING_PIKES | block(4, 9, 2, 2)
    expect(player.page.locator("#tip")).to_be_hidden()

    player.button("Done").click()
    let_orders_age(player)
    reload_online(player, proxy) if is_reloaded else proxy.restore()
    expect(player.status).to_contain_text("The Horde to act")
    player.expect_troop("Bows", block(4, 9, 2, 2))
    expect(player.page.locator("#drags .body")).to_have_count(0)
    expect(player.page.locator("#refused")).to_be_hidden()
    assert far_game.version == 4


def test_refused_orders_are_named_until_dismissed(far_game, proxy):
    player = player_with_clock(far_game)
    move_both_offline(player, proxy)
    skip_to_the_notice(player)
    player.button("Done").click()
    far_game.move("wolves", block(17, 9, 2, 2))
    let_orders_age(player)
    proxy.restore()
    refused = player.page.locator("#refused")
    expect(refused).to_contain_text("“Done")
    player.page.reload()
    for name in ("Pikes", "Bows"):
        expect(refused).to_contain_text(f"Your order for {name} was not carried out")
    assert (player.squares_of("Pikes"), player.squares_of("Bows")) == (PIKES, BOWS)
    refused.get_by_role("button", name="Dismiss").click()
    expect(refused).to_be_hidden()


def test_an_army_is_added_once_after_a_lost_answer_and_again_when_asked_anew(game, gm):
    version = game.version
    paste(gm, SCOUTS)
    expect(gm.button("Add 1 troop")).to_be_visible()
    gm.page.route("**/armies/*", lambda route: (route.fetch(), route.abort()), times=1)
    gm.button("Add 1 troop").click()
    expect(gm.dialog).to_contain_text("did not answer")
    gm.button("Add 1 troop").click()
    expect(gm.dialog).to_be_hidden()
    assert game.version == version + 1
    gm.button("Armies").click()
    gm.dialog.get_by_label("Paste cells").fill(SCOUTS)
    gm.button("Add 1 troop").click()
    eventually(gm.page, lambda: game.version, version + 2)
