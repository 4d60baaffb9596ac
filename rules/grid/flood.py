"""Cheapest paths by flood fill, on integers used as sets of squares.

One shift moves a whole frontier a step, which is about a hundred times faster in Python
than visiting squares one at a time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from rules.grid.field import Field
from rules.grid.squares import Box, Formation, Square

SLOW_COST = 2
_ONE = re.compile("1")


class Obstacle(NamedTuple):
    """Another troop in the way."""

    squares: Formation
    box: Box
    cost_to_enter: int | None
    """The cost to enter one of its squares if above the terrain's, or None if the troop blocks."""


class Ground(NamedTuple):
    """The field and the obstacles that one moving troop faces."""

    field: Field
    obstacles: Sequence[Obstacle] = ()
    diagonals: bool = True

    def obstacles_in(self, box: Box) -> list[Obstacle]:
        left, top, right, bottom = box
        return [
            obstacle
            for obstacle in self.obstacles
            if (at := obstacle.box).left <= right
            and at.right >= left
            and at.top <= bottom
            and at.bottom >= top
        ]

    @property
    def whole_map(self) -> Box:
        return Box(0, 0, self.field.width - 1, self.field.height - 1)

    def box_around(self, squares: Iterable[Square], margin: int) -> Box:
        box = Box.around(squares)
        return Box(
            max(box.left - margin, 0),
            max(box.top - margin, 0),
            min(box.right + margin, self.field.width - 1),
            min(box.bottom + margin, self.field.height - 1),
        )


def squares_in(box: Box, mask: int) -> Formation:
    """The squares of a mask of the window on that box."""
    left, top, width = box.left, box.top, box.width
    bits = map(re.Match.start, _ONE.finditer(f"{mask:b}"[::-1]))
    return frozenset([(left + i % width, top + i // width) for i in bits])


class Window:
    """A rectangle of ground, one bit a square. Small integers keep a search quick.

    One integer can hold `layers` copies of the rectangle, so that several floods run at once.
    """

    def __init__(self, ground: Ground, box: Box, layers: int = 1) -> None:
        self._box = box
        self._width = box.width
        self._layers = layers
        self._layer_bytes = (box.width * box.height + 7) // 8
        self._diagonals = ground.diagonals
        rows = ground.field.row_masks
        everything = (1 << box.width * box.height) - 1
        last_column = int(("1" + "0" * (box.width - 1)) * box.height, 2)
        self._open_east = self.repeated(everything & ~last_column & ~self._crop(rows.walled_east))
        self._open_south = self.repeated(everything >> box.width & ~self._crop(rows.walled_south))

        clear = passable = everything & ~self._crop(rows.impassable)
        troop_costs: dict[int, int] = defaultdict(int)
        for obstacle in ground.obstacles_in(box):
            mask = self.mask(obstacle.squares)
            clear &= ~mask
            if obstacle.cost_to_enter is None:
                passable &= ~mask
            elif obstacle.cost_to_enter >= SLOW_COST:
                troop_costs[obstacle.cost_to_enter] |= mask
        costly, slow = sum(troop_costs.values()), self._crop(rows.slow)
        self._terrain = [
            (1, self.repeated(everything & ~slow & ~costly)),
            (SLOW_COST, self.repeated(slow & ~costly)),
        ]
        self._troop_costs = list(troop_costs.items())
        self._costly = self.repeated(costly)
        self._clear = self.repeated(clear)
        self._passable = self.repeated(passable)

    def mask(self, squares: Iterable[Square]) -> int:
        left, top, right, bottom = self._box
        width = self._width
        mask = 0
        for x, y in squares:
            if left <= x <= right and top <= y <= bottom:
                mask |= 1 << (y - top) * width + x - left
        return mask

    def squares(self, mask: int) -> Formation:
        return squares_in(self._box, mask)

    def bit(self, square: Square) -> int:
        """The square's bit index in a mask. The square must be inside the window."""
        return (square[1] - self._box.top) * self._width + square[0] - self._box.left

    def layered(self, masks: Iterable[int]) -> int:
        return int.from_bytes(b"".join(mask.to_bytes(self._layer_bytes) for mask in masks))

    def repeated(self, mask: int) -> int:
        return int.from_bytes(mask.to_bytes(self._layer_bytes) * self._layers)

    def each_layer(self, layered: int) -> list[int]:
        size = self._layer_bytes
        data = layered.to_bytes(size * self._layers)
        return [int.from_bytes(data[at : at + size]) for at in range(0, len(data), size)]

    def flood(self, start: int) -> Iterator[tuple[int, int]]:
        """Each cost, cheapest first, with the squares that take exactly that to reach."""
        return self.flood_on({0: start}, start)

    def flood_on(self, due: dict[int, int], seen: int) -> Iterator[tuple[int, int]]:
        """Carries a flood on. `due` is the squares found but not yet reached, and is kept so."""
        unseen = self._passable & ~seen
        while due:
            cost = min(due)
            frontier = due.pop(cost)
            yield cost, frontier
            # A step's cost depends only on the square entered, so the first find is the best.
            found = self._step(frontier) & unseen
            unseen ^= found
            troops = self._troop_costs_in(costly) if (costly := found & self._costly) else []
            for price, priced in self._terrain + troops:
                if entered := found & priced:
                    due[cost + price] = due.get(cost + price, 0) | entered

    def grown(self, squares: int) -> int:
        """The squares, and those that can be entered in one step from them."""
        return squares | self._step(squares) & self._passable

    def _troop_costs_in(self, costly: int) -> list[tuple[int, int]]:
        """Hundreds of troops may be in the way, so build layered masks only for those reached."""
        met = reduce(or_, self.each_layer(costly))
        return [(cost, self.repeated(mask)) for cost, mask in self._troop_costs if mask & met]

    def _step(self, frontier: int) -> int:
        east, south, width = self._open_east, self._open_south, self._width
        across = (frontier & east) << 1 | frontier >> 1 & east
        down = (frontier & south) << width | frontier >> width & south
        found = across | down
        if self._diagonals:
            # A diagonal step is two straight steps through an empty corner square.
            across &= self._clear
            down &= self._clear
            found |= (across & south) << width | across >> width & south
            found |= (down & east) << 1 | down >> 1 & east
        return found

    def _crop(self, rows: Sequence[int]) -> int:
        left, top, _, bottom = self._box
        width = self._box.width
        columns = (1 << width) - 1
        inside = enumerate(rows[top : bottom + 1])
        return sum([(row >> left & columns) << i * width for i, row in inside if row])
