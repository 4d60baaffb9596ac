"""Skipping a page's waits by its clock."""

from playwright.sync_api import expect

from tests.browser.board import Board

NOTICE_MS = 1200


def player_with_clock(game):
    """The clock comes first, because it cannot clear a timer that was set before it."""
    page = game.windows.open("/health")
    page.clock.install()
    page.goto(f"/b/{game.keys['sides']['blue']}/")
    return Board(page)


def skip_to_the_notice(board):
    board.page.clock.fast_forward(NOTICE_MS)
    expect(board.page.locator("#unconfirmed")).to_be_visible()


def let_orders_age(board):
    board.page.clock.set_fixed_time(board.page.evaluate("Date.now()") / 1000 + 11)
