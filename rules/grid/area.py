"""A large set of a map's squares, held as one integer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_

from rules.grid.squares import Box, Formation, Square

CACHED_FORMATIONS = 1024
_ONE = ord("1")


@dataclass(frozen=True, slots=True)
class Area:
    width: int
    """The map's width. The square (x, y) is bit `y * width + x`."""
    bits: int = 0

    @classmethod
    def of_rows(cls, width: int, rows: Iterable[int]) -> "Area":
        return cls(width, sum(row << y * width for y, row in enumerate(rows) if row))

    def __contains__(self, square: Square) -> bool:
        x, y = square
        return 0 <= x < self.width and y >= 0 and bool(self.bits >> y * self.width + x & 1)

    def __iter__(self) -> Iterator[Square]:
        for y, row in enumerate(self.rows()):
            yield from ((x, y) for first, last in runs(row) for x in range(first, last + 1))

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __or__(self, other: "Area") -> "Area":
        return Area(self.width, self.bits | other.bits)

    def __and__(self, other: "Area") -> "Area":
        return Area(self.width, self.bits & other.bits)

    def __sub__(self, other: "Area") -> "Area":
        return Area(self.width, self.bits & ~other.bits)

    def overlaps(self, squares: Iterable[Square]) -> bool:
        return any(square in self for square in squares)

    def overlaps_formation(self, formation: Formation) -> bool:
        """The same for squares that are asked about often, and much quicker."""
        return bool(self.bits & bits_of(self.width, formation))

    def rows(self) -> Iterator[int]:
        """One integer a row, down to the last row that has a square."""
        bits, whole_row = self.bits, (1 << self.width) - 1
        while bits:
            yield bits & whole_row
            bits >>= self.width

    def transposed(self, height: int) -> "Area":
        """The same squares with x and y swapped. `height` is the map's."""
        digits = f"{self.bits:0{self.width * height}b}"
        return Area(height, int("".join(digits[x :: self.width] for x in range(self.width)), 2))


@lru_cache(CACHED_FORMATIONS)
def bits_of(width: int, formation: Formation) -> int:
    return sum(1 << y * width + x for x, y in formation if 0 <= x < width and y >= 0)


@lru_cache
def bits_of_columns(width: int, height: int, count: int) -> int:
    """The squares in a map's first `count` columns."""
    return Area.of_rows(width, [(1 << count) - 1] * height).bits


def span(first: int, last: int) -> int:
    """The bits from `first` to `last`, inclusive."""
    return (2 << last) - (1 << first)


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The first and last place of each run of set bits, from the lowest."""
    while bits:
        lowest = bits & -bits
        carried = bits + lowest
        yield lowest.bit_length() - 1, (carried & -carried).bit_length() - 2
        bits &= carried


def places(bits: int) -> list[int]:
    """The place of each set bit, from the lowest."""
    return [place for first, last in runs(bits) for place in range(first, last + 1)] if bits else []


def bits_at(places: Iterable[int], size: int) -> int:
    """The reverse of `places`, for many places below `size`."""
    digits = bytearray(b"0" * size)
    for place in places:
        digits[place] = _ONE
    return int(digits[::-1], 2)


def box_of_rows(rows: Sequence[int]) -> Box | None:
    if not (used := [y for y, row in enumerate(rows) if row]):
        return None
    columns = reduce(or_, rows)
    return Box((columns & -columns).bit_length() - 1, used[0], columns.bit_length() - 1, used[-1])
