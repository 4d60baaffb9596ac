"""What any number of squares see along a few directions, exactly as `can_see` judges it.

Lines of one direction all cross the grid alike, so one shift carries them all a stride onward.
"""

from functools import cache
from itertools import pairwise, product
from math import gcd

from rules.grid.area import Area, span
from rules.grid.relief import Relief
from rules.grid.sight import next_square
from rules.grid.squares import DIAGONAL, STRAIGHT, Square

LONGEST_STRIDE = 3
STRIDES = [
    (x, y)
    for x, y in product(range(-LONGEST_STRIDE, LONGEST_STRIDE + 1), repeat=2)
    if gcd(x, y) == 1
]


class Rays:
    """Every set of squares here is the bits of an `Area`."""

    def __init__(self, relief: Relief) -> None:
        self._relief = relief
        self._clear = cache(self._find_clear)
        self.open_towards = cache(self._find_open_towards)

    def seen_from(self, viewers: int, reach: int) -> int:
        """The viewers, and what they see at a whole number of any of the `STRIDES`."""
        seen = viewers
        for step, (level, high) in product(STRAIGHT + DIAGONAL, self._relief.at_least.items()):
            if reach:
                seen |= self._moved(viewers & high & self._clear(step, level), step) & high
        for stride in STRIDES:
            seen |= self._seen_along(stride, viewers, reach // max(map(abs, stride)))
        return seen

    def _seen_along(self, stride: Square, viewers: int, strides: int) -> int:
        """A line must be clear at the level of its higher end, and open at each end's own."""
        x, y = first_step = _squares_along(stride)[1]
        viewers &= self.open_towards(first_step)
        seen = 0
        for level, high in self._relief.at_least.items() if strides and viewers else ():
            clear, free = self._clear(stride, level), ~self._relief.above[level].squares
            jumps = self._jumps(stride, clear & free, strides - 1)
            for starts, ends in (viewers & high, -1), (viewers & ~high, high):
                if lit := self._moved(starts & clear, stride):
                    for jump, can_jump in jumps:
                        lit |= self._moved(lit & can_jump, jump)
                    seen |= lit & ends
        return seen & self.open_towards((-x, -y))

    def _jumps(self, stride: Square, can_stride: int, strides: int) -> list[tuple[Square, int]]:
        """Jumps that add up to any number of strides up to that, with where each can begin."""
        jumps: list[tuple[Square, int]] = []
        (x, y), can_jump = stride, can_stride
        while can_jump and strides >= 1 << len(jumps):
            strides -= 1 << len(jumps)
            jumps.append(((x, y), can_jump))
            can_jump &= self._moved(can_jump, (-x, -y))
            x, y = 2 * x, 2 * y
        rest = [jump for power, jump in enumerate(jumps) if strides >> power & 1]
        return jumps + rest if can_jump else jumps

    def _find_open_towards(self, step: Square) -> int:
        """The squares that are not dead ground to a line which leaves them by this step."""
        relief, (x, y), found = self._relief, step, 0
        for level, high in relief.at_least.items():
            covered = self._moved(relief.above[level].squares, (-x, -y))
            found |= high & self._clear(step, level) & ~covered
        return found

    def _find_clear(self, stride: Square, level: int) -> int:
        """The squares from which one stride is not cut at a level, and ends on the map."""
        relief, line, cut = self._relief, _squares_along(stride), 0
        for here, ahead in pairwise(line):
            if ahead != stride:
                cut |= self._blocked(ahead, level)
            if here[0] == ahead[0] or here[1] == ahead[1]:
                cut |= self._walled(here, ahead, level)
            else:
                one, other = (
                    self._blocked(way, level)
                    | self._walled(here, way, level)
                    | self._walled(way, ahead, level)
                    for way in ((ahead[0], here[1]), (here[0], ahead[1]))
                )
                cut |= one & other
        x, y = stride
        columns = span(max(-x, 0), relief.width - 1 - max(x, 0))
        rows = [0] * max(-y, 0) + [columns] * (relief.height - abs(y))
        return Area.of_rows(relief.width, rows).bits & ~cut

    def _blocked(self, offset: Square, level: int) -> int:
        return self._moved(self._relief.above[level].squares, (-offset[0], -offset[1]))

    def _walled(self, a: Square, b: Square, level: int) -> int:
        above, (x, y) = self._relief.above[level], min(a, b)
        return self._moved(above.walled_east if a[1] == b[1] else above.walled_south, (-x, -y))

    def _moved(self, bits: int, by: Square) -> int:
        """Squares that leave one side come in at the other, so mask them before or after."""
        shift = by[1] * self._relief.width + by[0]
        return bits << shift if shift > 0 else bits >> -shift


@cache
def _squares_along(stride: Square) -> list[Square]:
    line = [(0, 0)]
    while line[-1] != stride:
        line.append(next_square((0, 0), line[-1], stride))
    return line
