"""The commander under fog, through the server."""

import pytest

from battlemap.samples import samples
from rules import write_battle
from tests.rules.boards import battle_file
from tests.rules.tactics.night import NIGHT, plain
from tests.server.cast import Game

pytestmark = pytest.mark.usefixtures("db", "seeded_dice")


def test_a_side_carries_its_search_on_from_round_to_round():
    game = Game(battle_file(plain(40, 8, pikes=(0, 3), raiders=(38, 3)), options=NIGHT))
    columns = []
    while not game.troop("raiders", by="player"):
        assert len(columns) < 6
        game.do({"type": "delegate", "side": "blue"}, "player")
        game.do({"type": "end_round"})
        columns.append(game.troop("pikes")["squares"][0][0])
    assert columns == sorted(columns)


def test_the_gm_and_the_player_get_the_same_suggestion_in_the_night_ambush():
    game = Game(write_battle(samples()["ambush"].battle))
    answers = [game.get("suggest/", by, troop="spears").json() for by in ("gm", "player")]
    assert answers[0] == answers[1]
    assert answers[0]["words"] == "The commander would scout ahead of The Household."
    game.do({"type": "move", "troop": "spears", "squares": answers[0]["squares"]}, "player")
