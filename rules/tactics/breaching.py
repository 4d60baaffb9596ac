"""Finds the gate that stands between a troop and where it is going."""

from typing import NamedTuple

from rules.common.doors import SwingDoor
from rules.common.gates import Batter, check_batter, check_can_be_battered, dice_against
from rules.core.battle import AnyBattle
from rules.core.scene import Command
from rules.core.unit import Unit
from rules.errors import objection
from rules.grid.doors import Doorway
from rules.grid.movement import distances
from rules.grid.squares import Box, Formation

GOOD_DIE = 7
"""The average of a lucky roll, for judging whether a gate might break."""
ROUNDS_TO_STORM = 4
"""The rounds to keep in hand for the fight behind a gate."""


class Breach(NamedTuple):
    gate: Doorway
    approach: Formation
    """The squares before it, on the troop's side."""


def gate_in_the_way(
    battle: AnyBattle, troop: Unit, destination: Formation, *, may_open: bool
) -> Breach | None:
    """None if there is a way round. With `may_open`, its side's own gates count too."""
    closed = [
        gate
        for gate in battle.field.gates
        if not objection(check_can_be_battered, battle, troop, gate)
        or (may_open and gate.side == troop.side and not gate.open)
    ]
    if not closed or not destination:
        return None
    way = distances(battle.empty_ground, troop.formation, until=destination, beyond=0)
    if not destination.isdisjoint(way):
        return None
    box = Box.around(destination)

    def steps_through(breach: Breach) -> int:
        return min(way[s] for s in breach.approach) + box.gap_to(Box.around(breach.gate.squares))

    breaches = (Breach(gate, gate.squares.intersection(way)) for gate in closed)
    leading_on = (b for b in breaches if b.approach and b.approach != b.gate.squares)
    return min(leading_on, key=steps_through, default=None)


def gate_order(battle: AnyBattle, troop: Unit, breach: Breach | None) -> Command | None:
    """Opens its side's own gate once the troop is at it, or batters another's if it can."""
    if breach is None:
        return None
    gate, edge = breach.gate, breach.gate.edges[0]
    if gate.side == troop.side:
        return SwingDoor(between=edge, open=True) if breach.approach & troop.formation else None
    if objection(check_batter, battle, troop, gate):
        return None
    return Batter(troop=troop.id, between=edge)


def would_break_too_soon(
    battle: AnyBattle, troop: Unit, breach: Breach, rounds_left: float
) -> bool:
    """Whether the gate could break just before the enemy's two moves, with time to wait instead."""
    health, dice = breach.gate.health or 0, dice_against(battle, troop, breach.gate)
    is_too_soon = rounds_left > ROUNDS_TO_STORM and 0 < health <= GOOD_DIE * dice
    return is_too_soon and battle.rules.doctrine.enemy_moves_twice(battle, troop)
