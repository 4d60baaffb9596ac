"""Finds the places that ready-made scenarios are fought over, on any map."""

from collections.abc import Collection, Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

from rules.core.battle import AnyBattle
from rules.grid.doors import Doorway
from rules.grid.squares import (
    Formation,
    Point,
    Square,
    central_square,
    centre,
    distance,
    nearest_square,
)
from rules.grid.walking import walkable_from

OBJECTIVE_RADIUS = 2
LARGEST_FEATURE_RADIUS = 3
EXIT_DEPTH = 4


class NamedArea(NamedTuple):
    name: str
    squares: Formation


class Stronghold(NamedTuple):
    middle: NamedArea
    gates: Sequence[Doorway] = ()
    inside: Formation = frozenset()
    outside: Formation = frozenset()
    """The open ground round it. Both are empty if it has no walls."""


class Places:
    """The map as one side faces it."""

    def __init__(self, battle: AnyBattle, side: str) -> None:
        self._field = field = battle.field
        team = battle.teams[side]
        living = [troop for troop in battle.troops.values() if not troop.destroyed]
        self._ours = [s for troop in living if troop.side in team for s in troop.squares]
        theirs = [s for troop in living if troop.side not in team for s in troop.squares]
        self._middle = ((field.width - 1) / 2, (field.height - 1) / 2)
        if self._ours and theirs:
            self._home, self._away = centre(self._ours), centre(theirs)
        else:
            left, right = ((field.width * share, self._middle[1]) for share in (0.15, 0.85))
            is_first = side == battle.sides[0].id
            self._home, self._away = (left, right) if is_first else (right, left)

    @cached_property
    def _ground(self) -> Formation:
        """Where the side can go or, without troops, where anybody can stand."""
        field = self._field
        if self._ours:
            return walkable_from(field, self._ours)
        everywhere = frozenset((x, y) for x in range(field.width) for y in range(field.height))
        return everywhere - field.impassable or everywhere

    def line(self) -> NamedArea:
        """A bridge if there is one, or else ground in front of the side."""
        (x, y), (far_x, far_y) = self._home, self._away
        front = (x + (far_x - x) / 3, y + (far_y - y) / 3)
        if bridges := self._ground.intersection(self._field.terrain.get("bridge", ())):
            return NamedArea("The Bridge", _around(front, bridges, LARGEST_FEATURE_RADIUS))
        return NamedArea("The Line", _around(front, self._ground))

    def hill(self) -> NamedArea:
        """The high ground nearest to midway between the armies."""
        midway = ((self._home[0] + self._away[0]) / 2, (self._home[1] + self._away[1]) / 2)
        if high := self._ground.intersection(self._field.raised):
            slope = _around(midway, high, 2 * LARGEST_FEATURE_RADIUS)
            top = max(self._field.raised[square] for square in slope)
            summit = central_square([s for s in slope if self._field.raised[s] == top])
            return NamedArea("The Hill", _around(summit, high))
        return NamedArea("The Centre", _around(midway, self._ground))

    def way_out(self) -> NamedArea:
        """A strip along the farthest ground behind the enemy."""
        toward = [far - near for near, far in zip(self._home, self._away, strict=True)]
        axis = 0 if abs(toward[0]) >= abs(toward[1]) else 1
        edge = (max if toward[axis] >= 0 else min)(square[axis] for square in self._ground)
        strip = frozenset(s for s in self._ground if abs(s[axis] - edge) < EXIT_DEPTH)
        return NamedArea("The Way Out", strip)

    def stronghold(self) -> Stronghold:
        """The walled ground nearest the enemy, or else their camp."""
        field, rooms = self._field, list[Formation]()
        for square in (square for door in field.doors for square in door.between):
            if square in self._ground and not any(square in room for room in rooms):
                rooms.append(walkable_from(field, [square], doors_open=False))
        if len(rooms) < 2:
            return Stronghold(NamedArea("The Camp", _around(self._away, self._ground)))
        *inner, outside = sorted(rooms, key=len)
        keep = min(inner, key=lambda room: dist(centre(room), self._away))
        doors = [door for door in field.doorways if door.squares & keep and door.squares - keep]
        return Stronghold(NamedArea("The Keep", _around(centre(keep), keep)), doors, keep, outside)


def _around(point: Point, squares: Collection[Square], radius: int = OBJECTIVE_RADIUS) -> Formation:
    """Those of the squares that lie round the one nearest to the point."""
    nearest = nearest_square(squares, point)
    return frozenset(square for square in squares if distance(square, nearest) <= radius)
