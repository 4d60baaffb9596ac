"""An order that gets no answer is shown as such, and then counts once or is refused."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, PIKES, block
from tests.browser.windows import eventually

COMMANDS = "/api/battle/commands"


def notice(board):
    return board.page.locator("#unconfirmed")


@pytest.mark.parametrize("is_reloaded", [False, True], ids=["kept open", "reloaded"])
@pytest.mark.parametrize("loss", ["lose_requests", "lose_answers"])
def test_a_lost_order_to_fight_is_rolled_once(far_game, proxy, loss, is_reloaded):
    far_game.move("pikes", CHARGING_PIKES)
    player, version = far_game.player("blue"), far_game.version
    getattr(proxy, loss)(COMMANDS)
    player.markers.click()
    expect(notice(player)).to_be_visible()
    assert far_game.version == version + (loss == "lose_answers")

    with player.page.expect_response(f"**{COMMANDS}") as answered:
        proxy.restore()
        player.page.reload() if is_reloaded else proxy.hang_up()
    assert answered.value.status == 200
    expect(notice(player)).to_be_hidden()
    expect(player.log.locator(".die")).to_have_count(6)
    assert far_game.version == version + 1


@pytest.mark.parametrize("is_reloaded", [False, True], ids=["kept open", "reloaded"])
def test_a_move_dropped_on_a_dead_line_is_made_once_it_is_back(far_game, proxy, is_reloaded):
    player, version = far_game.player("blue"), far_game.version
    proxy.cut()
    player.drag((3, 5), (9, 5))
    expect(notice(player)).to_be_visible()
    if is_reloaded:
        address = player.page.url
        player.page.goto("about:blank")
        proxy.hang_up()
    proxy.restore()
    if is_reloaded:
        player.page.goto(address)
    player.expect_troop("Pikes", CHARGING_PIKES)
    expect(notice(player)).to_be_hidden()
    assert far_game.version == version + 1


@pytest.mark.parametrize("has_moved_on", [True, False], ids=["moved on", "as it was"])
def test_an_old_order_counts_only_if_the_battle_is_as_it_was(far_game, proxy, has_moved_on):
    player = far_game.player("blue")
    proxy.lose_requests(COMMANDS)
    player.drag((3, 5), (9, 5))
    eventually(player.page, lambda: proxy.lost > 0, True)
    if has_moved_on:
        far_game.move("wolves", block(17, 9, 2, 2))
    player.page.clock.set_fixed_time(datetime.now() + timedelta(seconds=11))
    proxy.turn_away()
    expect(notice(player)).to_be_visible()
    proxy.restore()
    if has_moved_on:
        expect(player.tip).to_contain_text("the battle moved on while you were cut off")
    expect(notice(player)).to_be_hidden()
    player.expect_troop("Pikes", PIKES if has_moved_on else CHARGING_PIKES)
    assert far_game.version == 2
