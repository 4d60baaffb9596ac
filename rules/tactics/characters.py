"""How the commander plays its side's characters. Worth is measured in troops, as in `Doctrine`."""

from collections.abc import Container, Iterator
from functools import lru_cache
from random import Random
from statistics import mean
from typing import NamedTuple

from rules.common.boosts import Boost, give_boost
from rules.common.deeds import DoDeed, check_can_do, check_target, squares_acted_from
from rules.common.figure_moves import MoveFigure, within_reach
from rules.common.goals import LAST_ROUND
from rules.core.battle import AnyBattle
from rules.core.deed import Deed
from rules.core.dice import RandomDice
from rules.core.figure import Figure
from rules.core.figure_records import record_of
from rules.core.formula import Formula
from rules.core.scene import Command, Scene
from rules.core.unit import Unit
from rules.errors import objection
from rules.grid.sight import gap
from rules.grid.squares import distance
from rules.tactics.stakes import Stakes

SAMPLES = 300
LEAST_WORTH = 0.002
WORTH_A_USE = 0.25
"""Outside a fight, less than this does not earn a limited use, or a figure's coming into view."""
IN_A_FIGHT = 1.5
"""The weight of harm or healing that may also tip a fight."""
LEAST_SHARE_HEALED = 0.6
"""A limited heal waits until this much of a usual roll would be of use."""


class _Choice(NamedTuple):
    worth: float
    deed: Deed
    target: Unit


def deed_before_attack(known: AnyBattle, troop: Unit) -> Command | None:
    """A character's best deed, if that is for this troop or against an enemy that it touches."""
    if not (figures := _ready(known, troop.side)):
        return None
    involved = {troop.id, *(enemy.id for enemy in known.enemies_touching(troop))}
    for figure in figures:
        best = _best_in_reach(known, figure, attacker=troop)
        if best and best.target.id in involved:
            return _order(figure, best)
    return None


def closing_order(known: AnyBattle, side: str, acting: Container[str]) -> Command | None:
    """A deed or a move, once the `acting` troops have had their orders."""
    for figure in _ready(known, side):
        if figure.troop and figure.troop not in acting:
            continue
        if best := _best_in_reach(known, figure):
            return _order(figure, best)
        if move := _approach(known, figure):
            return move
    return None


def _ready(battle: AnyBattle, side: str) -> list[Figure]:
    figures = (figure for _, figure in sorted(battle.figures.items()) if figure.side == side)
    return [figure for figure in figures if _usable_deeds(battle, figure)]


def _usable_deeds(battle: AnyBattle, figure: Figure) -> list[Deed]:
    return [deed for deed in figure.deeds if not objection(check_can_do, battle, figure, deed)]


def _order(figure: Figure, choice: _Choice) -> DoDeed:
    return DoDeed(figure=figure.id, deed=choice.deed.name, target=choice.target.id)


def _best_in_reach(
    battle: AnyBattle, figure: Figure, attacker: Unit | None = None
) -> _Choice | None:
    choices = _choices(battle, figure, attacker, in_reach=True)
    return max(choices, key=lambda choice: choice.worth, default=None)


def _choices(
    battle: AnyBattle, figure: Figure, attacker: Unit | None, *, in_reach: bool
) -> Iterator[_Choice]:
    friends, weight = battle.teams[str(figure.side)], Stakes(battle, str(figure.side)).weight
    for deed in _usable_deeds(battle, figure):
        is_costly = _is_costly(battle, figure, deed)
        for target in battle.on_field:
            if deed.is_hostile == (target.side in friends):
                continue
            if in_reach and objection(check_target, battle, figure, deed, target):
                continue
            if deed.kind == "boost":
                worth = _boost_worth(battle, deed, target, attacker)
            else:
                worth = _strength_worth(battle, deed, target, is_costly=is_costly)
            if worth >= LEAST_WORTH:
                yield _Choice(worth * (weight(target) if deed.is_hostile else 1), deed, target)


