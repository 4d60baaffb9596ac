"""Keeps a batch from holding the server up: its steps' work is counted, and has a limit.

The weights are in the units of `Work`, and come from timing each kind of step.
"""

from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.grid.field import Field

TROOP, TROOP_IN_FOG, EVENT = 3_750, 12_500, 250_000
"""At every step, for each troop in the battle and each event told."""
ADDED_TROOP, TROOP_IN_A_ROUND = 2_500_000, 2_500_000
CHECKED_SQUARE = 5_000
"""For each square of terrain, troop or zone, and each wall, when the map or a zone changes."""
SEEN_SQUARE, SEEN_AFRESH_SQUARE = 1_750, 25_000
"""Under fog, for each square of the map, when somebody moves and when the map changes."""


def work_of_step(before: AnyBattle, after: AnyBattle, events: list[Event]) -> int:
    """Besides its searches for paths, which count themselves."""
    field, troops, is_in_fog = after.field, len(after.troops), after.has_fog and not after.in_setup
    work = troops * (TROOP_IN_FOG if is_in_fog else TROOP) + len(events) * EVENT
    work += max(troops - len(before.troops), 0) * ADDED_TROOP
    if after.turn.round != before.turn.round:
        work += troops * TROOP_IN_A_ROUND
    if (is_redrawn := field is not before.field) or ZONES.of(after) is not ZONES.of(before):
        work += CHECKED_SQUARE * sum(len(zone.squares) for zone in ZONES.of(after).values())
    if is_redrawn:
        held = sum(len(troop.squares) for troop in after.on_field)
        work += CHECKED_SQUARE * (held + _drawn_on(before.field) + _drawn_on(field))
    if is_in_fog and (is_redrawn or _lookouts(before) != _lookouts(after)):
        work += field.width * field.height * (SEEN_AFRESH_SQUARE if is_redrawn else SEEN_SQUARE)
    return work


def _drawn_on(field: Field) -> int:
    lists = (*field.terrain.values(), *field.heights.values(), field.walls, field.low_walls)
    return sum(map(len, (*lists, field.doors, field.objects)))


def _lookouts(battle: AnyBattle) -> tuple[object, ...]:
    return [troop.squares for troop in battle.on_field], battle.figures, battle.options
