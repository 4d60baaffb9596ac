"""A short battle to look back on."""

import pytest

from tests.browser.game import CHARGING_PIKES, Game, block


@pytest.fixture
def game(server, windows):
    """Six steps: the start, a charge, a melee, its damage, the round's end and a march."""
    game = Game(server, windows, theme="parchment")  # The quickest to draw in a GIF.
    game.command("start")
    game.move("pikes", CHARGING_PIKES)
    dice = {"pikes": [9, 4, 8], "raiders": [2, 7, 6]}
    game.command("fight", troop="pikes", target="raiders", dice=dice)
    game.command("spread", troop="raiders", talent=0, discipline=9, morale=0)
    game.command("end_round")
    game.move("bows", block(4, 9, 2, 2))
    return game
