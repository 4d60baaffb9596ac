"""A log line belongs for good to those who could see it happen, from Start on."""

import pytest

from tests.server.cast import FIGHT, RAIDERS_LOSE_BY_9, Game, ford, move
from tests.server.files.test_archive import copy_of
from tests.server.markup import Markup
from tests.server.pushes import Pushes

pytestmark = pytest.mark.django_db

OUTSIDERS = ("player", "watcher")
START, UNDO, REDO = ({"type": kind} for kind in ("start", "undo", "redo"))
SHEET = {"side": "red", "attack": "melee", "talent": 4, "discipline": 9, "morale": 4}
ASSASSINS = {"id": "assassins", "name": "Assassins", "squares": [[12, 0], [13, 0]], **SHEET}
ADD = {"type": "add_troop", "troop": ASSASSINS}
REMOVE = {"type": "remove_troop", "troop": "assassins"}


def edit(troop, **changes):
    return {"type": "edit_troop", "troop": troop, "changes": changes}


HIDE = edit("assassins", hidden=True)


def history(game, who):
    moments = (f"replay/{version}/" for version in range(game.state()["version"] + 1))
    pages = [game.get(path, who) for path in ("", "replay/", "save/report/", *moments)]
    pages.append(game.get("log/", who, before=999))
    assert {page.status_code for page in pages} == {200}
    return " ".join(page.text for page in pages).lower()


def log(game, who):
    return Markup(game.get("log/", who, before=999).text).text


@pytest.mark.parametrize(
    "commands",
    [
        [ADD, HIDE, START, REMOVE],
        [ADD, REMOVE, START],
        [ADD, HIDE],
        [ADD, START, UNDO, HIDE, START],
        [ADD, {"type": "batch", "commands": [edit("assassins", morale=5), HIDE, START]}],
        [START, {"type": "batch", "commands": [ADD, HIDE]}],
        [START, {"type": "batch", "commands": [ADD, REMOVE]}],
        [START, {"type": "rewind", "version": 0}, ADD, UNDO, UNDO],
        [START, ADD | {"troop": ASSASSINS | {"hidden": True}}, REMOVE],
    ],
)
@pytest.mark.thinned(one_in=5)
def test_a_troop_that_was_never_seen_in_play_leaves_no_trace(commands):
    game = Game(setup=True)
    for command in commands:
        game.do(command)
    assert "assassins" in history(game, "gm")
    for battle in (game, copy_of(game)):
        for who in OUTSIDERS:
            assert "assassins" not in history(battle, who)


def test_the_gms_drafts_stay_the_gms():
    game = Game(setup=True)
    pushes = Pushes(game)
    game.do({"type": "deploy", "troops": [{"name": name, "size": 2, **SHEET} for name in "XY"]})
    game.do(edit("raiders", discipline=777))
    game.do(edit("raiders", discipline=14))
    game.do(START)
    for draft in ("given 2 troops", "discipline 777"):
        assert draft in history(game, "gm")
        assert draft not in history(game, "player")
    sent = pushes.since_last_time()["player"]
    assert ["#log" in message for message in sent] == [False, False, False, True]
    assert log(game, "player").split() == ["Round", "1", "began"]


def test_a_fight_stays_with_those_who_saw_it_when_the_enemy_hides(game):
    fight = game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    game.do(move("raiders", (11, 0), (12, 0), (13, 0), override=True))
    seen = log(game, "player")
    game.do(edit("raiders", hidden=True))
    game.do(move("raiders", (11, 2), (12, 2), (13, 2), override=True))
    assert "Raiders" in seen
    assert log(game, "player") == seen
    assert fight["events"][0]["account"] in game.get("save/report/", "player").text
    then, now = (game.get(f"replay/{v}/", "player").json()["html"] for v in (fight["version"], 5))
    assert "raiders" in Markup(then).values("data-troop")
    assert "raiders" not in Markup(now).values("data-troop")


@pytest.mark.parametrize(
    "there_and_back", [[UNDO, UNDO, REDO, REDO], [{"type": "rewind", "version": 0}, UNDO]]
)
def test_the_log_comes_back_with_the_start_that_it_follows_from(game, there_and_back):
    game.do(FIGHT | {"dice": RAIDERS_LOSE_BY_9})
    seen = log(game, "player")
    for command in there_and_back:
        game.do(command)
    assert log(game, "player") == log(copy_of(game), "player") == seen


def test_a_page_of_the_log_does_not_show_how_much_was_done_in_secret(game):
    for n in range(60):
        game.do(edit("pikes", note=f"{n}"))
    assert log(game, "watcher").split() == ["Round", "1", "began"]


def test_a_hidden_friend_does_not_show_in_the_cost_of_a_move():
    def cost(picture):
        game = Game(ford(picture))
        return game.do(move("pikes", (4, 0), (5, 0)), "player")["events"][0]["cost"]

    assert cost("P P g g . . . R R") == cost("P P . . . . . R R")


def test_its_name_leaves_the_damage_form_of_a_troop_that_it_shot(game):
    dice = {"slingers": [9, 9], "archers": [8, 8]}
    game.do({"type": "shoot", "troop": "slingers", "target": "archers", "dice": dice})
    assert game.troop("archers", "enemy")["owed_for"] == ["52 against 54 from Slingers"]
    game.do(edit("slingers", hidden=True))
    assert game.troop("archers", "enemy")["owed_for"] == []