def _is_costly(battle: AnyBattle, figure: Figure, deed: Deed) -> bool:
    """Whether doing it now gives something up: a use that could serve later, or hiding."""
    left, last = record_of(battle, figure).uses_left(deed), LAST_ROUND.of(battle)
    may_run_out = left is not None and (last is None or left <= last - battle.turn.round)
    is_hidden = figure.hidden or bool(figure.troop and battle.troops[figure.troop].hidden)
    return may_run_out or (deed.is_hostile and is_hidden)


def _strength_worth(battle: AnyBattle, deed: Deed, target: Unit, *, is_costly: bool) -> float:
    """The share of its strength that a harm would take from the troop, or a heal give back."""
    rules, shares = battle.rules, []
    strength = rules.summarize(battle, target).strength
    low, usual, high = _typical_totals(deed.formula)
    for amount in (low, usual, high):
        scene = Scene(battle)
        if amount > 0 and deed.kind == "harm":
            rules.harm(scene, target, amount)
        elif amount > 0:
            healed = rules.heal(scene, target, amount)
            if is_costly and amount == usual and healed < LEAST_SHARE_HEALED * usual:
                return 0
        after = scene.battle.troops[target.id]
        left = 0 if after.destroyed else rules.summarize(scene.battle, after).strength
        shares.append(abs(strength - left) / (max(strength, left) or 1))
    if battle.enemies_touching(target):
        return IN_A_FIGHT * mean(shares)
    return 0 if is_costly and mean(shares) < WORTH_A_USE else mean(shares)


def _boost_worth(battle: AnyBattle, deed: Deed, target: Unit, attacker: Unit | None) -> float:
    """What it would change in the fights that the troop is about to have."""
    is_attacking = attacker is not None and attacker.id == target.id
    if not is_attacking and not battle.enemies_touching(target):
        return 0
    scene = Scene(battle)
    give_boost(scene, Boost(target.id, deed.name, _typical_totals(deed.formula)[1], deed.rounds))
    boosted, plain = (_fights_worth(b, target, deed.rounds) for b in (scene.battle, battle))
    return plain - boosted if deed.is_hostile else boosted - plain


def _fights_worth(battle: AnyBattle, troop: Unit, rounds: int) -> float:
    doctrine, worth = battle.rules.doctrine, 0.0
    if not (touching := battle.enemies_touching(troop)):
        near = battle.enemies_near(troop, battle.rules.range_of(battle, troop))
        return max((doctrine.shot_worth(battle, troop, enemy) for enemy in near), default=0)
    for enemy in touching:
        # A lower priority means that this round's fight is over.
        if (priority := doctrine.priority(battle, troop, enemy)) == 1 or rounds > 1:
            ours, theirs = len(battle.front(troop, enemy)), len(battle.front(enemy, troop))
            worth += priority * doctrine.melee_worth(battle, troop, enemy, ours, theirs)
    return worth


def _approach(battle: AnyBattle, figure: Figure) -> MoveFigure | None:
    """A figure on its own walks towards its best target or, with none, keeps up with its side."""
    if figure.troop or not figure.speed or record_of(battle, figure).spent:
        return None
    here = squares_acted_from(battle, figure)
    choices = _choices(battle, figure, None, in_reach=False)
    if best := max(choices, key=lambda choice: choice.worth, default=None):
        goal, near_enough = best.target, best.deed.reach or 0
    elif friends := [troop for troop in battle.on_field if troop.side == figure.side]:
        goal, near_enough = min(friends, key=lambda troop: gap(here, troop.formation)), 1
    else:
        return None
    square = min(
        sorted({figure.square, *within_reach(battle, figure)}),
        key=lambda square: (
            max(gap(frozenset([square]), goal.formation), near_enough),
            distance(square, figure.square),
        ),
    )
    return None if square == figure.square else MoveFigure(figure=figure.id, square=square)


@lru_cache(maxsize=256)
def _typical_totals(formula: Formula) -> tuple[int, int, int]:
    """The middle totals of its lowest, middle and highest third of rolls."""
    dice = RandomDice(Random(0))
    totals = sorted(formula.roll(dice, None).total for _ in range(SAMPLES))
    return totals[SAMPLES // 6], totals[SAMPLES // 2], totals[5 * SAMPLES // 6]
