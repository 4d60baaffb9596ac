"""What holds after every command of any game."""

from functools import cache

import pytest

from rules.common.ambush import Ambushed
from rules.common.fog import Sighted
from rules.common.goals import GOALS, is_met, progress, scores
from rules.common.judging import Escaped, GoalMet
from rules.core.events import Drawn, Revealed, Won
from rules.core.knowledge import knowledge
from rules.engine import SHARED_COMMANDS
from tests.rules.grid.oracles import PlainMap
from tests.rules.invariants import (
    assert_refusals_ignore_the_hidden,
    assert_undone_and_redone_through_json,
)
from tests.rules.random_games import random_game

SEEDS = range(28)
FIRST_WITH_FOG = 20


@cache
def game(seed):
    return list(random_game(seed, fog=seed >= FIRST_WITH_FOG))


def is_one_piece(plain, squares):
    piece = {min(squares)}
    for _ in squares:
        piece |= {
            b
            for a in piece
            for b in squares
            if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and (a, b) not in plain.walls
        }
    return piece == set(squares)


def test_the_games_between_them_play_every_command_and_reach_every_turn_of_events():
    steps = [step for seed in SEEDS for step in game(seed)]
    kinds = (*SHARED_COMMANDS, *steps[0].before.rules.commands)
    tags = {"batch", *(kind.__struct_config__.tag for kind in kinds)}
    assert {step.command["type"] for step in steps} == tags
    told = {type(event) for step in steps for event in step.events}
    assert told >= {Ambushed, Revealed, Won, Drawn, GoalMet, Escaped, Sighted}


@pytest.mark.parametrize("seed", SEEDS)
def test_all_agree_on_the_score_and_no_goal_is_called_lost_for_being_unseen(seed):
    for battle in (step.after for step in game(seed)):
        assert battle.is_decided == (battle.turn.won_in is not None)
        for side in (*battle.sides_by_id, None):
            known = knowledge(battle, side).battle
            assert scores(known) == scores(battle)
            for goal in GOALS.of(known).values():
                true_goal = GOALS.of(battle)[goal.id]
                assert is_met(known, goal) == is_met(battle, true_goal)
                assert progress(known, goal).is_lost <= progress(battle, true_goal).is_lost


@pytest.mark.parametrize("seed", SEEDS)
def test_formations_stay_whole_apart_and_on_passable_ground(seed):
    for step in game(seed):
        plain = PlainMap(step.after.field)
        squares = [square for troop in step.after.on_field for square in troop.squares]
        assert len(squares) == len(set(squares))
        assert set(squares) <= plain.clear
        assert all(is_one_piece(plain, troop.squares) for troop in step.after.on_field)


@pytest.mark.parametrize("seed", SEEDS)
def test_troops_can_pay_what_they_owe_and_none_hides_against_an_enemy(seed):
    for step in game(seed):
        for troop in step.after.on_field:
            assert min(troop.stats) >= 0
            assert 0 <= troop.owed < sum(troop.stats) <= sum(troop.starting)
            assert not (troop.hidden and step.after.enemies_touching(troop))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_event_names_a_troop_to_a_side_that_never_knew_of_it(seed):
    for step in game(seed):
        for side in step.after.sides_by_id:
            known = {
                *knowledge(step.before, side).battle.troops,
                *knowledge(step.after, side).battle.troops,
            }
            heard = [e for e in step.events if e.known_to is None or side in e.known_to]
            assert {troop for event in heard for troop in event.troops} <= known


@pytest.mark.parametrize("seed", SEEDS)
def test_whether_a_player_is_refused_does_not_depend_on_what_is_hidden(seed):
    assert_refusals_ignore_the_hidden(game(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_stored_as_json_is_undone_to_its_start_and_redone_to_its_end(seed):
    assert_undone_and_redone_through_json(game(seed))
