"""The commander takes over games that were played at random, wherever they have got to."""

import dataclasses
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from rules import Actor, Commander, RandomDice, apply
from rules.core.dice import DryRunDice
from rules.core.events import Revealed
from rules.core.knowledge import knowledge
from rules.tactics.commander import is_held_up
from rules.tactics.search_settings import SearchSettings
from rules.troops.damage import SpreadSuggested
from tests.rules import random_games as troops
from tests.rules.companies import random_games as companies
from tests.rules.tactics.turns import MAX_ORDERS

SEEDS = range(12)
GAMES = {"troops": troops, "companies": companies}
every_game = pytest.mark.parametrize(("rules", "seed"), [(r, s) for r in GAMES for s in SEEDS])


def with_odd_speeds(make_file):
    def make(rng):
        file = make_file(rng)
        still, swift = rng.sample(file["troops"], 2)
        if file["rules"] == "troops":
            still.update(talent=0, morale=0)
            swift.update(talent=90, morale=90)
            return file
        for unit, yards in ((still, 0), (swift, 900)):
            for profile in (unit["profile"], *unit["squads"]):
                profile.update(run=yards, sprint=yards)
        return file

    return make


@cache
def positions(rules, seed):
    rng, games = Random(seed), GAMES[rules]
    steps = troops.play(rng, with_odd_speeds(games.random_battle_file), games.random_commands, 120)
    battles = [step.after for step in steps if not step.after.in_setup]
    return [with_any_orders(rng, b, b.sides_by_id) for b in battles[:: 1 + len(battles) // 4]]


def with_any_orders(rng, battle, sides):
    def instructed(troop):
        order = rng.choice([None, *troops.ORDERS])
        post = rng.randrange(battle.field.width), rng.randrange(battle.field.height)
        return replace(troop, order=order, post=post if order == "guard" else None)

    return battle.with_troops(*(instructed(t) for t in battle.on_field if t.side in sides))


def until_surprised(battle, side):
    commander, dice = Commander(side), DryRunDice()
    while order := commander.next_order(battle):
        yield order
        battle, events = apply(battle, order, dice, Actor(side))
        if any(isinstance(event, Revealed) and event.side != side for event in events):
            return


def next_word(battle, commanders):
    """Who speaks, and their command. The GM spreads damage that a delegated side waits for."""
    for commander in commanders:
        if order := commander.next_order(battle):
            return commander.side, order
    if any(is_held_up(knowledge(battle, c.side).battle, c.side) for c in commanders):
        return None, SpreadSuggested()
    return None


@every_game
def test_it_gives_only_legal_orders_and_finishes_every_turn(rules, seed):
    rng = Random(seed)
    dice, search = RandomDice(rng), SearchSettings(4, rng) if seed % 2 else SearchSettings()
    for battle in positions(rules, seed):
        commanders, given = [Commander(side.id, search) for side in battle.sides], 0
        while word := next_word(battle, commanders):
            battle, _ = apply(battle, word[1], dice, Actor(word[0]))
            assert (given := given + 1) < MAX_ORDERS
        waiting = [
            c.side for c in commanders if battle.rules.doctrine.has_more_to_do(battle, c.side)
        ]
        assert battle.is_decided or not waiting


@every_game
def test_its_orders_owe_nothing_to_hidden_enemies_or_their_standing_orders(rules, seed):
    rng = Random(seed)
    for battle in positions(rules, seed):
        for side in battle.sides_by_id:
            unseen = [t.id for t in battle.on_field if not knowledge(battle, side).sees(t)]
            enemies = battle.sides_by_id.keys() - battle.teams[side]
            # The true goals may name the troops that are taken away.
            known_parts = knowledge(battle, side).battle.parts
            emptied = dataclasses.replace(battle.without(*unseen), parts=known_parts)
            other = with_any_orders(rng, emptied, enemies)
            if not other.winners and battle.turn.active not in unseen:
                orders = list(until_surprised(battle, side))
                without = list(until_surprised(other, side))
                shared = min(len(orders), len(without))
                assert (orders[:shared], bool(orders)) == (without[:shared], bool(without))


@pytest.mark.parametrize("rules", GAMES)
def test_the_games_hold_hidden_troops_and_troops_that_have_moved(rules):
    units = [t for seed in SEEDS for battle in positions(rules, seed) for t in battle.on_field]
    assert any(troop.hidden for troop in units)
    assert any(troop.has_moved for troop in units)
    assert rules == "companies" or any(troop.owed for troop in units)
