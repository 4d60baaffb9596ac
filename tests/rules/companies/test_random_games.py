"""What holds after every command of any Companies game."""

import json
from collections import Counter
from functools import cache
from random import Random

import pytest

from rules import GM, Actor, RandomDice, apply, read_battle, write_battle
from rules.common.rounds import EndRound, Start
from rules.companies.attack import Attack, Attacked, Declared
from rules.companies.rally import Rallied
from rules.companies.rout import Fled, Ran, Trapped
from rules.companies.strength import full_count, strength_of
from rules.companies.valor import Unshaken, ValorChecked
from rules.core.dice import DryRunDice
from rules.core.events import Destroyed, Revealed, Won
from rules.core.knowledge import knowledge
from rules.parsing import to_plain
from tests.rules.companies.random_games import random_battle_file, random_game
from tests.rules.grid.oracles import PlainMap
from tests.rules.invariants import (
    assert_refusals_ignore_the_hidden,
    assert_undone_and_redone_through_json,
)
from tests.rules.test_bad_input import answer_to_command, answer_to_file, spoilt, survives_utf8
from tests.rules.test_random_games import is_one_piece

SEEDS = range(18)
FIRST_WITH_FOG = 14
ODD_VALUES = [None, 0, -1, 10**6, 2**70, "", "unit-1", [], {}]


@cache
def game(seed):
    return list(random_game(seed, fog=seed >= FIRST_WITH_FOG))


def every_step():
    return [step for seed in SEEDS for step in game(seed)]


def people(battle):
    return {id_: strength_of(unit, battle.options).people for id_, unit in battle.troops.items()}


def test_the_games_between_them_play_every_command_and_reach_every_turn_of_events():
    steps = every_step()
    tags = {kind.__struct_config__.tag for kind in steps[0].before.rules.commands}
    assert {step.command["type"] for step in steps} >= tags
    assert {type(event) for step in steps for event in step.events} >= {
        *(Attacked, Declared, ValorChecked, Unshaken, Rallied),
        *(Ran, Trapped, Fled, Destroyed, Revealed, Won),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_is_created_but_by_the_gms_hand(seed):
    for step in game(seed):
        kind, before, after = step.command["type"], people(step.before), people(step.after)
        if kind not in ("add_troop", "duplicate_troop", "commander"):
            assert after.keys() <= before.keys()
        if step.before.options.fast == step.after.options.fast:
            risen = {id_ for id_ in before if after.get(id_, 0) > before[id_]}
            assert risen <= ({step.command["troop"]} if kind in ("heal", "edit_troop") else set())


@pytest.mark.parametrize("seed", SEEDS)
def test_health_and_people_stay_in_range(seed):
    for step in game(seed):
        for unit in step.after.on_field:
            strength = strength_of(unit, step.after.options)
            assert 1 <= strength.health <= strength.max_health.value
            assert 1 <= strength.people <= full_count(unit)
            assert unit.wounds >= 0


@pytest.mark.parametrize("seed", SEEDS)
def test_formations_stay_whole_apart_and_on_passable_ground(seed):
    plain = PlainMap(game(seed)[0].before.field)
    for step in game(seed):
        squares = [square for unit in step.after.troops.values() for square in unit.squares]
        assert len(squares) == len(set(squares))
        assert set(squares) <= plain.clear
        for unit in step.after.on_field:
            assert is_one_piece(plain, unit.squares)
            assert not (unit.hidden and step.after.enemies_touching(unit))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_unit_checks_valor_at_most_once_a_turn_and_only_at_its_end(seed):
    for step in game(seed):
        made = Counter(e.troop for e in step.events if isinstance(e, ValorChecked | Unshaken))
        assert max(made.values(), default=0) <= (step.command["type"] == "end_round")


@pytest.mark.parametrize("seed", SEEDS)
def test_every_state_can_be_shown_and_every_attack_that_is_offered_is_legal(seed):
    for step in game(seed):
        battle, rules = step.after, step.after.rules
        assert len(write_battle(battle)["troops"]) == len(battle.troops)
        assert {slot.troop for slot in rules.turn_status(battle, GM).strip} <= battle.troops.keys()
        for unit in battle.troops.values():
            assert 0 <= rules.summarize(battle, unit).strength <= 1
            assert all(rules.facing(battle, unit, e).most for e in battle.enemies_touching(unit))
            for found in rules.targets(battle, unit)[:1]:
                attack = Attack(troop=unit.id, targets={found.target: found.most})
                assert apply(battle, attack, DryRunDice())[0].troops[unit.id].has_acted


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_names_a_unit_to_a_side_that_does_not_know_of_it(seed):
    for step in game(seed):
        for side in step.after.sides_by_id:
            known = knowledge(step.after, side).battle
            ever_known = {*knowledge(step.before, side).battle.troops, *known.troops}
            heard = [e for e in step.events if e.known_to is None or side in e.known_to]
            assert {unit for event in heard for unit in event.troops} <= ever_known
            shown = json.dumps(to_plain([known.turn, known.rules.turn_status(known, Actor(side))]))
            assert not [
                id_ for id_ in step.after.troops.keys() - known.troops if f'"{id_}"' in shown
            ]


@pytest.mark.parametrize("seed", SEEDS)
def test_whether_a_player_is_refused_does_not_depend_on_what_is_hidden(seed):
    assert_refusals_ignore_the_hidden(game(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_stored_as_json_is_undone_to_its_start_and_redone_to_its_end(seed):
    assert_undone_and_redone_through_json(game(seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_under_fast_rules_the_order_of_declaring_does_not_change_the_result(seed):
    rng = Random(seed)
    file = random_battle_file(rng)
    file["options"] |= {"fast": True, "yards_per_square": 2}
    file["troops"] = [unit | {"hidden": False, "range": 20} for unit in file["troops"]]
    start, _ = apply(read_battle(file), Start(), DryRunDice())
    attacks = [
        Attack(troop=unit.id, targets={(chosen := rng.choice(found)).target: chosen.most})
        for unit in start.on_field
        if (found := start.rules.targets(start, unit))
    ]

    def result(order):
        battle = start
        for command in (*order, EndRound()):
            battle, events = apply(battle, command, RandomDice(Random(f"{seed} {command}")))
        return battle, events

    assert len(attacks) > 1
    assert result(attacks) == result(attacks[::-1]) == result(rng.sample(attacks, len(attacks)))


@pytest.mark.parametrize("value", ODD_VALUES, ids=ascii)
@pytest.mark.thinned(one_in=3)
def test_an_odd_value_anywhere_in_a_command_is_taken_or_refused(value):
    for step in {step.command["type"]: step for step in every_step()}.values():
        for raw in spoilt(step.command, value):
            assert survives_utf8(answer_to_command(step.before, raw, step.side)), raw


@pytest.mark.parametrize("value", ODD_VALUES, ids=ascii)
@pytest.mark.parametrize("kind", ["company", "oversized"])
@pytest.mark.thinned(one_in=4)
def test_an_odd_value_anywhere_in_a_unit_is_taken_or_refused(kind, value):
    file = random_battle_file(Random(0))
    for unit in spoilt(file["troops"][0] | {"kind": kind}, value):
        assert survives_utf8(answer_to_file(file | {"troops": [unit]})), unit
