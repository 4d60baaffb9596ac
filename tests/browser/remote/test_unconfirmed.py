"""An order that gets no answer is shown as such, and then counts once or is refused."""

from contextlib import contextmanager
from itertools import product

from playwright.sync_api import expect

from tests.browser.game import BOWS, CHARGING_PIKES, WOLVES, block
from tests.browser.remote.waits import let_orders_age, player_with_clock, skip_to_the_notice
from tests.browser.windows import eventually

COMMANDS = "/api/battle/commands"


def notice(board):
    return board.page.locator("#unconfirmed")


@contextmanager
def losing_an_order(board, proxy, loss="lose_requests"):
    lost_before = proxy.lost
    getattr(proxy, loss)(COMMANDS)
    yield
    eventually(board.page, lambda: proxy.lost > lost_before, True)


def test_a_lost_order_to_fight_is_rolled_once_with_or_without_a_reload(far_game, proxy):
    far_game.move("pikes", CHARGING_PIKES)
    player = player_with_clock(far_game)
    dice = player.log.locator(".entry:not(.undone) .die")
    for loss, is_reloaded in product(["lose_requests", "lose_answers"], [False, True]):
        version = far_game.version
        with losing_an_order(player, proxy, loss):
            player.markers.click()
        skip_to_the_notice(player)
        assert far_game.version == version + (loss == "lose_answers"), (loss, is_reloaded)

        with player.page.expect_response(f"**{COMMANDS}") as answered:
            proxy.restore()
            player.page.reload() if is_reloaded else proxy.hang_up()
        assert answered.value.status == 200, (loss, is_reloaded)
        expect(notice(player)).to_be_hidden()
        expect(dice).to_have_count(6)
        assert far_game.version == version + 1, (loss, is_reloaded)

        far_game.command("undo")
        expect(dice).to_have_count(0)


def test_a_page_on_a_dead_line_says_so_and_its_move_is_made_once_it_is_back(far_game, proxy):
    player, version = far_game.player("blue"), far_game.version
    proxy.cut()
    far_game.move("wolves", block(17, 9, 2, 2))
    player.drag((3, 5), (9, 5))
    expect(notice(player)).to_be_visible()
    expect(player.connection).to_contain_text("Reconnecting")
    assert player.squares_of("Wolves") == WOLVES
    proxy.restore()
    player.expect_troop("Pikes", CHARGING_PIKES)
    expect(player.connection).to_contain_text("Live")
    expect(notice(player)).to_be_hidden()
    assert far_game.version == version + 2


def test_a_move_dropped_on_a_dead_line_is_made_after_a_reload(far_game, proxy):
    player, version = far_game.player("blue"), far_game.version
    proxy.cut()
    player.drag((3, 5), (9, 5))
    expect(notice(player)).to_be_visible()
    address = player.page.url
    player.page.goto("about:blank")
    proxy.hang_up()
    proxy.restore()
    player.page.goto(address)
    player.expect_troop("Pikes", CHARGING_PIKES)
    expect(notice(player)).to_be_hidden()
    assert far_game.version == version + 1


def test_an_old_order_counts_only_if_the_battle_is_as_it_was(far_game, proxy):
    player = player_with_clock(far_game)

    def come_back_late():
        let_orders_age(player)
        proxy.turn_away()
        skip_to_the_notice(player)
        proxy.restore()

    with losing_an_order(player, proxy):
        player.drag((3, 5), (9, 5))
    come_back_late()
    expect(notice(player)).to_be_hidden()
    player.expect_troop("Pikes", CHARGING_PIKES)
    assert far_game.version == 2

    with losing_an_order(player, proxy):
        player.drag((2, 9), (4, 9))
    far_game.move("wolves", block(17, 9, 2, 2))
    come_back_late()
    expect(player.tip).to_contain_text("the battle moved on while you were cut off")
    expect(notice(player)).to_be_hidden()
    player.expect_troop("Bows", BOWS)
    assert far_game.version == 3
