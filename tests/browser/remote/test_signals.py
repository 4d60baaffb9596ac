"""Drags, pings and measurements, as the others see them."""

from playwright.sync_api import expect

from tests.browser.game import CHARGING_PIKES, PIKES, block
from tests.browser.windows import eventually


def expect_drag(board, squares):
    eventually(board.page, lambda: board.covered_by("#drags .body"), squares)


def test_the_table_sees_a_drag_until_it_is_given_up_and_a_fingers_ping_and_measure(game):
    table, player = game.table(), game.player("blue")
    player.hold((3, 5), (6, 5))
    expect_drag(table, block(6, 4, 2, 3))
    player.carry((9, 5))
    expect_drag(table, CHARGING_PIKES)
    expect(table.page.locator("#drags")).to_contain_text("Harrow")
    player.press("Escape")
    expect_drag(table, set())
    assert table.squares_of("Pikes") == PIKES

    phone, version = game.phone("blue"), game.version
    phone.take_tool("Point")
    phone.click((6, 7))
    for board in (table, phone):
        expect(board.page.locator(".signal.ping")).to_have_text("Harrow")
    phone.hold((3, 5), (5, 5), (7, 5))
    for board in (table, phone):
        expect(board.page.locator(".signal.measure")).to_contain_text("4 squares")
    phone.release()
    assert game.version == version


def test_a_hidden_troops_drag_reaches_only_its_team(game, gm):
    game.command("edit_troop", troop="pikes", changes={"hidden": True})
    friend, enemy = game.player("blue"), game.player("red")
    gm.hold((3, 5), (6, 5))
    expect_drag(friend, block(6, 4, 2, 3))
    # A ping sent later arrives later, so the drag has had its chance.
    friend.take_tool("Point")
    friend.click((8, 8))
    expect(enemy.page.locator(".signal.ping")).to_be_attached()
    assert enemy.page.locator("#drags :not(.waiting)").count() == 0
