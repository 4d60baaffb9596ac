"""Where sides take turns to open a round, each has two moves running, and plans them together."""

import pytest

from tests.rules.tactics.test_goals import columns, playing_for
from tests.rules.tactics.turns import kinds, take_turn

HOLD_AT_THE_END = {"kind": "hold", "zone": "hill"}


def dots(count):
    return " ." * count


def play_round(table):
    """The commander plays blue, and red stands still. Returns the kinds of blue's orders."""
    if table.battle.turn.active == "red":
        table.do("end_turn")
    orders = kinds(take_turn(table))
    table.do("end_round")
    return orders


@pytest.mark.parametrize("hidden", [False, True])
def test_a_troop_with_nothing_to_attack_does_not_advance_and_retreat_by_turns(hidden):
    picture = f"z z P P{dots(4)} : : : : : :{dots(3)} R R"
    table = playing_for(picture, HOLD_AT_THE_END, last_round=12, pikes={"hidden": hidden})
    places = []
    for _ in range(7):
        play_round(table)
        places.append(min(columns(table)))
    assert places == sorted(places)


def test_it_advances_with_the_first_move_when_the_second_is_a_charge():
    picture = f"z z P P{dots(10)} R R"
    table = playing_for(picture, HOLD_AT_THE_END, last_round=12)
    table.do("end_round")
    assert play_round(table) == ["move", "end_turn"]
    assert "fight" in kinds(take_turn(table))


def test_it_does_not_give_ground_when_the_enemy_could_then_finish_a_count():
    picture = f"{dots(12)} P P . . z z . . . R R"
    table = playing_for(picture, HOLD_AT_THE_END, last_round=8)
    goals = [
        HOLD_AT_THE_END | {"id": "keep", "side": "blue"},
        HOLD_AT_THE_END | {"id": "take", "side": "red", "rounds": 2, "decisive": True},
    ]
    table.do("configure", goals=goals)
    take_turn(table)
    assert columns(table) & {16, 17}
