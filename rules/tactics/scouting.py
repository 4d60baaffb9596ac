"""Chooses where a troop looks for an enemy that its team does not see."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, dist

from msgspec.structs import replace

from rules.common.gates import check_can_be_battered
from rules.common.searched_ground import NEVER, ground_by_round_seen, sampled_squares
from rules.common.sightings import Sighting, last_seen
from rules.core.battle import AnyBattle
from rules.core.team_sight import seen_by_team
from rules.core.unit import Unit
from rules.errors import objection
from rules.grid.area import Area
from rules.grid.field import Field
from rules.grid.movement import distances
from rules.grid.squares import Box, Square
from rules.grid.viewshed import visible_from, within

FRESH_ROUNDS = 2
"""For this long a sighting draws every scout, and the ground near it is searched first."""
NEAR_SIGHTING, NEAR_SIGHTING_WEIGHT = 8, 4
"""How far round a fresh sighting to search, and its worth beside ground that was never seen."""
SEEN_BEFORE = 0.1
"""The most that another look at ground is worth, on the same scale."""
VIEW_RADIUS = 10
"""A lookout is judged by what it shows within this many squares."""
SMALLEST_SECTOR, MOST_SECTORS_ACROSS = 6, 10
LEFT_TO_FRIEND = 0.4
"""The worth to a troop of a distant lookout that another scout is nearer to."""


class Scouting:
    """One troop's choices. Give it only what its side knows, and the troops that may scout."""

    def __init__(self, battle: AnyBattle, troop: Unit, scouts: Sequence[Unit]) -> None:
        self._battle, self._troop = battle, troop
        self._others = [scout for scout in scouts if scout.id != troop.id]
        self._sightings = list(last_seen(battle).values())
        self._pace = max(battle.rules.speed(battle, troop), 1)

    def sighting_to_check(self) -> Sighting | None:
        """The nearest that an enemy may still be at. An old one is left to the nearest scout."""
        unchecked = [
            sighting
            for sighting in self._sightings
            if not sighting.is_vacated
            and sighting.squares[0] in self._steps
            and (self._is_fresh(sighting) or self._is_nearest_to(Box.around(sighting.squares)))
        ]
        return min(unchecked, key=lambda s: self._steps[s.squares[0]], default=None)

    def best_lookout(self) -> Square | None:
        """The square that would show the most unsearched ground for the time taken to get there."""
        worths = {square: self._worth_of(square) for square in self._lookouts()}
        return max(filter(worths.get, worths), key=worths.__getitem__, default=None)

    def _worth_of(self, lookout: Square) -> float:
        battle, troop, steps = self._battle, self._troop, self._steps[lookout]
        sight = battle.rules.sight_of(battle, replace(troop, squares=(lookout,)))
        view = visible_from(battle.field, [lookout], min(sight or VIEW_RADIUS, VIEW_RADIUS)).bits
        shown = sum(weight * (view & area.bits).bit_count() for weight, area in self._unsearched)
        # A friend that gets there in one move takes the view with it, so needs no allowance.
        if shown and steps > self._pace and not self._is_nearest_to(Box(*lookout, *lookout)):
            shown *= LEFT_TO_FRIEND
        return shown / (max(steps, self._pace) + steps / 4)

    def _lookouts(self) -> Iterator[Square]:
        """In each sector of the map, the highest square and the one that is most worth a look."""
        field, occupied = self._battle.field, self._battle.occupants
        size = max(SMALLEST_SECTOR, ceil(max(field.width, field.height) / MOST_SECTORS_ACROSS))
        sectors: dict[Square, list[Square]] = defaultdict(list)
        for square in sampled_squares(field):
            if square in self._steps and square not in occupied:
                sectors[square[0] // size, square[1] // size].append(square)
        for (column, row), squares in sectors.items():
            middle = (column + 0.5) * size, (row + 0.5) * size
            squares.sort(key=lambda square: dist(square, middle))
            yield max(squares, key=lambda square: field.raised.get(square, 0))
            for _, area in self._unsearched:
                if unseen := next(filter(area.__contains__, squares), None):
                    yield unseen
                    break

    @cached_property
    def _unsearched(self) -> list[tuple[float, Area]]:
        """The ground out of sight, weightiest first. Ground weighs more the longer it is unseen."""
        battle, team = self._battle, self._battle.teams[self._troop.side]
        now, in_sight = max(battle.turn.round, 1), seen_by_team(battle, team)
        by_round = {r: area - in_sight for r, area in ground_by_round_seen(battle, team).items()}
        weighted = [
            (1 if seen == NEVER else SEEN_BEFORE * ((now - seen + 1) / now) ** 2, area)
            for seen, area in by_round.items()
        ]
        near = Area(battle.field.width)
        for sighting in filter(self._is_fresh, self._sightings):
            around = within(battle.field, sighting.squares[:1], NEAR_SIGHTING)
            for seen, area in by_round.items():
                if seen <= sighting.round:
                    near |= area & around
        weighted.append((NEAR_SIGHTING_WEIGHT, near))
        return sorted((pair for pair in weighted if pair[1]), key=lambda pair: -pair[0])

    @cached_property
    def _steps(self) -> dict[Square, int]:
        """The cost to every square that the troop could get to, breaking gates if it must."""
        battle, troop = self._battle, self._troop
        ground = battle.empty_ground._replace(field=_with_gates_broken(battle, troop))
        return distances(ground, troop.formation, until=frozenset(), beyond=0)

    def _is_fresh(self, sighting: Sighting) -> bool:
        return self._battle.turn.round - sighting.round <= FRESH_ROUNDS

    def _is_nearest_to(self, place: Box) -> bool:
        gap = self._troop.box.gap_to(place)
        return all(gap <= other.box.gap_to(place) for other in self._others)


def _with_gates_broken(battle: AnyBattle, troop: Unit) -> Field:
    field = battle.field
    gates = {g.key for g in field.gates if not objection(check_can_be_battered, battle, troop, g)}
    doors = tuple(door for door in field.doors if door.doorway not in gates)
    return replace(field, doors=doors) if gates else field
