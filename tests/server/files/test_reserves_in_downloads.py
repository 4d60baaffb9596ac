"""A waiting reserve leaves no trace in what other teams download."""

import pytest

from tests.server.cast import RAIDERS_LOSE_BY_9, Game
from tests.server.game.test_reserves import END_ROUND, FILES, with_reserve

GOAL = {"id": "live", "side": "blue", "kind": "survive", "troops": ["relief"]}


@pytest.mark.parametrize("rules", ["troops", "companies"])
@pytest.mark.parametrize("path", ["save/picture/", "save/film/", "save/report/"])
@pytest.mark.thinned(one_in=5)
def test_a_download_is_the_same_as_if_there_were_no_reserve(db, seeded_dice, rules, path):
    file = FILES[rules]() | {"last_round": 9}
    games = [Game(with_reserve(file, arrives=5) | {"goals": [GOAL]}), Game(file)]
    for game in games:
        game.do(END_ROUND | {"dice": RAIDERS_LOSE_BY_9} if rules == "troops" else END_ROUND)
        game.do({"type": "declare_winner", "sides": ["red"]})
    for who, is_outsider in (("enemy", True), ("watcher", True), ("player", False)):
        with_it, without = (game.get(path, who) for game in games)
        assert with_it.status_code == 200
        assert (with_it.getvalue() == without.getvalue()) == is_outsider, who
