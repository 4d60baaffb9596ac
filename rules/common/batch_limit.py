"""Keeps a batch from holding the server up: its steps' work is counted, and has a limit.

The weights are in the units of `Work`, and come from timing each kind of step.
"""

from rules.common.doors import SwingDoor
from rules.common.gm_damage import Damage
from rules.common.map_edits import Build, Paint
from rules.common.zones import ZONES
from rules.core.battle import AnyBattle
from rules.core.events import Event
from rules.core.scene import Command
from rules.grid.field import Field

TROOP, TROOP_IN_FOG, EVENT = 3_750, 12_500, 250_000
"""At every step, for each troop in the battle and each event told."""
ADDED_TROOP, TROOP_IN_A_ROUND = 2_500_000, 2_500_000
CHECKED_SQUARE, CHECKED_EDGE = 1_000, 2_500
"""For each square of terrain or of a zone, and each wall, when the map or a zone changes."""
SEEN_SQUARE, SEEN_AFRESH_SQUARE = 1_750, 25_000
"""Under fog, for each square of the map, when somebody has moved and when the map has changed."""

Team = tuple[str, ...]


class BatchMeter:
    """Weighs one batch's steps, besides their searches for paths, which count themselves."""

    def __init__(self) -> None:
        self._stale: dict[Team, int] = {}
        """The weight of each team's sight, if it is out of date. It counts once a step needs it."""

    def work_of(self, step: Command, before: AnyBattle, after: AnyBattle, told: list[Event]) -> int:
        troops, is_in_fog = len(after.troops), after.has_fog and not after.in_setup
        work = troops * (TROOP_IN_FOG if is_in_fog else TROOP) + len(told) * EVENT
        work += max(troops - len(before.troops), 0) * ADDED_TROOP
        if after.turn.round != before.turn.round:
            work += troops * TROOP_IN_A_ROUND
        is_redrawn = after.field is not before.field
        if is_redrawn or ZONES.of(after) is not ZONES.of(before):
            work += CHECKED_SQUARE * sum(len(zone.squares) for zone in ZONES.of(after).values())
        if is_redrawn:
            work += max(_work_of_checking(before.field), _work_of_checking(after.field))
        return work + (self._work_of_sight(step, before, after) if is_in_fog else 0)

    def _work_of_sight(self, step: Command, before: AnyBattle, after: AnyBattle) -> int:
        for team in set(after.teams.values()):
            if after.field is not before.field:
                self._stale[team] = SEEN_AFRESH_SQUARE
            elif _lookouts(before, team) != _lookouts(after, team):
                self._stale.setdefault(team, SEEN_SQUARE)
        needed = [team for team in self._stale if _needs_sight(step, after, team)]
        return after.field.width * after.field.height * max(map(self._stale.pop, needed), default=0)


def _needs_sight(step: Command, battle: AnyBattle, team: Team) -> bool:
    """All are told of a change to the map, and a team always sees its own troop struck."""
    if isinstance(step, Damage):
        return battle.troops[step.troop].side not in team
    return not isinstance(step, Paint | Build | SwingDoor)


def _work_of_checking(field: Field) -> int:
    squares = sum(map(len, (*field.terrain.values(), *field.heights.values())))
    edges = sum(map(len, (field.walls, field.low_walls, field.doors, field.objects)))
    return squares * CHECKED_SQUARE + edges * CHECKED_EDGE


def _lookouts(battle: AnyBattle, team: Team) -> tuple[object, ...]:
    troops = [troop.squares for troop in battle.on_field if troop.side in team]
    return troops, battle.figures, battle.options
