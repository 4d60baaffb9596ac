"""A page that was cut off gets the right board by itself. How soon is for the benchmark."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.game import CHARGING_PIKES, block
from tests.browser.remote.outages import OUTAGES


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_page_shows_the_move_that_it_missed_and_plays_on(far_game, proxy, outage):
    with outage(far_game, proxy) as page:
        far_game.move("wolves", block(17, 9, 2, 2))
    player = Board(page)
    player.expect_troop("Wolves", block(17, 9, 2, 2))
    expect(player.log).to_contain_text("Wolves moved")
    player.drag((3, 5), (9, 5))
    player.expect_troop("Pikes", CHARGING_PIKES)
