"""Ending the round settles every melee that is left."""

from rules import Malformed
from tests.rules.boards import teamed
from tests.rules.table import Table, refused, texts, totals

SURROUNDED = "P P R R G G"


def test_the_damage_is_added_up_and_owed_as_the_next_round_begins():
    table = Table(SURROUNDED)
    assert texts(table.do("end_round", dice={"pikes": [7], "guards": [9]})) == [
        "Round 1 ended",
        "Pikes fought Raiders",
        "Guards fought Raiders",
        "Raiders took 8 damage",
        "Round 2 began",
    ]
    assert (table.battle.turn.round, table["raiders"]["owed"]) == (2, 8)


def test_every_roll_is_made_from_the_same_stats_even_if_damage_is_taken_automatically():
    sides = [side | {"automatic": True} for side in teamed()]
    table = Table(SURROUNDED, sides=sides)
    events = table.do("end_round", dice={"pikes": [10], "guards": [10]})
    assert [totals(event) for event in events if event.is_roll] == [(34, 28), (34, 28)]
    assert table.stats("raiders") == (4, 2, 5)


def test_a_troop_destroyed_in_one_melee_still_strikes_in_the_other():
    table = Table(SURROUNDED, pikes={"discipline": 99})
    table.do("end_round", dice={"guards": [1]})
    assert (table["raiders"]["destroyed"], table["guards"]["owed"]) == (True, 3)


def test_two_wounds_together_can_destroy():
    table = Table(SURROUNDED, pikes={"discipline": 27}, guards={"discipline": 26})
    table.do("end_round")
    assert table["raiders"]["destroyed"]


def test_a_melee_already_fought_is_not_fought_again():
    table = Table(SURROUNDED)
    table.fight("pikes", "raiders")
    table.do("spread_suggested")
    assert [e.text for e in table.do("end_round") if e.is_roll] == ["Guards fought Raiders"]


def test_the_round_cannot_end_while_damage_is_owed():
    table = Table("P P . R R")
    table.hurt("raiders", 2)
    with refused("owes_damage", "Raiders must spread 2 damage first."):
        table.do("end_round")


def test_dice_cannot_be_typed_in_for_a_troop_in_two_fights():
    with refused("bad_dice", "they roll more than once here", Malformed):
        Table(SURROUNDED).do("end_round", dice={"raiders": [5]})


def test_a_new_round_restores_movement():
    table = Table("P P" + " ." * 16)
    table.shift("pikes", right=8)
    table.do("end_round")
    assert table.shift("pikes", right=8)[0].cost == 8
