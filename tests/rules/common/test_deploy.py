"""Where a whole army is put."""

from random import Random

import pytest

from rules import read_battle, write_battle
from rules.grid.formation import is_connected
from rules.parsing import to_plain
from tests.rules.grid.random_ground import random_field
from tests.rules.table import Table, refused


def ground(width, height, **fields):
    return Table(".", setup=True, **{"width": width, "height": height, "terrain": {}, **fields})


def army(side, *sizes, attack="melee"):
    sheet = {"side": side, "attack": attack, "talent": 3, "discipline": 12, "morale": 3}
    return [{"name": "Levy", "size": size, **sheet} for size in sizes]


def along(table, axis, **sheet):
    troops = [t for t in write_battle(table.battle)["troops"] if sheet.items() <= t.items()]
    return [square[axis] for troop in troops for square in troop["squares"]]


@pytest.mark.parametrize("first", ["blue", "red"])
@pytest.mark.parametrize(("size", "axis"), [((40, 30), 0), ((30, 40), 1)])
def test_each_side_has_its_own_half_and_troops_stand_apart(size, axis, first):
    table = ground(*size)
    for side in sorted(["blue", "red"], key=first.__ne__):
        table.do("deploy", troops=army(side, 12, 9, 7, 20))
    halves = [{at < 20 for at in along(table, axis, side=side)} for side in ("blue", "red")]
    assert halves in ([{True}, {False}], [{False}, {True}])
    assert not any(t.surroundings & table.battle.occupants.keys() for t in table.battle.on_field)


def test_those_who_shoot_stand_behind():
    (table := ground(40, 30)).do(
        "deploy", troops=army("blue", 6, attack="ranged") + army("blue", 9)
    )
    assert max(along(table, 0, attack="ranged")) < min(along(table, 0, attack="melee"))


@pytest.mark.parametrize("seed", range(12))
def test_on_crowded_broken_ground_troops_are_whole_and_touch_no_enemy(seed):
    table = ground(**to_plain(random_field(Random(seed), 18, 16, 0.3, 0.15)))
    sizes = (14, 9, 7, 6, 5, 3, 2)
    table.do("deploy", troops=army("blue", *sizes) + army("red", *sizes))
    battle = table.battle
    assert [len(troop.squares) for troop in battle.on_field] == [*sizes, *sizes]
    assert len(battle.occupants.keys() - battle.field.impassable) == 2 * sum(sizes)
    assert all(is_connected(battle.field, troop.formation) for troop in battle.on_field)
    assert not any(battle.enemies_touching(troop) for troop in battle.on_field)
    assert read_battle(write_battle(battle)).troops.keys() == battle.troops.keys()


def test_a_troop_winds_along_a_passage_but_one_too_large_for_it_is_named():
    table = Table(". . . .\n# # # .\n. . . .", setup=True)
    with refused("no_room", "10 squares of Levy"):
        table.do("deploy", troops=army("blue", 10))
    table.do("deploy", troops=army("blue", 9))
    assert len(table["levy"]["squares"]) == 9


def test_the_log_tells_reserves_from_troops_on_the_field():
    troops = army("blue", 4, 4) + [troop | {"arrives": 3} for troop in army("blue", 4)]
    told = [event.text.split(" given ")[1] for event in ground(20, 20).do("deploy", troops=troops)]
    assert told == ["2 troops by the GM", "1 reserve by the GM"]
