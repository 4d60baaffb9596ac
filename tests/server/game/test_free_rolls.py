import json

import pytest

from battlemap.game.log_reader import steps_in_force
from battlemap.storage import store
from tests.server.cast import AT_THE_TABLE, Game, refusal, slingers_to
from tests.server.pushes import SCREENS, Pushes

pytestmark = pytest.mark.django_db
UNDO, REDO = {"type": "undo"}, {"type": "redo"}


def roll(formula="2d6+3", **fields):
    return {"type": "roll", "formula": formula, "reason": "Omens", **fields}


def readers(game):
    return {who for who in AT_THE_TABLE if "Omens" in game.get("", who).text}


def test_a_roll_gives_every_face_and_the_total_and_changes_nothing():
    game = Game()
    before = game.position()
    (event,) = game.do(roll("4D6 kh3 + 2", dice={"roll": [1, 6, 3, 4]}))["events"]
    assert (event["faces"], event["total"]) == ([1, 6, 3, 4], 15)
    assert event["text"] == "The GM rolled 4d6kh3+2: Omens"
    assert game.position() == before
    assert game.get("", "watcher").text.count("uncounted") == 1


def test_a_side_rolls_out_of_turn_but_not_while_paused_and_a_watcher_never():
    game = Game()
    assert 5 <= game.do(roll(), "enemy")["events"][0]["total"] <= 15
    assert refusal(game.send(roll(), "watcher")) == (403, "watch_only")
    assert refusal(game.send(roll("101d6"))) == (400, "bad_formula")
    game.stage(paused=True)
    assert refusal(game.send(roll(), "player")) == (409, "paused")


@pytest.mark.parametrize("setup", [True, False])
@pytest.mark.parametrize(
    ("by", "secret", "told"),
    [
        ("player", False, {*AT_THE_TABLE, "table"}),
        ("player", True, {"gm", "player", "ally"}),
        ("gm", True, {"gm"}),
    ],
)
def test_who_reads_a_roll(setup, by, secret, told):
    game = Game(setup=setup)
    pushes = Pushes(game)
    game.do(roll(secret=secret), by)
    sent = pushes.since_last_time()
    assert {who for who, (text,) in sent.items() if "Omens" in text} == told
    assert {who for who, (text,) in sent.items() if "Omens" in json.loads(text)["log"]} == told
    assert readers(game) == told - {"table"}


def test_a_roll_in_set_up_opens_no_moment_of_set_up_to_a_player():
    game = Game(setup=True)
    version = game.do(roll())["version"]
    game.do({"type": "batch", "commands": [roll(), {"type": "remove_troop", "troop": "raiders"}]})
    game.do({"type": "start"})
    assert game.get("", "player").text.count("rolled: Omens") == 1
    assert "Raiders" not in game.get("", "player").text
    assert game.get(f"replay/{version}/", "player").json()["version"] == version + 2


def test_undo_and_redo_pass_over_a_roll_which_stays_in_the_log_and_the_report():
    game = Game()
    before = game.position()
    game.do(slingers_to(1), "player")
    moved = game.position()
    game.do(roll(), "player")
    game.do(UNDO, "player")
    assert game.position() == before
    assert game.send(UNDO, "player").status_code == 403
    game.do({"type": "batch", "commands": [roll(), roll()]})
    game.do(REDO, "player")
    assert game.position() == moved
    assert "entry undone" not in game.get("").text
    steps = steps_in_force(SCREENS["gm"].audience.view(store.current(game.id)))
    assert [step.events[0].type for step in steps[1:]] == ["moved", "rolled", "rolled"]


def test_healing_a_group_passes_over_the_unhurt_unless_all_are():
    game = Game()
    heal = {"type": "heal_troops", "troops": ["pikes", "slingers"], "amount": 2, "reason": "Balm"}
    assert refusal(game.send(heal)) == (409, "unhurt")
    game.do({"type": "damage", "troop": "slingers", "amount": 3, "reason": "Hail"})
    game.do({"type": "spread_suggested"})
    assert refusal(game.send(heal, "player")) == (403, "gm_only")
    assert [event["text"] for event in game.do(heal)["events"]] == ["Slingers healed by 2: Balm"]


@pytest.mark.parametrize(
    ("troop", "by", "setup", "told"),
    [
        ("pikes", "gm", False, set(AT_THE_TABLE)),
        ("guards", "gm", False, {"gm", "player", "ally"}),
        ("guards", "player", False, {"gm", "player", "ally"}),
        ("pikes", "player", True, {"gm", "player", "ally"}),
    ],
)
def test_a_troops_roll_names_it_to_those_who_see_it(troop, by, setup, told):
    game = Game(setup=setup)
    (event,) = game.do(roll(troop=troop), by)["events"]
    assert event["text"] == f"{troop.title()} rolled 2d6+3: Omens"
    assert readers(game) == told


def test_nobody_rolls_for_an_enemy_or_finds_a_hidden_one_by_trying():
    game = Game()
    assert refusal(game.send(roll(troop="pikes"), "enemy")) == (403, "not_yours")
    hidden, missing = (game.send(roll(troop=id_), "enemy") for id_ in ("guards", "nobody"))
    assert refusal(hidden) == refusal(missing)


def test_a_secret_rolls_total_is_offered_for_damage_without_its_reason():
    game = Game()
    game.do(roll(secret=True))
    assert 'data-reason="a secret roll"' in game.get("", "gm").text
    game.do(roll())
    assert 'data-reason="Omens"' in game.get("", "gm").text
