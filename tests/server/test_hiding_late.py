"""A troop that is placed in the open and only then hidden."""

import pytest

from tests.server.cast import Game, ford, move
from tests.server.pushes import Pushes

pytestmark = pytest.mark.django_db

OUTSIDERS = ("enemy", "watcher")


def hide(hidden):
    return {"type": "edit_troop", "troop": "zq-bows", "changes": {"hidden": hidden}}


@pytest.fixture
def game():
    game = Game(ford(slingers={"id": "zq-bows", "name": "Xanthic Bows"}), setup=True)
    game.do(move("zq-bows", (3, 3), (4, 3)))
    return game


def test_its_earlier_lines_leave_the_log_of_all_who_cannot_see_it(game):
    pushes = Pushes(game)
    assert "Xanthic" in game.get("log/", "enemy", before=99).text
    game.do(hide(True))
    sent = pushes.since_last_time()
    for who in OUTSIDERS:
        for text in (game.get("", who).text, game.get("log/", who, before=99).text, *sent[who]):
            assert "Xanthic" not in text
            assert "zq-bows" not in text
        assert "innerHTML:#log" in sent[who][0]
    assert "Xanthic" in game.get("log/", "ally", before=99).text


def test_they_come_back_when_it_is_revealed(game):
    game.do(hide(True))
    pushes = Pushes(game)
    game.do(hide(False))
    assert "placed by the GM" in pushes.since_last_time()["enemy"][0]


def test_an_attack_declared_on_it_leaves_the_log_too():
    profile = dict.fromkeys(("health", "attack", "damage", "defense", "soak", "initiative"), 5)
    hero = {"kind": "hero", "range": 400, "profile": {**profile, "run": 10}}
    troops = [
        {**hero, "id": "zq-bows", "name": "Xanthic Bows", "side": "blue", "squares": [[0, 0]]},
        {**hero, "id": "foe", "name": "Foe", "side": "red", "squares": [[4, 0]]},
    ]
    game = Game(ford(rules="companies", options={"fast": True}, troops=troops))
    game.do({"type": "attack", "troop": "foe", "targets": {"zq-bows": 1}})
    assert "Xanthic" in game.get("log/", "watcher", before=99).text
    game.do(hide(True))
    assert "Xanthic" not in game.get("", "watcher").text


def test_its_name_leaves_the_damage_form_of_a_troop_that_it_shot(game):
    game.do({"type": "start"})
    dice = {"zq-bows": [9, 9], "archers": [8, 8]}
    game.do({"type": "shoot", "troop": "zq-bows", "target": "archers", "dice": dice})
    assert game.troop("archers", "enemy")["owed_for"] == ["52 against 54 from Xanthic Bows"]
    game.do(hide(True))
    assert game.troop("archers", "enemy")["owed_for"] == []
    assert "Xanthic" not in game.get("", "enemy").text
