"""Trays in the page: pushes leave them as a fresh page draws them."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import Game, block

DRAWN = """() => [...document.querySelectorAll("#troops .soldiers, #board .label")]
  .map((part) => part.outerHTML).sort()"""


def test_troops_that_turn_and_names_that_make_way_end_as_in_a_fresh_page(game):
    table = game.table()
    for squares in (block(3, 7, 2, 2), block(3, 0, 2, 2), block(0, 8, 2, 2)):
        game.command("move", troop="wolves", squares=sorted(squares), override=True)
        table.expect_troop("Wolves", squares)
        pushed = table.page.evaluate(DRAWN)
        table.page.reload()
        table.expect_troop("Wolves", squares)
        assert table.page.evaluate(DRAWN) == pushed


@pytest.mark.parametrize("screen", ["gm", "table"])
@pytest.mark.parametrize(("size", "has_soldiers"), [(24, True), (120, False)])
def test_zoomed_far_out_a_troop_is_a_plain_block(server, windows, screen, size, has_soldiers):
    game = Game(server, windows, width=size, height=size)
    game.command("start")
    pikes = getattr(game, screen)().troop("Pikes")
    expect(pikes.locator(".body")).to_be_visible()
    expect(pikes.locator(".soldiers")).to_be_visible(visible=has_soldiers)
