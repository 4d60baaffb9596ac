"""How hidden troops, drawn in lower case, come to light."""

import pytest

from tests.rules.boards import teamed
from tests.rules.table import Table, refused, texts

AMBUSHED = ["Pikes ran into an ambush and halted", "Raiders came out of hiding"]


def test_ending_a_move_against_a_hidden_troop_reveals_it_and_halts_the_mover():
    table = Table("P P . . r r")
    events = table.shift("pikes", right=2, by="blue")
    assert texts(events) == ["Pikes moved (2 of 8)", "Raiders came out of hiding"]
    table.assert_shows(". . P P R R")
    with refused("halted"):
        table.shift("pikes", right=-1, by="blue")


def test_a_hidden_troop_that_charges_shows_itself_and_stays():
    table = Table("P P . . r r")
    table.shift("raiders", right=-2)
    table.assert_shows("P P R R . .")
    with refused("halted"):
        table.shift("raiders", right=1)


def test_a_hidden_troop_that_shoots_shows_itself_to_all():
    table = Table("P P . . a a")
    events = table.shoot("archers", "pikes")
    assert texts(events) == ["Archers came out of hiding", "Archers shot at Pikes"]
    assert [event.known_to for event in events] == [None, None]


def test_a_troop_stays_hidden_beside_a_friend_behind_a_wall_and_at_a_corner():
    picture = """
        P P|r r W W
        . . . . . .
        G G . . . .
        . . a a . .
    """
    Table(picture).assert_shows(picture)


def test_a_troop_cannot_begin_hidden_against_an_enemy():
    Table("P P r r", setup=True).assert_shows("P P R R")


@pytest.mark.parametrize("by", ["blue", None])
def test_moving_onto_a_hidden_troop_is_an_ambush(by):
    table = Table("P P . . r r")
    assert texts(table.shift("pikes", right=3, by=by)) == AMBUSHED
    table.assert_shows("P P . . R R")
    with refused("halted"):
        table.shift("pikes", right=1, by=by)


def test_a_hidden_troop_that_makes_the_way_too_dear_is_an_ambush():
    table = Table("P P . r r . . .")
    assert texts(table.shift("pikes", right=6, by="blue")) == AMBUSHED
    table.assert_shows("P P . R R . . .")


def test_only_the_troops_that_spoil_the_move_are_revealed():
    table = Table("""
        P P . . r r . . .
        # # # # # # # # #
        w w . . . . . . .
    """)
    assert texts(table.shift("pikes", right=7, by="blue")) == AMBUSHED


def test_troops_that_only_spoil_a_move_together_are_all_revealed():
    table = Table(
        """
        P . r . .
        P . r . .
        . . w . .
        . . w . .
    """,
        pikes={"talent": 3, "morale": 4},
    )
    table.edit("raiders", talent=9)
    table.edit("wolves", talent=9)
    events = table.shift("pikes", right=4, by="blue")
    assert sorted(texts(events)) == [*AMBUSHED, "Wolves came out of hiding"]


def test_a_hidden_troop_that_can_be_got_round_stays_hidden_and_costs_nothing():
    table = Table("""
        P . r . .
        P . r . .
        . . r . .
        . . . . .
    """)
    assert texts(table.shift("pikes", right=4, by="blue")) == ["Pikes moved (4 of 8)"]
    assert table["raiders"]["hidden"]


def test_a_hidden_ally_is_an_ordinary_obstacle():
    table = Table("P P . e e . R R", sides=teamed(blue="north", green="north"))
    with refused("overlap", "Pikes would overlap Elves."):
        table.shift("pikes", right=2, by="blue")


def test_the_gms_free_hand_is_never_ambushed():
    with refused("overlap", "Pikes would overlap Raiders."):
        Table("P P . . r r").shift("pikes", right=3, override=True)


def test_deploying_onto_a_hidden_troop_is_an_ambush_that_holds_until_the_start():
    table = Table("P P . . r r", setup=True, options={"players_place": True})
    assert texts(table.shift("pikes", right=3, by="blue")) == AMBUSHED
    with refused("halted"):
        table.shift("pikes", right=1, by="blue")
    table.do("start")
    assert table.shift("pikes", right=1, by="blue")[0].cost == 1


def test_every_troop_of_a_group_that_ends_against_a_hidden_troop_halts():
    table = Table("""
        P P . . r
        G G . . r
    """)
    table.batch(table.step("pikes", right=2), table.step("guards", right=2), by="blue")
    for troop in ("pikes", "guards"):
        with refused("halted"):
            table.shift(troop, right=-1, by="blue")


def test_an_ambush_stops_a_whole_group_but_halts_only_the_troop_that_met_it():
    table = Table("""
        G G . . . .
        P P . . r r
    """)
    events = table.batch(table.step("guards", right=3), table.step("pikes", right=3), by="blue")
    assert texts(events) == AMBUSHED
    assert table.shift("guards", right=1, by="blue")[0].cost == 1
