"""The squares that a burst, cone or line covers."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product, takewhile
from math import dist
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.grid.field import MAX_SIDE, Field
from rules.grid.squares import Square, distance
from rules.grid.viewshed import visible_from

MAX_SIZE = 30
Coordinate = Annotated[int, Meta(ge=-MAX_SIDE, le=2 * MAX_SIDE)]


class AreaOfEffect(Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    shape: Literal["burst", "cone", "line"]
    start: tuple[Coordinate, Coordinate]
    end: tuple[Coordinate, Coordinate]
    """The square that it is aimed at, and reaches unless that is over `MAX_SIZE` away."""

    @cached_property
    def size(self) -> int:
        """A burst's radius, or a cone's or line's length, in squares."""
        measure = distance if self.shape == "line" else dist
        return min(round(measure(self.start, self.end)), MAX_SIZE)

    def squares_on(self, field: Field) -> frozenset[Square]:
        if self.start not in field:
            return frozenset()
        # A cone's corners lie further out than its middle.
        reach = self.size * 3 // 2 + 1 if self.shape == "cone" else self.size
        unsheltered = visible_from(field.solid_features, [self.start], reach)
        if self.shape == "line":
            return frozenset(takewhile(unsheltered.__contains__, self._line()))
        (x, y), steps = self.start, range(-reach, reach + 1)
        holds = self._burst_holds if self.shape == "burst" else self._cone_holds
        inside = ((x + dx, y + dy) for dx, dy in product(steps, steps) if holds(dx, dy))
        return frozenset(square for square in inside if square in unsheltered)

    @cached_property
    def _aim(self) -> tuple[int, int]:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    def _burst_holds(self, dx: int, dy: int) -> bool:
        """Whether a square's middle is within the size and a half."""
        return 4 * (dx * dx + dy * dy) <= (2 * self.size + 1) ** 2

    def _cone_holds(self, dx: int, dy: int) -> bool:
        """Both measures are multiplied by the aim's length, which keeps them whole numbers."""
        across, down = self._aim
        ahead, aside = dx * across + dy * down, abs(dx * down - dy * across)
        if ahead <= 0 or 2 * aside > ahead:
            return False
        return 4 * ahead * ahead <= (2 * self.size + 1) ** 2 * (across * across + down * down)

    def _line(self) -> Iterator[Square]:
        (x, y), (across, down), steps = self.start, self._aim, distance(self.start, self.end)
        for step in range(1, self.size + 1):
            yield x + round(across * step / steps), y + round(down * step / steps)
