"""Under fog, both ends of an attack get an account of it."""

from rules import write_battle
from rules.core.knowledge import knowledge
from rules.core.witnesses import as_witnessed
from tests.rules.common.test_fog import seen, told
from tests.rules.companies.table import Table, damage

OWLS = [{"name": "Owls", "side": "blue", "sight": 2}]
BETWEEN_TWO_ENEMIES = "K . . A . . M . .\n. . . . . . . . ."


def night(*, fast=False, fog=True, mob="green"):
    options = {"fog": fog, "sight": 1, "fast": fast, "yards_per_square": 2}
    return Table(BETWEEN_TWO_ENEMIES, options=options, house_rules=OWLS, mob={"side": mob})


def witnessed(table, act):
    before, events = table.battle, act()
    return as_witnessed(before, table.battle, events)


def attacks(events, side):
    return [text for text in told(events, side) if text.startswith("Archers")]


def test_each_team_attacked_is_told_its_own_part_of_the_one_roll():
    table = night()
    events = witnessed(table, lambda: table.attack("archers", 4, knight=1, mob=1))
    assert attacks(events, "red") == ["Archers attacked Knight"]
    assert attacks(events, "green") == ["Archers attacked Mob"]
    first, second = (event for event in events if event.is_roll)
    assert first.throws == second.throws
    by_day = night(fog=False).attack("archers", 4, knight=1, mob=1)
    assert damage(events) == damage(by_day)
    assert attacks(by_day, "red") == ["Archers attacked Mob and Knight"]


def test_an_attack_on_one_team_is_told_once():
    events = night(mob="red").attack("archers", 4, knight=1, mob=1)
    assert attacks(events, "red") == ["Archers attacked Mob and Knight"]


def test_each_team_is_told_what_is_declared_on_it_and_how_that_lands():
    table = night(fast=True)
    events = witnessed(table, lambda: table.attack("archers", by="blue", knight=1, mob=1))
    assert attacks(events, "green") == ["Archers declared 1 attack on Mob"]
    assert attacks(witnessed(table, table.end_the_turn), "red") == ["Archers attacked Knight"]


UNSEEN = "Archers attacked an enemy that had left sight, and could not see the result"


def test_a_target_that_left_sight_stays_unseen_as_the_attack_lands():
    table = night(fast=True)
    table.attack("archers", by="blue", mob=1)
    table.shift("mob", 2, by="green")
    assert "mob" not in seen(table, "blue")
    assert attacks(witnessed(table, table.end_the_turn), "blue") == [UNSEEN]
    assert "mob" not in seen(table, "blue")


def test_a_target_that_the_gm_hid_meanwhile_stays_hidden():
    table = night(fast=True)
    table.attack("archers", by="blue", mob=1)
    table.do("edit_troop", troop="mob", changes={"hidden": True})
    assert attacks(witnessed(table, table.end_the_turn), "blue") == [UNSEEN]
    assert "Mob" not in str(write_battle(knowledge(table.battle, "blue").battle)["troops"])
