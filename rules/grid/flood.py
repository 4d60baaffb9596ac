"""Cheapest paths by flood fill, on integers used as sets of squares.

One shift moves a whole frontier a step, which is about a hundred times faster in Python
than visiting squares one at a time.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.grid.field import Field
from rules.grid.squares import Box, Formation, Square

SLOW_COST = 2


class Obstacle(NamedTuple):
    """Another troop in the way."""

    squares: Formation
    box: Box
    toll: int | None
    """To enter one of its squares, where that is more than the terrain; None if it blocks."""


class Ground(NamedTuple):
    """The field as one mover finds it."""

    field: Field
    obstacles: Sequence[Obstacle] = ()
    diagonals: bool = True

    def box_around(self, squares: Iterable[Square], margin: int) -> Box:
        box = Box.around(squares)
        return Box(
            max(box.left - margin, 0),
            max(box.top - margin, 0),
            min(box.right + margin, self.field.width - 1),
            min(box.bottom + margin, self.field.height - 1),
        )


class Window:
    """A rectangle of ground, one bit a square. Small integers keep a search quick."""

    def __init__(self, ground: Ground, box: Box) -> None:
        self._box = box
        self._diagonals = ground.diagonals
        rows = ground.field.row_masks
        everything = (1 << box.width * box.height) - 1
        last_column = self.mask((box.right, y) for y in range(box.top, box.bottom + 1))
        self._open_east = everything & ~last_column & ~self._crop(rows.walled_east)
        self._open_south = everything >> box.width & ~self._crop(rows.walled_south)

        passable = everything & ~self._crop(rows.impassable)
        self._clear = passable
        tolls: dict[int, int] = defaultdict(int)
        for obstacle in ground.obstacles:
            if box.gap_to(obstacle.box) == 0:
                mask = self.mask(obstacle.squares)
                self._clear &= ~mask
                if obstacle.toll is None:
                    passable &= ~mask
                elif obstacle.toll >= SLOW_COST:
                    tolls[obstacle.toll] |= mask
        self._passable = passable
        self._tolls = list(tolls.items())
        self._tolled = sum(tolls.values())
        slow = self._crop(rows.slow)
        self._terrain = [(1, ~slow & ~self._tolled), (SLOW_COST, slow & ~self._tolled)]

    def mask(self, squares: Iterable[Square]) -> int:
        left, top, right, bottom = self._box
        width = self._box.width
        return sum(
            1 << (y - top) * width + x - left
            for x, y in squares
            if left <= x <= right and top <= y <= bottom
        )

    def squares(self, mask: int) -> Formation:
        left, top, width = self._box.left, self._box.top, self._box.width
        bits = enumerate(reversed(f"{mask:b}"))
        return frozenset((left + i % width, top + i // width) for i, bit in bits if bit == "1")

    def flood(self, start: int) -> Iterator[tuple[int, int]]:
        """Each cost, cheapest first, with the squares that take exactly that to reach."""
        due = {0: start}
        unseen = self._passable & ~start
        while due:
            cost = min(due)
            frontier = due.pop(cost)
            yield cost, frontier
            # A step's cost depends only on the square entered, so the first find is the best.
            found = self._step(frontier) & unseen
            unseen ^= found
            prices = self._terrain + self._tolls if found & self._tolled else self._terrain
            for price, priced in prices:
                if entered := found & priced:
                    due[cost + price] = due.get(cost + price, 0) | entered

    def _step(self, frontier: int) -> int:
        east, south, width = self._open_east, self._open_south, self._box.width
        across = (frontier & east) << 1 | frontier >> 1 & east
        down = (frontier & south) << width | frontier >> width & south
        found = across | down
        if self._diagonals:
            # A diagonal is two legs round a clear corner square.
            across &= self._clear
            down &= self._clear
            found |= (across & south) << width | across >> width & south
            found |= (down & east) << 1 | down >> 1 & east
        return found

    def _crop(self, rows: Sequence[int]) -> int:
        left, top, _, bottom = self._box
        width = self._box.width
        columns = (1 << width) - 1
        return sum(
            (row >> left & columns) << i * width for i, row in enumerate(rows[top : bottom + 1])
        )
