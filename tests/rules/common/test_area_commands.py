"""The GM damages the troops in an area, or keeps it as a zone."""

import pytest

from rules import Forbidden, Malformed
from rules.common.zones import ZONES
from tests.rules.table import Table, refused, texts

FIELD = """
    P P . R R . . . . . . .
    P P . R R . . . . . . .
    . . . . . . . . . . S S
"""
LINE = {"shape": "line", "start": [0, 0], "end": [4, 0]}


def blast(table, amount, area=LINE, **fields):
    return table.do("damage_area", area=area, amount=amount, **fields)


def owed(table):
    return [table[troop]["owed"] for troop in ("pikes", "raiders", "slingers")]


def test_each_troop_takes_the_amount_once_or_for_each_square():
    table = Table(FIELD)
    assert texts(blast(table, 2))[:2] == [
        "Pikes struck for 2: a line",
        "Raiders struck for 2: a line",
    ]
    assert owed(table) == [2, 2, 0]
    blast(table, " 3 ", per_square=True)
    assert owed(table) == [5, 8, 0]


def test_a_formula_is_rolled_once_for_all_but_the_spared():
    table = Table(FIELD)
    [roll, *_] = blast(table, "2d6 + 1", reason="Bolt", dice={"roll": [2, 4]})
    assert (roll.text, roll.account, roll.known_to) == (
        "Bolt: 2d6+1 to each troop",
        "7 (2, 4).",
        None,
    )
    blast(table, 1, spare=["pikes", "long-gone"])
    assert owed(table) == [7, 8, 0]


def test_a_roll_that_comes_to_nothing_is_logged_and_heals_nobody():
    table = Table(FIELD)
    assert [event.total for event in blast(table, "d4-3", dice={"roll": [1]})] == [-2]
    assert owed(table) == [0, 0, 0]


def test_it_strikes_whoever_stands_there_now():
    table = Table(FIELD)
    table.shift("raiders", down=1, override=True)
    table.do("move", troop="slingers", squares=[[4, 0], [5, 0]], override=True)
    blast(table, 2, per_square=True)
    assert owed(table) == [2, 0, 2]


def test_those_who_see_none_of_the_troops_are_not_told_of_the_roll():
    table = Table(FIELD)
    table.edit("raiders", hidden=True)
    assert {event.known_to for event in blast(table, "d4", spare=["pikes"])} == {("red",)}
    told = [event for event in blast(table, "d4") if event.known_to is None]
    assert "Raiders" not in str(told)
    assert told[0].is_roll


def test_refusals_name_their_cause():
    table = Table(FIELD)
    with refused("nobody_covered", "The cone covers no troop."):
        blast(table, 1, {"shape": "cone", "start": [6, 0], "end": [8, 0]})
    with refused("nobody_covered", "only troops that are spared"):
        blast(table, 1, spare=["pikes", "raiders"])
    with refused("no_damage", "at least 1"):
        blast(table, -3)
    with refused("bad_formula", "The amount “lots”", kind=Malformed):
        blast(table, "lots")
    with refused("nothing_covered"):
        table.do("keep_area", area=LINE | {"end": [0, 0]}, zone="fire")


@pytest.mark.parametrize(
    ("kind", "fields"), [("damage_area", {"amount": 1}), ("keep_area", {"zone": "z"})]
)
def test_only_the_gm_may(kind, fields):
    with refused("gm_only", kind=Forbidden):
        Table(FIELD).do(kind, "blue", area=LINE, **fields)


def test_it_is_kept_as_a_named_zone():
    table = Table(FIELD)
    table.do("keep_area", area=LINE, zone="fire", name="Wall of fire")
    zone = ZONES.of(table.battle)["fire"]
    assert (zone.name, zone.squares) == ("Wall of fire", ((1, 0), (2, 0), (3, 0), (4, 0)))
