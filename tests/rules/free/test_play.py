import pytest

from rules import Forbidden, Malformed, forecast, read_battle, write_battle
from rules.core.knowledge import knowledge
from tests.rules.free.random_games import random_game
from tests.rules.free.table import FreeTable
from tests.rules.invariants import assert_undone_and_redone_through_json
from tests.rules.table import refused, texts

FIELD = """
    P P . . . . . . . . . R
    P P . . . . . . . . . R
    . . . . . . . . . . . .
    S . . . . A . . . . . W
    . . . . . . . . . . . .
"""


def test_a_troop_with_no_speed_goes_any_distance_and_one_with_a_speed_does_not():
    table = FreeTable(FIELD, slingers={"speed": 2})
    assert texts(table.shift("pikes", 9, by="blue")) == ["Pikes moved (9)"]
    assert (table["pikes"]["speed"], table["pikes"]["movement"]) == (None, None)
    with refused("too_far"):
        table.shift("slingers", 3, by="blue")
    assert texts(table.shift("slingers", 2, by="blue")) == ["Slingers moved (2 of 2)"]
    table.shift("raiders", 0, 1, by="red")


def test_house_rules_change_movement_but_not_the_sheet():
    table = FreeTable(FIELD, slingers={"speed": 2}, house_rules=[{"name": "Haste", "speed": 1}])
    assert (table["slingers"]["speed"], table["slingers"]["movement"]) == (2, 3)
    assert read_battle(write_battle(table.battle)).troops["slingers"].speed == 2
    assert texts(table.shift("pikes", 1)) == ["Pikes moved (1)"]


def test_a_side_keeps_its_own_troops_health():
    table = FreeTable(FIELD)
    assert texts(table.do("damage", "blue", troop="pikes", amount=7))[0] == "Pikes struck for 7"
    events = table.do("heal", "blue", troop="pikes", amount=50, reason="A song")
    assert texts(events) == ["Pikes healed by 7: A song"]
    for kind in ("damage", "heal"):
        with refused("not_yours", kind=Forbidden):
            table.do(kind, "red", troop="pikes", amount=1)
    table.hurt("pikes", 20)
    assert "Victory for The Horde" in texts(table.hurt("slingers", 99))
    assert (table["pikes"]["destroyed"], table["pikes"]["health"]) == (True, 0)


def test_damage_and_healing_may_be_dice():
    table = FreeTable(FIELD)

    def told(kind, amount, *faces):
        dice = {"roll": list(faces)} if faces else None
        return texts(table.do(kind, troop="pikes", amount=amount, dice=dice))[:2]

    assert told("damage", "2d6+1", 3, 4) == [
        "Pikes rolled 2d6+1: damage taken",
        "Pikes struck for 8",
    ]
    assert told("heal", "d4", 2) == ["Pikes rolled d4: healing", "Pikes healed by 2"]
    assert told("heal", "3-2") == ["Pikes healed by 1"]
    for kind in ("damage", "heal"):
        assert len(told(kind, "d4-3", 1)) == 1
    assert table["pikes"]["maximum"] - table["pikes"]["health"] == 5
    with refused("bad_formula", "The amount “lots”", Malformed):
        told("damage", "lots")
    with refused("no_damage"):
        told("damage", "2-3")


def test_editing_health_changes_the_maximum_only_where_a_gm_would_expect():
    table = FreeTable(FIELD, setup=True)

    def after(**changes):
        table.edit("pikes", **changes)
        return table["pikes"]["health"], table["pikes"]["maximum"]

    assert after(health=12) == (12, 12)
    table.do("start")
    assert after(health=9) == (9, 12)
    assert after(health=15) == (15, 15)
    assert after(maximum=10) == (10, 10)
    with refused("invalid", "some health", Malformed):
        after(health=0)


def test_the_card_is_told_who_touches_and_who_is_in_range():
    table = FreeTable(FIELD)
    table.shift("pikes", 9, 1)
    battle = table.battle
    front = battle.rules.facing(battle, battle.troops["pikes"], battle.troops["raiders"])
    assert (front.ours, front.theirs, front.command) == ("1 square", "1 square", None)
    targets = battle.rules.targets(battle, battle.troops["slingers"])
    assert [(target.target, target.ours) for target in targets] == [("archers", "5 squares")]


def test_rolls_and_stats_written_as_dice_are_offered_and_a_bad_roll_is_refused():
    stats = [{"name": "Armour", "value": "14"}, {"name": "Damage", "value": "2d6+1"}]
    table = FreeTable(FIELD, pikes={"stats": stats, "rolls": [{"name": "Hit", "formula": "d20"}]})
    assert [roll["name"] for roll in table["pikes"]["offered_rolls"]] == ["Hit", "Damage"]
    with refused("bad_formula", "Pikes: the roll Hit", Malformed):
        table.edit("pikes", rolls=[{"name": "Hit", "formula": "lots"}])


@pytest.mark.parametrize(
    ("value", "offered"), [("1d8 + 3 cold iron", ["1d8 + 3"]), ("d6 or 2d6", []), ("3 dice", [])]
)
def test_a_stat_may_have_words_after_its_dice(value, offered):
    table = FreeTable(FIELD, pikes={"stats": [{"name": "Damage", "value": value}]})
    assert [roll["formula"] for roll in table["pikes"]["offered_rolls"]] == offered


def test_the_sides_are_named_in_one_order_every_round():
    table = FreeTable(FIELD)
    first = table.battle.rules.turn_status(table.battle, None)
    table.do("end_round")
    assert table.battle.rules.turn_status(table.battle, None) == first


def test_there_are_no_fights_commander_or_forecast():
    table = FreeTable(FIELD)
    with refused("unknown_command", kind=Malformed):
        table.fight("pikes", "raiders")
    with refused("no_commander"):
        table.do("delegate", side="red")
    with refused("no_commander"):
        forecast(table.battle, runs=1)


def test_a_gate_is_battered_once_a_round():
    gate = [[1, 0], [2, 0]]
    table = FreeTable(FIELD, doors=[{"between": gate, "health": 8, "open": False}])
    table.do("batter", "blue", troop="pikes", between=gate)
    with refused("already_acted"):
        table.do("batter", "blue", troop="pikes", between=gate)
    table.do("end_round")
    assert "The gate broke open" in texts(table.do("batter", troop="pikes", between=gate))


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_with_goals_and_fog_holds_together(seed):
    steps = list(random_game(seed))
    assert {"move", "end_round"} <= {step.command["type"] for step in steps}
    assert_undone_and_redone_through_json(steps)
    for step in steps:
        assert write_battle(knowledge(step.after, "blue").battle)["rules"] == "free"
