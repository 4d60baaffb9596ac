"""The squares that a burst, cone or line covers."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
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
        unsheltered = visible_from(field.solid_features, [self.start], self.size)
        if self.shape == "line":
            return frozenset(takewhile(unsheltered.__contains__, self._line()))
        x, y = self.start
        return frozenset(s for s in unsheltered if self._holds(s[0] - x, s[1] - y))

    @cached_property
    def _aim(self) -> tuple[int, int]:
        return self.end[0] - self.start[0], self.end[1] - self.start[1]

    def _holds(self, dx: int, dy: int) -> bool:
        """A burst reaches half a square past its size. A cone is the 30° either side of the aim."""
        if 4 * (dx * dx + dy * dy) > (2 * self.size + 1) ** 2:
            return False
        across, down = self._aim
        ahead, aside = dx * across + dy * down, dx * down - dy * across
        return self.shape == "burst" or (ahead > 0 and 3 * aside * aside < ahead * ahead)

    def _line(self) -> Iterator[Square]:
        (x, y), (across, down), steps = self.start, self._aim, distance(self.start, self.end)
        for step in range(1, self.size + 1):
            yield x + round(across * step / steps), y + round(down * step / steps)
