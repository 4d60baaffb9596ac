"""A field's heights, and what cuts lines of sight at each, as the bits of `Area`s."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.grid.area import bits_at
from rules.grid.field import Field
from rules.grid.squares import Square


class Above(NamedTuple):
    """What stands above one level."""

    squares: int
    walled_east: int
    walled_south: int


class Relief:
    def __init__(self, field: Field) -> None:
        self.width, self.height = field.width, field.height
        self.everywhere = (1 << field.width * field.height) - 1
        self.levels = sorted({0, *field.raised.values()})
        self.at_least = {0: self.everywhere} | {
            level: self._bits(s for s, height in field.raised.items() if height >= level)
            for level in self.levels[1:]
        }
        self.above = {level: self._above(field, level) for level in self.levels}

    def at_height(self, level: int) -> int:
        higher = next((bits for other, bits in self.at_least.items() if other > level), 0)
        return self.at_least[level] ^ higher

    def _above(self, field: Field, level: int) -> Above:
        walls = [edge for edge, top in field.wall_tops.items() if top > level]
        return Above(
            self._bits(square for square, top in field.tops.items() if top > level),
            self._bits(a for a, b in walls if a[1] == b[1]),
            self._bits(a for a, b in walls if a[1] != b[1]),
        )

    def _bits(self, squares: Iterable[Square]) -> int:
        width = self.width
        return bits_at([y * width + x for x, y in squares], width * self.height)
