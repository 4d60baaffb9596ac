"""Finds places for new troops, in ranks on their side's part of the map."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from rules.core.battle import AnyBattle
from rules.core.unit import Unit
from rules.grid import shapes
from rules.grid.area import bits_of_columns
from rules.grid.formation import is_connected
from rules.grid.squares import (
    STRAIGHT,
    Box,
    Formation,
    Point,
    Square,
    centre,
    neighbours,
    shifted,
)

DEPTH_WEIGHT = 3
"""Distance in front of or behind the line counts this many times the distance along it."""
FROM_THE_MIDDLE = 0.55
"""How far towards its edge of the map a side forms up."""


class Deployment:
    """Places one side's troops."""

    def __init__(
        self,
        battle: AnyBattle,
        side: str,
        within: Formation | None = None,
        home: Point | None = None,
    ) -> None:
        self._battle = battle
        self._field = field = battle.field
        self._squares = [(x, y) for y, x in product(range(field.height), range(field.width))]
        near_enemies = self._mask(
            s for troop in battle.enemies_of(side) for s in troop.surroundings
        )
        taken = self._mask(field.impassable) | self._mask(battle.occupants) | near_enemies
        self._free = (1 << len(self._squares)) - 1 & ~taken
        if within is not None:
            self._free &= self._mask(within)
        self._spaced = self._free & ~self._mask(s for t in battle.on_field for s in t.surroundings)

        x, y = home or _home(battle, side)
        across, down = (field.width - 1) / 2 - x, (field.height - 1) / 2 - y
        if abs(across) / field.width >= abs(down) / field.height:
            self._facing = shapes.RIGHT if across >= 0 else shapes.LEFT
        else:
            self._facing = shapes.DOWN if down > 0 else shapes.UP
        ahead_x, ahead_y = STRAIGHT[self._facing]
        back = min(4, min(field.width, field.height) // 5)
        self._front = self._by_distance_from(x, y)
        self._rear = self._by_distance_from(x - back * ahead_x, y - back * ahead_y)
        self._untried: dict[object, Iterator[int]] = {}
        """For each kind of search, the rest of its order. What did not fit never will."""

    def placed(self, troop: Unit, size: int) -> Unit | None:
        """The troop on a block of squares, with a gap round it if possible, or else in any shape.

        One that shoots stands behind the line.
        """
        order = self._rear if self._battle.rules.range_of(self._battle, troop) else self._front
        block = shapes.turned(shapes.ranks(size, _frontage(size)), self._facing)
        spot = (
            self._spot(block, order, is_spaced=True)
            or self._spot(block, order, is_spaced=False)
            or self._any_shape(size, order)
        )
        if not spot:
            return None
        placed = replace(troop, squares=tuple(sorted(spot)))
        self._free &= ~self._mask(spot)
        self._spaced &= ~self._mask(spot | placed.surroundings)
        return placed

    def _spot(self, shape: Formation, order: list[int], *, is_spaced: bool) -> Formation | None:
        box, width = Box.around(shape), self._field.width
        if box.width > width:
            return None
        shape = shifted(shape, -box.left, -box.top)
        ground = self._spaced if is_spaced else self._free
        corners = bits_of_columns(width, self._field.height, width - box.width + 1)
        for x, y in shape:
            corners &= ground >> y * width + x
        if not corners:
            return None
        middle = box.height // 2 * width + box.width // 2
        fits = self._bits(corners << middle)
        untried = self._untried.setdefault((shape, is_spaced, order is self._rear), iter(order))
        spots = (shifted(shape, *self._squares[i - middle]) for i in untried if fits[i] == "1")
        return next((spot for spot in spots if is_connected(self._field, spot)), None)

    def _any_shape(self, size: int, order: list[int]) -> Formation | None:
        free = self._bits(self._free)
        unseen = {self._squares[index] for index in order if free[index] == "1"}
        for start in (self._squares[index] for index in order):
            group = [start] if start in unseen else []
            unseen.discard(start)
            for square in group:
                if len(group) >= size:
                    return frozenset(group[:size])
                near = [s for s in neighbours(square) if s in unseen]
                group += (joining := [s for s in near if not self._field.is_walled(square, s)])
                unseen.difference_update(joining)
        return None

    def _by_distance_from(self, x: float, y: float) -> list[int]:
        is_sideways = self._facing in (shapes.LEFT, shapes.RIGHT)
        across, down = (DEPTH_WEIGHT, 1) if is_sideways else (1, DEPTH_WEIGHT)
        costs = [((sx - x) * across) ** 2 + ((sy - y) * down) ** 2 for sx, sy in self._squares]
        return sorted(range(len(costs)), key=costs.__getitem__)

    def _mask(self, squares: Iterable[Square]) -> int:
        rows = [0] * self._field.height
        for x, y in squares:
            if (x, y) in self._field:
                rows[y] |= 1 << x
        return sum(row << y * self._field.width for y, row in enumerate(rows) if row)

    def _bits(self, mask: int) -> str:
        return f"{mask:0{len(self._squares)}b}"[::-1]


def _frontage(size: int) -> int:
    """The width of a block: more than its depth, and with full ranks if possible."""
    widths = range(math.ceil(math.sqrt(size)), math.ceil(math.sqrt(size * 3)) + 1)
    return min(widths, key=lambda width: -size % width)


def _home(battle: AnyBattle, side: str) -> Point:
    """Where a side deploys: by its own troops, opposite the enemy, or spaced round the map."""
    x, y = (battle.field.width - 1) / 2, (battle.field.height - 1) / 2
    if own := [square for t in battle.on_field if t.side == side for square in t.squares]:
        return centre(own)
    angle = 2 * math.pi * list(battle.sides_by_id).index(side) / len(battle.sides)
    angle += math.pi if x >= y else math.pi / 2
    if len(battle.sides) == 2 and battle.occupants:
        their_x, their_y = centre(battle.occupants)
        across, down = (x - their_x) / x, (y - their_y) / y
        angle = round(math.atan2(down, across) / (math.pi / 2)) * math.pi / 2
    return x + FROM_THE_MIDDLE * x * math.cos(angle), y + FROM_THE_MIDDLE * y * math.sin(angle)
