"""Screens share the work of a push, and yet each gets what it would have got alone."""

import pytest

from battlemap.live.feed import Feed
from battlemap.render import messages
from battlemap.samples import samples
from rules import write_battle
from tests.benchmarks.armies import SMALL, step
from tests.server.cast import Game
from tests.server.pushes import SCREENS, Pushes


@pytest.mark.parametrize("slug", ["ford", "ambush"])
def test_a_screen_gets_the_same_pushes_alone_as_among_others(db, slug):
    battle = samples()[slug].battle
    game = Game(write_battle(battle))
    together, alone = Pushes(game), {who: Feed(game.id) for who in SCREENS}
    for side in battle.sides:
        game.send({"type": "delegate", "side": side.id})
    game.do({"type": "undo"})
    for who, pushes in together.since_last_time().items():
        assert len(pushes) > 5
        assert pushes == [text for _, text in alone[who].advance([SCREENS[who]])]


def test_screens_that_know_the_same_have_their_cards_judged_once(db, monkeypatch):
    game, calls, judge = Game(SMALL), [], messages.outdated_cards
    pushes = Pushes(game)
    monkeypatch.setattr(messages, "outdated_cards", lambda *a: calls.append(1) or judge(*a))
    game.do(step(1))
    pushes.since_last_time()
    assert len(calls) == 1
