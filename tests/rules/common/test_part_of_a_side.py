"""Done, from a player who leads only some of a side's troops."""

import pytest

from rules import Actor, apply, parse_command, write_battle
from rules.core.knowledge import knowledge
from tests.rules.companies import table as companies
from tests.rules.table import Table, refused, texts


@pytest.fixture(params=["troops", "fast rules"])
def table(request):
    """Blue has two troops, and the second is hidden."""
    if request.param == "troops":
        return Table("P P . . g g . . R R\n. . . . . . . . . .")
    picture = "W W . . a a . . R R\nW W . . . . . . R R"
    return companies.Table(picture, options=companies.FAST)


def blues(table):
    troops = [troop for troop in table.battle.on_field if troop.side == "blue"]
    return sorted(troops, key=lambda troop: troop.hidden)


def done(table, troop):
    command = parse_command(table.battle, {"type": "end_turn"})
    actor = Actor("blue", frozenset({troop.id}))
    table.battle, events = apply(table.battle, command, table.dice, actor)
    return events


def test_each_speaks_once_for_their_own_troops_and_the_last_ends_the_turn(table):
    first, second = blues(table)
    assert texts(done(table, first)) == [f"{first.name} finished acting"]
    with refused("already_done", "wait for the rest"):
        done(table, first)
    done(table, second)
    assert table.battle.turn.done == ("blue",)


def test_a_troop_that_is_destroyed_is_not_waited_for(table):
    first, second = blues(table)
    table.hurt(second.id, 500)
    done(table, first)
    assert table.battle.turn.done == ("blue",)


def test_the_enemy_does_not_learn_of_a_hidden_troop_from_its_being_done(table):
    _, hidden = blues(table)
    [event] = done(table, hidden)
    assert event.known_to == ("blue",)
    assert f"'{hidden.id}'" not in str(write_battle(knowledge(table.battle, "red").battle))


def test_who_is_done_is_remembered_until_the_round_ends(table):
    first, _ = blues(table)
    done(table, first)
    assert table.battle.turn.ready == (first.id,)
    table.do("end_round")
    assert table.battle.turn.ready == ()


def test_a_player_counts_their_own_moves_until_they_are_done():
    table = Table("P P . . g g . . R R")
    first, _ = blues(table)
    player, status = Actor("blue", frozenset({first.id})), table.battle.rules.turn_status
    assert status(table.battle, player).detail == "0 of 1 moved"
    assert status(table.battle, Actor("blue")).detail == "0 of 2 moved"
    done(table, first)
    assert status(table.battle, player).detail.startswith("0 of 2 moved")
